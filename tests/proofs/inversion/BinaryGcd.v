(* Pornin's optimised binary GCD, and why it inverts modulo any odd m.

   A round runs n steps on approximations of (a, b), applies their matrix to the real pair, and negates what
   came out negative. The invariant needs only the low n bits of the approximations to be right. Their high
   bits decide how soon a = 0, which is the subject of BinaryGcdBound.v. *)
From Coq Require Import ZArith Znumtheory Lia.
From Proofs Require Import Transition.
Open Scope Z_scope.

Definition less (v : Z * Z) : bool := fst v <? snd v.

Definition step (swap : bool) (v : Z * Z) : Z * Z :=
  let (a, b) := v in
  if Z.odd a then if swap then ((b - a) / 2, a) else ((a - b) / 2, b) else (a / 2, b).

Definition step_matrix (swap : bool) (v : Z * Z) : matrix :=
  if Z.odd (fst v) then if swap then Matrix (-1) 1 2 0 else Matrix 1 (-1) 0 2 else Matrix 1 0 0 2.

Fixpoint factors (n : nat) (near : Z * Z) : matrix :=
  match n with
  | O => identity
  | S n => compose (factors n (step (less near) near)) (step_matrix (less near) near)
  end.

Definition same_low_bits (n : nat) (v w : Z * Z) : Prop := (two n | fst v - fst w) /\ (two n | snd v - snd w).

(* The matrix takes v to exactly 2^n w; b is still odd, and the gcd is as it was. *)
Definition leads (n : nat) (t : matrix) (v w : Z * Z) : Prop :=
  apply t v = scale (two n) w /\ Z.odd (snd w) = true /\ Z.gcd (snd w) (fst w) = Z.gcd (snd v) (fst v).

Lemma leads_refl v : Z.odd (snd v) = true -> leads 0 identity v v.
Proof. unfold leads. now rewrite apply_identity, scale_one. Qed.

Lemma leads_trans i j s t u v w : leads i s u v -> leads j t v w -> leads (i + j) (compose t s) u w.
Proof.
  intros (Es & _ & Gs) (Et & Hodd & Gt). unfold leads.
  now rewrite apply_compose, Es, apply_scale, Et, scale_scale, two_add, Gt.
Qed.

Lemma step_leads swap v : Z.odd (snd v) = true -> leads 1 (step_matrix swap v) v (step swap v).
Proof.
  destruct v as [a b]. unfold leads, step, step_matrix. cbn [fst snd two]. intros Hb.
  destruct (Z.odd a) eqn:Ha; [destruct swap|]; entries; (split; [f_equal; parity; halves | split; [easy|]]).
  - rewrite (Z.gcd_comm b). apply (gcd_halve _ _ (-1) _ Ha). parity. halves.
  - apply (gcd_halve _ _ (-1) _ Hb). parity. halves.
  - apply (gcd_halve _ _ 0 _ Hb). parity. halves.
Qed.

Lemma step_low_bits n swap v w :
  same_low_bits (S n) v w ->
  step_matrix swap v = step_matrix swap w /\ same_low_bits n (step swap v) (step swap w).
