(* Planted faults: the certificate check tells a wrong certificate from a right one, and the other theorems fail
   for definitions that are a little wrong. *)
From Coq Require Import ZArith List.
From Proofs Require Import Contraction Logarithm Certificates Cofactors BinaryGcd BinaryGcdBound Jacobi.
Open Scope Z_scope.

Theorem a_rate_better_by_a_billionth_is_refused :
  check_round 0 (let (w, s, k, edges) := half_delta in Certificate w (s - s / 2 ^ 30) k edges) 0 1 = false.
Proof. vm_compute. reflexivity. Qed.

Theorem starting_at_delta_one_is_refused : check_round 1 half_delta 0 1 = false.
Proof. vm_compute. reflexivity. Qed.

Theorem a_smaller_slope_is_refused :
  precision half_delta * 45906 - 19929 < log2_of_power (rate half_delta) 45906.
Proof. vm_compute. reflexivity. Qed.

(* Modulo 7, with w = 2 and the row (1, 3): if the sign of e = -13 is ignored, the result is not above -14. *)
Theorem a_cofactor_that_is_not_lifted_leaves_its_range :
  let sum := 1 * 0 + 3 * -13 in -14 < cofactor 2 7 3 1 3 0 (-13) /\ (sum + multiple 2 3 1 3 0 0 sum * 7) / 4 <= -14.
Proof. vm_compute. easy. Qed.

Theorem one_step_fewer_does_not_end_the_binary_gcd : fst (snd (rounds 2 (approximate 2) 7 (128, 255))) <> 0.
Proof. vm_compute. easy. Qed.

(* Some rounds do end with a negative number whose sign counts, so `symbol` cannot do without that rule. *)
Theorem negations_are_needed :
  existsb (fun i => let v := (Z.of_nat i, 1019) in negation_sign (steered 3 (approximate 3 v) v) =? -1) (seq 0 1024) = true.
Proof. vm_compute. reflexivity. Qed.
