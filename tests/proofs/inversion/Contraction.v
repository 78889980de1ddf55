(* Termination of divsteps from a convex-hull certificate, after Bernstein, Wuille and Harrison.

   A certificate is a polygon that each round of n steps maps into s^n times itself, for a rate s < 1. There
   are infinitely many kinds of round, but finitely many inclusions imply the rest: by convexity only the
   extreme q matter, and from some k on, each further halving gains 1/2 where s^2 >= 1/2 would do.
   The norm of (f, g) so shrinks by s a step; yet f stays odd, so it cannot fall below that of (1, 0). *)
From Coq Require Import ZArith List Bool Lia Wf_nat.
From Proofs Require Import Transition Divstep Polygon Rounds.
Open Scope Z_scope.

Record certificate := Certificate {
  precision : Z;      (* real numbers are multiples of 2^-precision *)
  rate : Z;           (* s *)
  far : nat;          (* the k whose inclusion implies all later ones *)
  edges : list form   (* in order, over half a turn *)
}.

Section Contraction.
Variables (e : nat) (c : certificate).

Definition one : Z := 2 ^ precision c.
Let P (n : nat) : Z := rate c ^ Z.of_nat n.
Let Q (n : nat) : Z := one ^ Z.of_nat n.
Let N : Z -> Z -> Z := norm (edges c).

(* 2^n times the form l of the pair after a round, as a form of the pair before. *)
Definition pull (k : nat) (q : Z) (l : form) : form :=
  (- two k * snd l, two (S (k + e)) * fst l + q * snd l).

Let shrinks (k : nat) (q : Z) (l : form) : Prop :=
  let n := round_length e k in dominated (edges c) (Q n) (two n * P n) (pull k q l).

Definition check_round (k : nat) (q : Z) : bool :=
  let n := round_length e k in
  let den := Q n in
  let num := two n * P n in
  forallb (fun l => dominates (edges c) den num (pull k q l)) (edges c).

Record valid : Prop := {
  variant : (e <= 1)%nat;
  rate_range : 0 < rate c <= one /\ one * one <= 2 * rate c * rate c;
  near_rounds :
    forallb (fun k => check_round k 1 && check_round k (two (S (k + e)) - 1)) (seq 0 (far c)) = true;
  far_round : check_round (far c) 0 && check_round (far c) (two (S (far c + e))) = true;
  axis : one <= N 1 0;
  height : dominates (edges c) 1 1 (0, one) = true
}.

Hypothesis Hvalid : valid.

Lemma powers n : 0 < P n <= Q n.
Proof. destruct (rate_range Hvalid). split; [apply Z.pow_pos_nonneg | apply Z.pow_le_mono_l]; lia. Qed.

Lemma powers_add a b : P (a + b) = P a * P b /\ Q (a + b) = Q a * Q b.
Proof. unfold P, Q. rewrite Nat2Z.inj_add, !Z.pow_add_r by lia. easy. Qed.

Lemma checked_range k low high q l :
  check_round k low && check_round k high = true -> low <= q <= high -> In l (edges c) -> shrinks k q l.
Proof.
  unfold check_round. rewrite andb_true_iff, !forallb_forall. intros [Hlow Hhigh] Hq Hl.
  apply (dominated_between _ _ _ _ _ _ low high); [pose proof (powers (round_length e k));
    lia | exact Hq | |];
    apply dominates_sound; [apply Hlow | apply Hhigh]; exact Hl.
Qed.

Lemma one_more_halving k q l : shrinks k q l -> shrinks (S k) (2 * q) l.
Proof.
  intros H x y. specialize (H x y). cbv zeta in H.
  replace (value (pull (S k) _ _) x y) with (2 * value (pull k q l) x y)
    by (unfold value, pull; cbn [fst snd two Nat.add]; ring).
  replace (round_length e (S k)) with (2 + round_length e k)%nat by (unfold round_length; lia).
  set (n := round_length e k) in *. destruct (powers_add 2 n) as [-> ->]. rewrite two_add, Z.abs_mul.
  assert (H2 : Q 2 <= 2 * P 2) by (unfold P, Q; cbn [Z.of_nat Pos.of_succ_nat Pos.succ];
    rewrite !Z.pow_2_r; destruct (rate_range Hvalid); lia).
  pose proof (powers 2). pose proof (powers n). pose proof (Z.abs_nonneg (value (pull k q l) x y)) as Hv.
  revert H Hv. generalize (Z.abs (value (pull k q l) x y)). intros v H Hv.
  assert (Q 2 * (Q n * v) <= 2 * P 2 * (two n * P n * norm (edges c) x y)) by (apply Z.mul_le_mono_nonneg;
    nia).
  cbn [two Z.abs]. lia.
Qed.

Lemma far_rounds k l : In l (edges c) -> (far c <= k)%nat -> shrinks k 0 l /\ shrinks k (two (S (k + e))) l.
Proof.
  intros Hl. induction 1 as [|k _ [Hlow Hhigh]].
  - pose proof (two_pos (S (far c + e))).
    split; apply (checked_range _ _ _ _ _ (far_round Hvalid)); auto; lia.
  - split; [exact (one_more_halving _ _ _ Hlow) | exact (one_more_halving _ _ _ Hhigh)].
