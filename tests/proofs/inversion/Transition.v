(* What divsteps and the binary GCD share: 2x2 matrices that act on a pair of integers up to a power of two,
   and the cofactors that follow them modulo m. *)
From Coq Require Import ZArith Znumtheory Lia.
Open Scope Z_scope.

(* `parity` turns facts about Z.odd into remainders; `halves` is linear arithmetic with division by 2. *)
Ltac parity :=
  repeat match goal with
  | H : Z.odd ?x = _ |- _ => generalize (Zmod_odd x); rewrite H; clear H; intros H
  end.
Ltac halves := Z.div_mod_to_equations; lia.

Fixpoint two (n : nat) : Z := match n with O => 1 | S n => 2 * two n end.

Lemma two_pos n : 0 < two n.
Proof. induction n; cbn [two]; lia. Qed.

Lemma two_add a b : two (a + b) = two a * two b.
Proof. induction a; cbn [two Nat.add]; lia. Qed.

Lemma two_le a b : (a <= b)%nat -> two a <= two b.
Proof. induction 1; cbn [two]; pose proof (two_pos a); lia. Qed.

Lemma two_pow n : two n = 2 ^ Z.of_nat n.
Proof. induction n; [easy|]. rewrite Nat2Z.inj_succ, Z.pow_succ_r, <- IHn; [easy | lia]. Qed.

Lemma mod_divides x m : (m | x mod m - x).
Proof. exists (- (x / m)). pose proof (Z_div_mod_eq_full x m). lia. Qed.

Record matrix := Matrix { m00 : Z; m01 : Z; m10 : Z; m11 : Z }.

Definition identity := Matrix 1 0 0 1.

Definition compose (a b : matrix) : matrix :=
  Matrix (m00 a * m00 b + m01 a * m10 b) (m00 a * m01 b + m01 a * m11 b)
         (m10 a * m00 b + m11 a * m10 b) (m10 a * m01 b + m11 a * m11 b).

Definition apply (a : matrix) (v : Z * Z) : Z * Z :=
  (m00 a * fst v + m01 a * snd v, m10 a * fst v + m11 a * snd v).

Definition scale (c : Z) (v : Z * Z) : Z * Z := (c * fst v, c * snd v).

Definition bounded (r : Z) (a : matrix) : Prop :=
  Z.abs (m00 a) + Z.abs (m01 a) <= r /\ Z.abs (m10 a) + Z.abs (m11 a) <= r.

Definition times (c : Z) (a : matrix) : matrix := Matrix (c * m00 a) (c * m01 a) (c * m10 a) (c * m11 a).

Ltac entries := cbv [identity compose apply scale times bounded]; cbn [m00 m01 m10 m11 fst snd].

Lemma apply_identity v : apply identity v = v.
Proof. destruct v. entries. f_equal; ring. Qed.

Lemma apply_compose a b v : apply (compose a b) v = apply a (apply b v).
Proof. entries. f_equal; ring. Qed.

Lemma apply_scale a c v : apply a (scale c v) = scale c (apply a v).
Proof. entries. f_equal; ring. Qed.

Lemma apply_times c a v : apply (times c a) v = scale c (apply a v).
Proof. entries. f_equal; ring. Qed.

Lemma bounded_times c r a : bounded r a -> bounded (Z.abs c * r) (times c a).
Proof.
  entries. rewrite !Z.abs_mul, <- !Z.mul_add_distr_l. split; apply Z.mul_le_mono_nonneg_l; lia.
Qed.

Lemma scale_one v : scale 1 v = v.
Proof. destruct v. entries. f_equal; ring. Qed.

Lemma scale_scale a b v : scale a (scale b v) = scale (a * b) v.
Proof. entries. f_equal; ring. Qed.

Lemma compose_identity a : compose a identity = a.
Proof. destruct a. entries. f_equal; ring. Qed.

Lemma compose_assoc a b c : compose (compose a b) c = compose a (compose b c).
Proof. entries. f_equal; ring. Qed.

