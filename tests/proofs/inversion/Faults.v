(* Planted faults: the certificate check tells a wrong certificate from a right one. *)
From Coq Require Import ZArith.
From Proofs Require Import Contraction Logarithm Certificates.
Open Scope Z_scope.

Theorem a_rate_better_by_a_billionth_is_refused :
  check_round 0 (let (w, s, k, edges) := half_delta in Certificate w (s - s / 2 ^ 30) k edges) 0 1 = false.
Proof. vm_compute. reflexivity. Qed.

Theorem starting_at_delta_one_is_refused : check_round 1 half_delta 0 1 = false.
Proof. vm_compute. reflexivity. Qed.

Theorem a_smaller_slope_is_refused :
  precision half_delta * 45906 - 19929 < log2_of_power (rate half_delta) 45906.
Proof. vm_compute. reflexivity. Qed.
