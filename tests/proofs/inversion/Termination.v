(* How many divsteps bring g to 0, for integers of every size. *)
From Coq Require Import ZArith Lia.
From Proofs Require Import Transition Divstep Polygon Rounds Contraction Logarithm Certificates.
Open Scope Z_scope.

Ltac calculate := vm_compute; repeat split; first [discriminate | constructor].

Lemma half_delta_valid : valid 0 half_delta.
Proof. split; [lia | calculate | vm_cast_no_check (eq_refl true) .. | calculate | calculate]. Qed.

Lemma plain_valid : valid 1 plain.
Proof. split; [lia | calculate ..]. Qed.

(* The certificate's rate is at most 2^(-d/a), and the corners (1, 1) and (x, y) have norm at most 2^(b/a). *)
Definition yields (c : certificate) (a : positive) (b d x y : Z) : Prop :=
  0 <= b /\ 0 <= d /\ 0 <= precision c /\
  log2_of_power (rate c) a <= precision c * Z.pos a - d /\
  log2_of_power (Z.max (norm (edges c) x y) (norm (edges c) 1 1)) a <= precision c * Z.pos a + b.

Lemma triangle_terminates e c a b d x y u v m n :
  valid e c -> yields c a b d x y -> 0 <= u -> 0 <= v -> u + v <= m -> Z.odd (u * x + v) = true ->
  reaches a b d m n -> g (steps n (start e (u * x + v) (u * y + v))) = 0.
Proof.
  intros Hc (Hb & Hd & Hw & Hrate & Hcorners) Hu Hv Hm Hodd Hn.
  apply (certificate_terminates e c Hc); [easy|].
  destruct (rate_range _ _ Hc) as [[Hs _] _]. pose proof (norm_nonneg (edges c) 1 1).
  eapply Z.le_lt_trans; [|refine (reaches_below_one _ _ _ _ _ _ _ _ Hb Hd Hw _ _ _ Hrate Hcorners Hn); lia].
  apply Z.mul_le_mono_nonneg_l; [apply Z.pow_nonneg; lia | apply norm_in_triangle; lia].
Qed.

Lemma reduced_terminates e c a b d m x top n :
  valid e c -> yields c a b d 1 0 -> Z.odd m = true -> 0 <= x <= m -> m <= top -> reaches a b d top n ->
  g (steps n (start e m x)) = 0.
Proof.
  intros Hc Hy Hm Hx Htop Hn.
  generalize (triangle_terminates e c a b d 1 0 (m - x) x top n Hc Hy).
  rewrite Z.mul_1_r, Z.mul_0_r, Z.sub_add. intros H. apply H; auto; lia.
Qed.

Lemma square_terminates e c a b d m x top n :
  valid e c -> yields c a b d 1 0 -> yields c a b d 0 1 -> Z.odd m = true -> 0 <= m <= top -> 0 <= x <= top ->
  reaches a b d top n -> g (steps n (start e m x)) = 0.
Proof.
  intros Hc Hlower Hupper Hodd Hm Hx Hn. destruct (Z_le_gt_dec x m).
  - apply (reduced_terminates e c a b d m x top); auto; lia.
  - generalize (triangle_terminates e c a b d 0 1 (x - m) m top n Hc Hupper).
    rewrite Z.mul_1_r, Z.mul_0_r, Z.sub_add. intros H. apply H; auto; lia.
Qed.

(* The half-delta bound: floor ((45907 log2 top + 26313) / 19929) steps suffice. x need not be below m. *)
Theorem half_delta_terminates m x top n :
  Z.odd m = true -> 0 <= m <= top -> 0 <= x <= top ->
  top ^ 45907 * 2 ^ 26313 < 2 ^ (19929 * Z.of_nat (S n)) -> g (steps n (State 1 m x)) = 0.
Proof. apply (square_terminates 0 half_delta); [exact half_delta_valid | calculate ..]. Qed.

(* The counts by bit length, which the library's own are compared with. *)
Definition half_delta_steps (bits : Z) : Z := (45907 * bits + 26313) / 19929.
Definition half_delta_reduced_steps (bits : Z) : Z := (45907 * bits + 22400) / 19929.
Definition plain_steps (bits : Z) : Z := (49 * bits + 57) / 17.

Theorem half_delta_steps_suffice m x bits n :
  Z.odd m = true -> 0 <= bits -> 0 <= m <= 2 ^ bits -> 0 <= x <= 2 ^ bits ->
  half_delta_steps bits <= Z.of_nat n -> g (steps n (State 1 m x)) = 0.
Proof.
  intros Hodd Hbits Hm Hx Hn. apply (half_delta_terminates m x (2 ^ bits) n Hodd Hm Hx).
  apply (reaches_from_bits 45907 26313 19929 _ bits); auto; lia.
Qed.

(* For x <= m the constant is smaller: 590 steps at 256 bits. *)
Theorem half_delta_reduced_steps_suffice m x bits n :
  Z.odd m = true -> 0 <= bits -> 0 <= x <= m -> m <= 2 ^ bits ->
  half_delta_reduced_steps bits <= Z.of_nat n -> g (steps n (State 1 m x)) = 0.
Proof.
  intros Hodd Hbits Hx Hm Hn.
  apply (reduced_terminates 0 half_delta 45907 22400 19929 m x (2 ^ bits) n half_delta_valid);
    [calculate | assumption .. | apply (reaches_from_bits _ _ _ _ bits); auto; lia].
Qed.

(* Bernstein and Yang's count for plain divsteps. *)
Theorem plain_steps_suffice m x bits n :
  Z.odd m = true -> 0 <= bits -> 0 <= m <= 2 ^ bits -> 0 <= x <= 2 ^ bits ->
  plain_steps bits <= Z.of_nat n -> g (steps n (State 2 m x)) = 0.
Proof.
  intros Hodd Hbits Hm Hx Hn.
  apply (square_terminates 1 plain 49 57 17 m x (2 ^ bits) n plain_valid);
    [calculate | calculate | assumption .. | apply (reaches_from_bits _ _ _ _ bits); auto; lia].
Qed.

(* All of it together: after those steps, f m01 / 2^n modulo m is the inverse of x, if there is one. *)
Theorem half_delta_inverts m x bits n y :
  let s := State 1 m x in
  Z.odd m = true -> 0 <= bits -> 0 <= m <= 2 ^ bits -> 0 <= x <= 2 ^ bits -> Z.gcd m x = 1 ->
  half_delta_steps bits <= Z.of_nat n ->
  (m | two n * y - f (steps n s) * m01 (jump n s)) -> (m | x * y - 1).
Proof.
  intros s Hodd Hbits Hm Hx Hgcd Hn.
  now apply (inverse_once_g_is_zero m x 1 n Hodd (half_delta_steps_suffice m x bits n Hodd Hbits Hm Hx Hn)).
Qed.