Lemma bounded_compose r s a b : bounded r a -> bounded s b -> bounded (r * s) (compose a b).
Proof.
  intros [Ha0 Ha1] [Hb0 Hb1].
  assert (row : forall u v, Z.abs u + Z.abs v <= r ->
    Z.abs (u * m00 b + v * m10 b) + Z.abs (u * m01 b + v * m11 b) <= r * s).
  { intros u v Huv. etransitivity; [apply Z.add_le_mono; apply Z.abs_triangle|]. rewrite !Z.abs_mul.
    apply (Z.mul_le_mono_nonneg_l _ _ (Z.abs u)) in Hb0 as H0; [|lia].
    apply (Z.mul_le_mono_nonneg_l _ _ (Z.abs v)) in Hb1 as H1; [|lia].
    apply (Z.mul_le_mono_nonneg_r _ _ s) in Huv; [|clear H0 H1; lia].
    rewrite ?Z.mul_add_distr_l, ?Z.mul_add_distr_r in *. lia. }
  split; now apply row.
Qed.

Lemma odd_coprime_2 a : Z.odd a = true -> rel_prime a 2.
Proof. intros H. apply bezout_rel_prime, (Bezout_intro _ _ _ 1 (- (a / 2))). parity. halves. Qed.

(* Adding a multiple of an odd a to b, and halving, keeps the gcd. *)
Lemma gcd_halve a b k h : Z.odd a = true -> 2 * h = b + k * a -> Z.gcd a h = Z.gcd a b.
Proof.
  intros Ha E. rewrite <- (Z.gcd_add_mult_diag_r a b k), <- E.
  apply Z.odd_spec in Ha as [j ->].
  apply Z.divide_antisym_nonneg; try apply Z.gcd_nonneg; apply Z.gcd_greatest; try apply Z.gcd_divide_l.
  - apply Z.divide_mul_r, Z.gcd_divide_r.
  - replace h with (h * (2 * j + 1) - j * (2 * h)) at 2 by ring.
    apply Z.divide_sub_r; apply Z.divide_mul_r; [apply Z.gcd_divide_l | apply Z.gcd_divide_r].
Qed.

Lemma cancel_two m n a : Z.odd m = true -> (m | two n * a) -> (m | a).
Proof.
  intros Hm. induction n as [|n IH]; cbn [two]; [now rewrite Z.mul_1_l|].
  rewrite <- Z.mul_assoc. intros H. apply IH, (Gauss _ _ _ H), odd_coprime_2, Hm.
Qed.

(* c values = x cofactors, modulo m. An inversion starts with c = 1, values (m, x) and cofactors (0, 1). *)
Definition tracks (m x c : Z) (cofactors values : Z * Z) : Prop :=
  (m | c * fst values - x * fst cofactors) /\ (m | c * snd values - x * snd cofactors).

Lemma tracks_apply m x c k a cofactors values values' :
  apply a values = scale k values' ->
  tracks m x c cofactors values -> tracks m x (c * k) (apply a cofactors) values'.
Proof.
  intros E [[i Hi] [j Hj]]. injection E as E0 E1. unfold tracks. entries.
  rewrite <- !Z.mul_assoc, <- E0, <- E1.
  split; [exists (m00 a * i + m01 a * j) | exists (m10 a * i + m11 a * j)];
    rewrite Z.mul_add_distr_r, <- !Z.mul_assoc, <- Hi, <- Hj; ring.
Qed.

(* Dividing the cofactors by 2^n modulo m as one goes, as Montgomery reduction does, keeps c as it was. *)
Theorem tracks_reduce m x c n cofactors reduced values :
  Z.odd m = true ->
  (m | two n * fst reduced - fst cofactors) -> (m | two n * snd reduced - snd cofactors) ->
  tracks m x (c * two n) cofactors values -> tracks m x c reduced values.
Proof.
  intros Hm.
  assert (one : forall u r v, (m | two n * r - u) -> (m | c * two n * v - x * u) -> (m | c * v - x * r)).
  { intros u r v [i Hi] [j Hj]. apply (cancel_two _ n _ Hm). exists (j - x * i).
    apply (f_equal (Z.mul x)) in Hi. lia. }
  intros H0 H1 [T0 T1]. split; eauto.
Qed.

(* A row that takes (m, x) to 2^n times a unit holds the inverse of x. *)
Lemma inverse_from_row m x n u v unit y :
  Z.odd m = true -> Z.abs unit = 1 -> u * m + v * x = two n * unit ->
  (m | two n * y - unit * v) -> (m | x * y - 1).
Proof.
  intros Hm Hunit E [i Hi]. apply (cancel_two _ n _ Hm). exists (x * i - unit * u).
  apply (f_equal (Z.mul x)) in Hi. assert (unit = 1 \/ unit = -1) as [-> | ->] by lia; lia.
Qed.
