(* Why core/curves/edwards/fraction.c writes k as a fraction modulo m, with an odd and short denominator.
   test_fraction.py shows that the code makes these steps. *)
From Coq Require Import ZArith Znumtheory Lia.
Open Scope Z_scope.

(* Euclid's algorithm on words. x = xu X + xv Y and y = yu X + yv Y, for the X and Y that it began with. *)
Record words := Words { x : Z; xu : Z; xv : Z; y : Z; yu : Z; yv : Z }.

Definition divide (s : words) : words :=
  let q := x s / y s in Words (y s) (yu s) (yv s) (x s mod y s) (xu s - q * yu s) (xv s - q * yv s).

(* It may stop at any time, and goes on only with a divisor of 2^32 or more. *)
Inductive euclid (X Y : Z) : words -> Prop :=
| begins : euclid X Y (Words X 1 0 Y 0 1)
| divides s : euclid X Y s -> 2 ^ 32 <= y s -> euclid X Y (divide s).

(* A row of the matrix copies one number, or else leads to a shorter one. *)
Definition good_row (X Y z a b : Z) : Prop :=
  z = a * X + b * Y /\ 0 <= z < 2 ^ 63 /\ Z.abs a < 2 ^ 31 /\ Z.abs b < 2 ^ 31 /\
  (z < 2 ^ 62 \/ a = 1 /\ b = 0 \/ a = 0 /\ b = 1).

(* The signs alternate like a chessboard's squares, and the determinant is +-1. *)
Definition alternates (s : words) : Prop :=
  0 <= xu s /\ xv s <= 0 /\ yu s <= 0 /\ 0 <= yv s /\ xu s * yv s - xv s * yu s = 1 \/
  xu s <= 0 /\ 0 <= xv s /\ 0 <= yu s /\ yv s <= 0 /\ xu s * yv s - xv s * yu s = -1.

Lemma entry_is_short a b z w top : 0 <= a -> 0 <= b -> 0 <= w -> 2 ^ 32 <= z -> top < 2 ^ 63 -> z * a + w * b = top -> a < 2 ^ 31.
Proof. nia. Qed.

Theorem euclid_keeps_its_bounds X Y s : 0 <= X < 2 ^ 63 -> 0 <= Y < 2 ^ 63 -> euclid X Y s ->
  good_row X Y (x s) (xu s) (xv s) /\ good_row X Y (y s) (yu s) (yv s) /\ alternates s.
Proof.
  intros HX HY. induction 1 as [|[x0 a b y0 c d] _ (Rx & Ry & A) Big].
  { unfold good_row, alternates. cbn [x xu xv y yu yv]. lia. }
  unfold divide, alternates in *. cbn [x xu xv y yu yv] in *. split; [exact Ry|].
  destruct Rx as (Ex & Bx & Ba & Bb & Cx), Ry as (Ey & By & _).
  pose proof (Z_div_mod_eq_full x0 y0) as D. pose proof (Z.mod_pos_bound x0 y0 ltac:(lia)) as Bz.
  pose proof (Z.div_pos x0 y0 ltac:(lia) ltac:(lia)) as Bq. set (q := x0 / y0) in *. set (z := x0 mod y0) in *. clearbody q z.
  assert (Ez : z = (a - q * c) * X + (b - q * d) * Y) by (clear - Ex Ey D; subst; lia).
  assert (Cz : z < 2 ^ 62 \/ a - q * c = 1 /\ b - q * d = 0 \/ a - q * c = 0 /\ b - q * d = 1).
  { destruct (Z.eq_dec q 0) as [->|]; [clear - Cx D; lia | left; assert (y0 <= y0 * q) by (clear - Big Bq n; nia); lia]. }
  assert (A' : c <= 0 /\ 0 <= d /\ 0 <= a - q * c /\ b - q * d <= 0 /\ c * (b - q * d) - d * (a - q * c) = -1 \/
               0 <= c /\ d <= 0 /\ a - q * c <= 0 /\ 0 <= b - q * d /\ c * (b - q * d) - d * (a - q * c) = 1).
  { clear - A Bq. destruct A as [|]; [left | right]; repeat split; try lia; nia. }
  split; [|tauto]. clear A Cx Ex D Ba Bb. set (a' := a - q * c) in *. set (b' := b - q * d) in *. clearbody a' b'.
  assert (EX : y0 * b' - z * d = (c * b' - d * a') * X) by (rewrite Ey, Ez; ring).
  assert (EY : z * c - y0 * a' = (c * b' - d * a') * Y) by (rewrite Ey, Ez; ring).
  enough (Z.abs a' < 2 ^ 31 /\ Z.abs b' < 2 ^ 31) by (unfold good_row; repeat split; try tauto; lia).
  clear Ey Ez Cz. destruct A' as [(? & ? & ? & ? & E) | (? & ? & ? & ? & E)]; rewrite E in *; clear E.
  - pose proof (entry_is_short a' (- c) y0 z Y). pose proof (entry_is_short (- b') d y0 z X). lia.
  - pose proof (entry_is_short (- a') c y0 z Y). pose proof (entry_is_short b' (- d) y0 z X). lia.
Qed.

(* A planted fault: with a divisor of 2^31, an entry is too long. *)
Theorem a_shorter_divisor_fails : 2 ^ 31 <= Z.abs (yv (divide (Words (2 ^ 63 - 1) 1 0 (2 ^ 31) 0 1))).
Proof. now vm_compute. Qed.

(* A row (r, t) of long numbers stands for r = t k modulo m. combine_rows keeps r from being negative. *)
Definition combine (a b : Z) (u v : Z * Z) : Z * Z :=
  let r := a * fst u + b * fst v in
  let t := a * snd u + b * snd v in
  if r <? 0 then (- r, - t) else (r, t).

Section Fraction.
Variables m k top : Z.

(* A round drops low bits, by dividing by `unit`, so that 63 are left. *)
Inductive rounds : nat -> Z * Z -> Z * Z -> Prop :=
| no_round : rounds 0 (m, 0) (k, 1)
| a_round n u v unit s :
    rounds n u v -> 0 < unit -> Z.max (fst u) (fst v) < unit * 2 ^ 63 <= top -> euclid (fst u / unit) (fst v / unit) s ->
    rounds (S n) (combine (xu s) (xv s) u v) (combine (yu s) (yv s) u v).

Definition right_row (n : nat) (row : Z * Z) : Prop :=
  (m | fst row - snd row * k) /\ 0 <= fst row < top /\ Z.abs (snd row) <= 2 ^ (32 * Z.of_nat n).

Lemma product_bound a b r s : Z.abs a <= r -> Z.abs b <= s -> Z.abs (a * b) <= r * s.
Proof. intros. rewrite Z.abs_mul. apply Z.mul_le_mono_nonneg; lia. Qed.

Lemma combine_is_right n u v unit z a b :
  right_row n u -> right_row n v -> 0 < unit -> unit * 2 ^ 63 <= top -> good_row (fst u / unit) (fst v / unit) z a b ->
  right_row (S n) (combine a b u v).
Proof.
  destruct u as [ru tu], v as [rv tv]. unfold right_row, combine. cbn [fst snd].
  intros ([i Hi] & Ru & Tu) ([j Hj] & Rv & Tv) Hunit Htop (Ez & Bz & Ba & Bb & C).
  assert (D : a * ru + b * rv - (a * tu + b * tv) * k = (a * i + b * j) * m).
  { apply (f_equal (Z.mul a)) in Hi. apply (f_equal (Z.mul b)) in Hj. clear - Hi Hj. lia. }
  assert (T : Z.abs (a * tu + b * tv) <= 2 ^ (32 * Z.of_nat (S n))).
  { rewrite Nat2Z.inj_succ, Z.mul_succ_r, Z.pow_add_r by lia. pose proof (product_bound a tu (2 ^ 31) _ ltac:(lia) Tu).
    pose proof (product_bound b tv (2 ^ 31) _ ltac:(lia) Tv). clear - H H0. lia. }
  assert (R : Z.abs (a * ru + b * rv) < top).
  { clear Hi Hj D T Tu Tv. destruct C as [C | [[-> ->] | [-> ->]]]; [|lia ..].
    replace (a * ru + b * rv) with (z * unit + a * (ru mod unit) + b * (rv mod unit)) by (rewrite Ez, !Z.mod_eq by lia; ring).
    pose proof (Z.mod_pos_bound ru _ Hunit). pose proof (Z.mod_pos_bound rv _ Hunit). clear Ez.
    pose proof (product_bound a (ru mod unit) (2 ^ 31) unit ltac:(lia) ltac:(lia)).
    pose proof (product_bound b (rv mod unit) (2 ^ 31) unit ltac:(lia) ltac:(lia)).
    pose proof (product_bound z unit (2 ^ 62) unit ltac:(lia) ltac:(lia)). lia. }
  clear - D T R. destruct (Z.ltb_spec (a * ru + b * rv) 0); cbn [fst snd]; (split; [|lia]);
    [exists (- (a * i + b * j)) | exists (a * i + b * j)]; lia.
Qed.

Lemma combine_parity a b u v : Z.odd (snd (combine a b u v)) = Z.odd (a * snd u + b * snd v).
Proof. unfold combine. destruct (_ <? 0); [apply Z.odd_opp | easy]. Qed.

(* After any number of rounds, both rows are fractions for k, and one has an odd denominator. *)
Theorem fraction_is_right n u v : 0 <= m < top -> 0 <= k < top -> rounds n u v ->
  right_row n u /\ right_row n v /\ (Z.odd (snd u) = true \/ Z.odd (snd v) = true).
Proof.
  intros Hm Hk. induction 1 as [|n u v unit s _ (U & V & Hodd) Hunit Hmax E].
  { unfold right_row. cbn [fst snd]. repeat split; try lia; [exists 1; ring | exists 0; ring | now right]. }
  apply euclid_keeps_its_bounds in E as (Rx & Ry & A);
    [|unfold right_row in *; split; [apply Z.div_pos | apply Z.div_lt_upper_bound]; lia ..].
  split; [|split]; try (eapply combine_is_right; eauto; lia).
  assert (Det : Z.odd (xu s * yv s - xv s * yu s) = true) by (destruct A as [A|A]; now rewrite (proj2 (proj2 (proj2 (proj2 A))))).
  revert Det Hodd. clear. rewrite !combine_parity, Z.odd_sub, !Z.odd_add, !Z.odd_mul.
  destruct (Z.odd (xu s)), (Z.odd (xv s)), (Z.odd (yu s)), (Z.odd (yv s)), (Z.odd (snd u)), (Z.odd (snd v)); cbn; intuition congruence.
Qed.
End Fraction.
