(* Numbers of any count of w-bit limbs, as in core/modinv/limbs.h, and the loop that applies a row of a matrix
   to them. The portable code and the AVX2 code both run this loop, with w = 60 or 28 and with w = 30. *)
From Coq Require Import ZArith List Lia.
From Proofs Require Import Transition Cofactors.
Import ListNotations.
Open Scope Z_scope.

Section Limbs.
Variable w : nat.

Fixpoint value (xs : list Z) : Z := match xs with [] => 0 | x :: xs => x + two w * value xs end.

(* There are n + 1 limbs, and all but the last are in [0, 2^w). *)
Fixpoint normal (n : nat) (xs : list Z) : Prop :=
  match n, xs with
  | O, [_] => True
  | S n, x :: xs => 0 <= x < two w /\ normal n xs
  | _, _ => False
  end.

Fixpoint carry_through (carry : Z) (shares : list Z) : list Z :=
  match shares with
  | [] => [carry]
  | share :: rest => (carry + share) mod two w :: carry_through ((carry + share) / two w) rest
  end.

Fixpoint shares (u v k : Z) (xs ys ms : list Z) : list Z :=
  match xs, ys, ms with
  | x :: xs, y :: ys, m :: ms => u * x + v * y + k * m :: shares u v k xs ys ms
  | _, _, _ => []
  end.

(* One row of ctf_matrix_apply. Dropping the lowest limb divides by 2^w. *)
Definition row (u v k : Z) (xs ys ms : list Z) : list Z := tl (carry_through 0 (shares u v k xs ys ms)).

(* One row of ctf_gcd_update_de: the signs come from the last limbs, and the low bits from the first. *)
Definition cofactor_row (inverse u v : Z) (ds es ms : list Z) : list Z :=
  row u v (multiple w inverse u v (last ds 0) (last es 0) (u * hd 0 ds + v * hd 0 es)) ds es ms.

Lemma carried list : forall carry,
  value (carry_through carry list) = carry + value list /\ normal (length list) (carry_through carry list).
Proof.
  induction list as [|x list IH]; intros carry; cbn [carry_through value length normal]; [split; [ring|easy]|].
  destruct (IH ((carry + x) / two w)) as [-> N]. pose proof (Z_div_mod_eq_full (carry + x) (two w)).
  split; [lia|]. split; [apply Z.mod_pos_bound, two_pos | exact N].
Qed.

Lemma shared u v k n : forall xs ys ms, normal n xs -> normal n ys -> normal n ms ->
  value (shares u v k xs ys ms) = u * value xs + v * value ys + k * value ms /\ length (shares u v k xs ys ms) = S n.
Proof.
  induction n as [|n IH]; intros [|x xs] [|y ys] [|m ms]; try easy; cbn [normal].
  - destruct xs, ys, ms; try easy. cbn [shares value length]. split; [ring | easy].
  - intros [_ X] [_ Y] [_ M]. cbn [shares value length]. destruct (IH _ _ _ X Y M) as [-> ->]. split; [ring | easy].
Qed.

Theorem row_is_exact n u v k xs ys ms : normal n xs -> normal n ys -> normal n ms ->
  normal n (row u v k xs ys ms) /\ value (row u v k xs ys ms) = (u * value xs + v * value ys + k * value ms) / two w.
Proof.
  intros X Y M. destruct (shared u v k _ _ _ _ X Y M) as [<- L]. unfold row.
  destruct (carried (shares u v k xs ys ms) 0) as [V N]. rewrite L in N.
  destruct (carry_through _ _) as [|low rest]; [easy|]. destruct N as [R N]. split; [exact N|].
  apply (Z.div_unique_pos _ _ _ low R). cbn [value tl] in *. lia.
Qed.

(* So the last limb has the number's sign, and a bound on the number bounds it. *)
Theorem last_limb_is_the_quotient n : forall xs, normal n xs -> last xs 0 = value xs / two (n * w).
Proof.
  induction n as [|n IH]; intros [|x xs]; try easy; cbn [normal].
  - destruct xs; [|easy]. cbn [last value Nat.mul two]. rewrite Z.div_1_r. lia.
  - intros [R N]. pose proof (two_pos w). pose proof (two_pos (n * w)).
    cbn [Nat.mul]. rewrite two_add, <- Z.div_div by lia. cbn [value].
    rewrite Z.mul_comm, Z.div_add, (Z.div_small x) by lia. cbn [Z.add]. rewrite <- (IH _ N).
    destruct xs; [now destruct n | easy].
Qed.

Lemma last_limb_within n xs least most : normal n xs ->
  least * two (n * w) <= value xs < most * two (n * w) -> least <= last xs 0 < most.
Proof.
  intros N B. rewrite (last_limb_is_the_quotient _ _ N). pose proof (two_pos (n * w)).
  split; [apply Z.div_le_lower_bound | apply Z.div_lt_upper_bound]; lia.
Qed.

Lemma sign_of_last n xs c : normal n xs -> if_negative (last xs 0) c = if_negative (value xs) c.
Proof.
  intros N. rewrite (last_limb_is_the_quotient _ _ N). unfold if_negative. pose proof (two_pos (n * w)) as P.
  pose proof (Z.div_pos (value xs) (two (n * w))). pose proof (Z.div_lt_upper_bound (value xs) _ 0 P).
  destruct (Z.ltb_spec (value xs) 0), (Z.ltb_spec (value xs / two (n * w)) 0); lia.
Qed.

Lemma first_limb xs : (two w | hd 0 xs - value xs).
Proof. destruct xs as [|x xs]; [now exists 0 | exists (- value xs); cbn [hd value]; ring]. Qed.

Theorem cofactor_row_is_exact n inverse u v ds es ms : normal n ds -> normal n es -> normal n ms ->
  normal n (cofactor_row inverse u v ds es ms) /\
  value (cofactor_row inverse u v ds es ms) = cofactor w (value ms) inverse u v (value ds) (value es).
Proof.
  intros D E M. unfold cofactor_row, cofactor.
  replace (multiple w inverse u v (last ds 0) _ _)
    with (multiple w inverse u v (value ds) (value es) (u * value ds + v * value es)); [now apply row_is_exact|].
  unfold multiple. rewrite (sign_of_last _ _ _ D), (sign_of_last _ _ _ E). f_equal.
  destruct (first_limb ds) as [i Hi], (first_limb es) as [j Hj].
  rewrite <- (Z_mod_plus_full _ ((u * i + v * j) * inverse)). f_equal.
  replace (hd 0 ds) with (value ds + i * two w) by lia. replace (hd 0 es) with (value es + j * two w) by lia. ring.
Qed.
End Limbs.
