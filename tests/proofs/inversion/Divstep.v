(* Bernstein and Yang's division steps, and why they invert modulo any odd m.

   A state keeps d = 2 delta, so one step function serves both variants: plain divsteps start at d = 2,
   half-delta divsteps at d = 1. Everything here holds for any d. *)
From Coq Require Import ZArith Znumtheory Lia.
From Proofs Require Import Transition.
Open Scope Z_scope.

Record state := State { d : Z; f : Z; g : Z }.

Definition step (s : state) : state :=
  if Z.odd (g s) then
    if 0 <? d s then State (2 - d s) (g s) ((g s - f s) / 2)
    else State (2 + d s) (f s) ((g s + f s) / 2)
  else State (2 + d s) (f s) (g s / 2).

Fixpoint steps (n : nat) (s : state) : state :=
  match n with O => s | S n => steps n (step s) end.

Definition step_matrix (s : state) : matrix :=
  if Z.odd (g s) then if 0 <? d s then Matrix 0 2 (-1) 1 else Matrix 2 0 1 1 else Matrix 2 0 0 1.

(* The jump matrix T(n-1) ... T(0). *)
Fixpoint jump (n : nat) (s : state) : matrix :=
  match n with O => identity | S n => compose (jump n (step s)) (step_matrix s) end.

Definition fg (s : state) : Z * Z := (f s, g s).

Lemma steps_add a b s : steps (a + b) s = steps b (steps a s).
Proof. revert s. induction a; cbn; auto. Qed.

Lemma step_odd s : Z.odd (f s) = true -> Z.odd (f (step s)) = true.
Proof. unfold step. destruct (Z.odd (g s)) eqn:?, (0 <? d s); auto. Qed.

Theorem f_stays_odd n s : Z.odd (f s) = true -> Z.odd (f (steps n s)) = true.
Proof. revert s. induction n; cbn; auto using step_odd. Qed.

Theorem g_stays_zero n s : g s = 0 -> fg (steps n s) = fg s.
Proof.
  revert s. induction n as [|n IH]; intros [d0 f0 g0] H; cbn in H; subst; [reflexivity|].
  exact (IH (State (2 + d0) f0 0) eq_refl).
Qed.

Lemma step_exact s : Z.odd (f s) = true -> apply (step_matrix s) (fg s) = scale 2 (fg (step s)).
Proof.
  intros Hf. unfold step, step_matrix.
  destruct (Z.odd (g s)) eqn:Hg, (0 <? d s); parity; cbv [apply scale fg];
    cbn [d f g m00 m01 m10 m11 fst snd];
    f_equal; halves.
Qed.

(* One jump equals its single steps: the matrix takes (f, g) to 2^n times the (f, g) of n steps later. *)
Theorem jump_equals_steps n s :
  Z.odd (f s) = true -> apply (jump n s) (fg s) = scale (two n) (fg (steps n s)).
Proof.
  revert s. induction n as [|n IH]; intros s Hf; cbn [jump steps two].
  - now rewrite apply_identity, scale_one.
  - now rewrite apply_compose, step_exact, apply_scale, IH, scale_scale by auto using step_odd.
Qed.

Theorem jumps_compose a b s : jump (a + b) s = compose (jump b (steps a s)) (jump a s).
Proof.
  revert s. induction a as [|a IH]; intros s; cbn [jump steps Nat.add].
  - now rewrite compose_identity.
  - now rewrite IH, compose_assoc.
Qed.

(* The absolute values in a row sum to at most 2^n, so the entries fit in n + 2 bits. *)
Theorem jump_bounded n s : bounded (two n) (jump n s).
Proof.
  revert s. induction n as [|n IH]; intros s; cbn [jump two].
  - cbv. now split.
  - rewrite Z.mul_comm. apply bounded_compose; [apply IH|].
    unfold step_matrix. destruct (Z.odd (g s)), (0 <? d s); cbv; now split.
Qed.

Definition same_low_bits (n : nat) (s t : state) : Prop :=
  d s = d t /\ (two n | f s - f t) /\ (two n | g s - g t).

Lemma step_low_bits n s t :
  same_low_bits (S n) s t -> step_matrix s = step_matrix t /\ same_low_bits n (step s) (step t).