Proof.
  destruct v as [a b], w as [a' b']. intros [[i Hi] [j Hj]]. cbn [fst snd two] in *.
  assert (Hodd : Z.odd a = Z.odd a') by (replace a with (a' + 2 * (i * two n)) by lia; apply Z.odd_add_mul_2).
  unfold same_low_bits, step, step_matrix. cbn [fst]. rewrite Hodd.
  destruct (Z.odd a'); [destruct swap|]; cbn [fst snd]; repeat split;
    [exists (j - i) | exists (2 * i) | exists (i - j) | exists (2 * j) | exists i | exists (2 * j)]; halves.
Qed.

Theorem factors_divide_exactly n near v :
  Z.odd (snd v) = true -> same_low_bits n near v -> exists w, leads n (factors n near) v w.
Proof.
  revert near v. induction n as [|n IH]; intros near v Hb Hlow; cbn [factors]; [eauto using leads_refl|].
  destruct (step_low_bits _ (less near) _ _ Hlow) as [-> Hnext].
  pose proof (step_leads (less near) v Hb) as Hstep.
  destruct (IH _ _ (proj1 (proj2 Hstep)) Hnext) as [w Hw]. exists w.
  exact (leads_trans _ _ _ _ _ _ _ Hstep Hw).
Qed.

Theorem factors_bounded n near : bounded (two n) (factors n near).
Proof.
  revert near. induction n as [|n IH]; intros near; cbn [factors two]; [cbv; now split|].
  rewrite Z.mul_comm. apply bounded_compose; [apply IH|].
  unfold step_matrix. destruct (Z.odd _), (less near); cbv; now split.
Qed.

Definition sign (x : Z) : Z := if x <? 0 then -1 else 1.
Definition signs (v : Z * Z) : matrix := Matrix (sign (fst v)) 0 0 (sign (snd v)).

Lemma signs_lead v : Z.odd (snd v) = true -> leads 0 (signs v) v (Z.abs (fst v), Z.abs (snd v)).
Proof.
  destruct v as [a b]. unfold leads, signs, sign. entries. cbn [two]. intros Hb. repeat split.
  - destruct (Z.ltb_spec a 0), (Z.ltb_spec b 0); f_equal; lia.
  - now destruct b.
  - now rewrite Z.gcd_abs_l, Z.gcd_abs_r.
Qed.

Section Rounds.
Variables (n : nat) (approximate : Z * Z -> Z * Z).
Hypothesis low_bits_are_kept : forall v, same_low_bits n (approximate v) v.

Definition round (v : Z * Z) : matrix * (Z * Z) :=
  let t := factors n (approximate v) in
  let w := (fst (apply t v) / two n, snd (apply t v) / two n) in
  (compose (signs w) t, (Z.abs (fst w), Z.abs (snd w))).

(* The product of the rounds' matrices, and the pair after them. *)
Fixpoint rounds (count : nat) (v : Z * Z) : matrix * (Z * Z) :=
  match count with
  | O => (identity, v)
  | S count => let (s, u) := round v in let (t, w) := rounds count u in (compose t s, w)
  end.

Lemma round_leads v : Z.odd (snd v) = true -> leads n (fst (round v)) v (snd (round v)).
Proof.
  intros Hb. destruct (factors_divide_exactly _ _ _ Hb (low_bits_are_kept v)) as [[a b] H].
  unfold round. rewrite (proj1 H). cbn [scale fst snd]. pose proof (two_pos n).
  rewrite !(Z.mul_comm (two n)), !Z.div_mul by lia. rewrite (plus_n_O n) at 1.
  apply (leads_trans _ _ _ _ _ _ _ H), (signs_lead (a, b)), H.
Qed.

Theorem rounds_keep_the_invariant count v :
  Z.odd (snd v) = true -> leads (count * n) (fst (rounds count v)) v (snd (rounds count v)).
Proof.
  revert v. induction count as [|count IH]; intros v Hb; cbn [rounds Nat.mul]; [now apply leads_refl|].
  pose proof (round_leads v Hb) as H. destruct (round v) as [s u]. specialize (IH u (proj1 (proj2 H))).
  destruct (rounds count u) as [t w]. exact (leads_trans _ _ _ _ _ _ _ H IH).
Qed.

Theorem cofactors_follow m x c count v cofactors :
  Z.odd (snd v) = true -> tracks m x c cofactors v ->
  tracks m x (c * two (count * n)) (apply (fst (rounds count v)) cofactors) (snd (rounds count v)).
Proof. intros Hb. now apply tracks_apply, rounds_keep_the_invariant. Qed.

(* Once a = 0, |b| is the gcd. If b = 1, the inverse of x is m10 / 2^(count n): y is any such quotient. *)
Theorem inverse_once_a_is_zero m x count t b :
  Z.odd m = true -> rounds count (x, m) = (t, (0, b)) ->
  Z.abs b = Z.gcd m x /\ (b = 1 -> forall y, (m | two (count * n) * y - m10 t) -> (m | x * y - 1)).
Proof.
  intros Hm Hrun. pose proof (rounds_keep_the_invariant count (x, m) Hm) as H. rewrite Hrun in H.
  destruct H as (E & _ & G). cbn [fst snd] in *. rewrite Z.gcd_0_r in G. split; [exact G|]. intros -> y Hy.
  apply (inverse_from_row m x (count * n) (m11 t) (m10 t) 1); [easy | easy | | now rewrite Z.mul_1_l].
  rewrite Z.add_comm. exact (f_equal snd E).
Qed.
End Rounds.