Qed.

Lemma all_rounds k q l : In l (edges c) -> 1 <= q <= two (S (k + e)) - 1 -> shrinks k q l.
Proof.
  intros Hl Hq. destruct (le_lt_dec (far c) k) as [Hk | Hk].
  - destruct (far_rounds _ _ Hl Hk) as [Hlow Hhigh]. pose proof (powers (round_length e k)).
    refine (dominated_between _ _ _ _ _ _ _ _ _ _ _ Hlow Hhigh); lia.
  - refine (checked_range _ _ _ _ _ _ Hq Hl).
    apply (proj1 (forallb_forall _ _) (near_rounds Hvalid)), in_seq. lia.
Qed.

Lemma round_contracts f0 g0 :
  Z.odd f0 = true -> g0 <> 0 ->
  exists n f1 g1, (0 < n)%nat /\ steps n (start e f0 g0) = start e f1 g1 /\ Z.odd f1 = true /\
                  Q n * N f1 g1 <= P n * N f0 g0.
Proof.
  intros Hf Hg. destruct (round e _ _ (variant Hvalid) Hf Hg) as (k & q & h & g1 & Hsteps & Hh & Eg & Hq & E).
  exists (round_length e k), h, g1. repeat split; [unfold round_length; lia | easy | easy |].
  apply norm_le; [apply Z.mul_nonneg_nonneg; [apply Z.lt_le_incl, powers | apply norm_nonneg]|].
  intros l Hl. pose proof (all_rounds _ _ _ Hl Hq f0 g0) as H. cbv zeta in H.
  replace (value (pull k q l) f0 g0) with (two (round_length e k) * value l h g1) in H.
  - pose proof (two_pos (round_length e k)) as Hpos. rewrite Z.abs_mul, (Z.abs_eq (two _)) in H by lia.
    apply (Z.mul_le_mono_pos_l _ _ _ Hpos). revert H. unfold N. generalize (Z.abs (value l h g1)). lia.
  - unfold round_length, value, pull. cbn [fst snd]. rewrite two_add, Eg.
    replace f0 with (q * h - two (S (k + e)) * g1) by lia. ring.
Qed.

Lemma norm_of_odd f0 g0 : Z.odd f0 = true -> one <= N f0 g0.
Proof.
  intros Hf. destruct (rate_range Hvalid) as [Hone _]. destruct (Z.eq_dec g0 0) as [-> | Hg].
  - pose proof (axis Hvalid). unfold N in *. rewrite norm_on_axis.
    assert (1 <= Z.abs f0) by (parity; halves). nia.
  - pose proof (dominates_sound _ _ _ _ (height Hvalid) f0 g0) as H. unfold value in H. cbn [fst snd] in H.
    rewrite Z.mul_0_l, Z.add_0_l, Z.abs_mul, (Z.abs_eq one) in H by lia. unfold N. nia.
Qed.

(* If s^(n + 1) norm (f, g) < 1, then g = 0 after n steps. *)
Theorem certificate_terminates n f0 g0 :
  Z.odd f0 = true -> P (S n) * N f0 g0 < Q (S n) * one -> g (steps n (start e f0 g0)) = 0.
Proof.
  revert f0 g0. induction n as [n IH] using lt_wf_ind. intros f0 g0 Hf Hsmall.
  destruct (Z.eq_dec g0 0) as [-> | Hg]; [exact (f_equal snd (g_stays_zero n (start e f0 0) eq_refl))|].
  destruct (round_contracts _ _ Hf Hg) as (len & f1 & g1 & Hlen & Hsteps & Hf1 & H).
  destruct (le_lt_dec len n) as [Hfits | Hlong].
  - assert (exists r, n = len + r)%nat as [r ->] by (exists (n - len)%nat; lia).
    rewrite steps_add, Hsteps. apply IH; [lia | easy |].
    rewrite <- Nat.add_succ_r in Hsmall. destruct (powers_add len (S r)) as [EP EQ]. rewrite EP, EQ in Hsmall.
    pose proof (powers len). pose proof (powers (S r)).
    apply (Z.mul_le_mono_pos_l _ _ (P (S r))) in H; [|lia]. apply (Z.mul_lt_mono_pos_l (Q len)); lia.
  - exfalso. assert (exists r, len = S n + r)%nat as [r ->] by (exists (len - S n)%nat; lia).
    pose proof (norm_of_odd _ g1 Hf1) as Hfloor. pose proof (powers (S n + r)).
    apply (Z.mul_le_mono_pos_l _ _ (Q (S n + r))) in Hfloor; [|lia].
    destruct (powers_add (S n) r) as [EP EQ]. rewrite EP, EQ in *.
    pose proof (powers r). pose proof (powers (S n)). destruct (rate_range Hvalid) as [Hone _].
    apply (Z.mul_lt_mono_pos_l (P r)) in Hsmall; [|lia].
    assert (P r * (Q (S n) * one) <= Q r * (Q (S n) * one)) by (apply Z.mul_le_mono_nonneg_r; nia). lia.
Qed.
End Contraction.