Proof.
  intros (Hd & [a Ha] & [b Hb]). cbn [two] in *.
  assert (Hodd : Z.odd (g s) = Z.odd (g t)).
  { replace (g s) with (g t + 2 * (b * two n)) by lia. apply Z.odd_add_mul_2. }
  unfold same_low_bits, step, step_matrix. rewrite Hodd, Hd.
  destruct (Z.odd (g t)); [destruct (0 <? d t)|]; cbn [d f g]; repeat split.
  - exists (2 * b). lia.
  - exists (b - a). halves.
  - exists (2 * a). lia.
  - exists (b + a). halves.
  - exists (2 * a). lia.
  - exists b. halves.
Qed.

(* The matrix of n steps, and the d after them, depend on d and on the low n bits of f and g only. *)
Theorem jump_needs_low_bits_only n s t :
  same_low_bits n s t -> jump n s = jump n t /\ d (steps n s) = d (steps n t).
Proof.
  revert s t. induction n as [|n IH]; intros s t H; cbn [jump steps].
  - split; [reflexivity | apply H].
  - destruct (step_low_bits _ _ _ H) as [-> Hnext]. now destruct (IH _ _ Hnext) as [-> ->].
Qed.

Theorem f_and_g_never_grow n s r :
  Z.abs (f s) <= r -> Z.abs (g s) <= r -> Z.abs (f (steps n s)) <= r /\ Z.abs (g (steps n s)) <= r.
Proof.
  revert s. induction n as [|n IH]; intros s Hf Hg; cbn [steps]; [easy|].
  apply IH; unfold step; destruct (Z.odd (g s)), (0 <? d s); cbn [f g]; halves.
Qed.

Lemma step_gcd s : Z.odd (f s) = true -> Z.gcd (f (step s)) (g (step s)) = Z.gcd (f s) (g s).
Proof.
  intros Hf. unfold step. destruct (Z.odd (g s)) eqn:Hg; [destruct (0 <? d s)|]; cbn [f g].
  - rewrite (gcd_halve (g s) (- f s) 1) by (auto; parity; halves). now rewrite Z.gcd_opp_r, Z.gcd_comm.
  - apply (gcd_halve _ _ 1); auto. parity. halves.
  - apply (gcd_halve _ _ 0); auto. parity. halves.
Qed.

Theorem gcd_is_invariant n s : Z.odd (f s) = true -> Z.gcd (f (steps n s)) (g (steps n s)) = Z.gcd (f s) (g s).
Proof.
  revert s. induction n as [|n IH]; intros s Hf; cbn [steps]; [easy|].
  now rewrite IH, step_gcd by auto using step_odd.
Qed.

(* The invariant of an inversion: if cofactors (v, r) satisfy c (f, g) = x (v, r) modulo m, then the jump
   matrix takes them to cofactors of the state n steps later, with 2^n c for c. *)
Theorem cofactors_follow m x c n s cofactors :
  Z.odd (f s) = true -> tracks m x c cofactors (fg s) ->
  tracks m x (c * two n) (apply (jump n s) cofactors) (fg (steps n s)).
Proof. intros Hf. apply tracks_apply. now apply jump_equals_steps. Qed.

(* Once g = 0, |f| is the gcd. If that is 1, the inverse of x is f m01 / 2^n, where m01 is the jump matrix's
   top right entry: y stands for any such quotient modulo m. *)
Theorem inverse_once_g_is_zero m x d0 n :
  let start := State d0 m x in
  let last := steps n start in
  Z.odd m = true -> g last = 0 ->
  Z.abs (f last) = Z.gcd m x /\
  (Z.gcd m x = 1 -> forall y, (m | two n * y - f last * m01 (jump n start)) -> (m | x * y - 1)).
Proof.
  intros start last Hm Hg.
  assert (Hgcd : Z.abs (f last) = Z.gcd m x).
  { rewrite <- Z.gcd_0_r, <- Hg. now apply gcd_is_invariant. }
  split; [exact Hgcd|]. intros Hcoprime y.
  apply (inverse_from_row m x n (m00 (jump n start))); [exact Hm | lia |].
  exact (f_equal fst (jump_equals_steps n start Hm)).
Qed.
