(* The binary GCD ends within 2 bits - 1 steps although it compares approximations, and so it inverts.

   The argument follows appendix A of Pornin's paper. A round of N steps takes N bits off len a + len b. While
   its comparisons are right, each step takes one. A wrong one needs a and b to be close, and leaves one of them
   within the approximations' error of 0. That gains all N bits at once, and later steps cannot lose them. *)
From Coq Require Import ZArith Znumtheory List Lia.
From Proofs Require Import Transition BinaryGcd Cofactors.
Import ListNotations.
Open Scope Z_scope.

(* ctf_bingcd_start: the low N bits, under the N + 2 bits from position `dropped`. *)
Definition dropped (N : nat) (v : Z * Z) : nat := Nat.max N (Z.to_nat (Z.log2 (Z.max (fst v) (snd v))) - (N + 1)).
Definition shorten (N e : nat) (x : Z) : Z := x / two e * two N + x mod two N.
Definition approximate (N : nat) (v : Z * Z) : Z * Z := (shorten N (dropped N v) (fst v), shorten N (dropped N v) (snd v)).

Lemma approximate_low_bits N v : same_low_bits N (approximate N v) v.
Proof.
  split; cbn [approximate fst snd]; unfold shorten; rewrite <- Z.add_sub_assoc;
    (apply Z.divide_add_r; [apply Z.divide_factor_r | apply mod_divides]).
Qed.

(* The true pair, as the approximations steer it. *)
Fixpoint steered (n : nat) (near v : Z * Z) : Z * Z :=
  match n with O => v | S n => steered n (step (less near) near) (step (less near) v) end.

Lemma steered_leads n : forall near v,
  Z.odd (snd v) = true -> same_low_bits n near v -> leads n (factors n near) v (steered n near v).
Proof.
  induction n as [|n IH]; intros near v Hb Hlow; cbn [factors steered]; [now apply leads_refl|].
  destruct (step_low_bits _ (less near) _ _ Hlow) as [-> Hnext]. pose proof (step_leads (less near) v Hb) as Hstep.
  exact (leads_trans _ _ _ _ _ _ _ Hstep (IH _ _ (proj1 (proj2 Hstep)) Hnext)).
Qed.

Definition absolute (v : Z * Z) : Z * Z := (Z.abs (fst v), Z.abs (snd v)).

Lemma round_is_steered N v : Z.odd (snd v) = true ->
  snd (round N (approximate N) v) = absolute (steered N (approximate N v) v).
Proof.
  intros Hb. unfold round. rewrite (proj1 (steered_leads N _ _ Hb (approximate_low_bits N v))).
  cbn [scale fst snd]. pose proof (two_pos N). now rewrite !(Z.mul_comm (two N)), !Z.div_mul by lia.
Qed.

(* a = 0, or len a + len b <= total. *)
Definition fits (total : nat) (v : Z * Z) : Prop :=
  fst v = 0 \/ exists i j, Z.abs (fst v) < two i /\ Z.abs (snd v) < two j /\ (i + j <= total)%nat.

Section Round.
(* unit * near is within `error` of the true pair. The smaller number began the round below `small`. *)
Variables (unit error small : Z).
Hypothesis unit_is_positive : 0 < unit.

Definition close (near v : Z * Z) : Prop :=
  0 <= fst near /\ 0 <= snd near /\ Z.abs (fst v - unit * fst near) < error /\ Z.abs (snd v - unit * snd near) < error.

(* No comparison has been wrong, and if the smaller number is tiny, none of the next n can be. *)
Definition faithful (n : nat) (v : Z * Z) : Prop :=
  let (a, b) := v in
  0 <= a /\ 0 < b /\ Z.min a b < small /\ (error <= small \/ 2 * (two n * error) < Z.max a b + error).

Definition collapsed (v : Z * Z) : Prop :=
  let (a, b) := v in error <= small /\ (a < error /\ b < 4 * small \/ b < error /\ a < 4 * small).

Lemma step_close n near v : Z.odd (snd v) = true -> same_low_bits (S n) near v -> close near v ->
  close (step (less near) near) (step (less near) v) /\
  if less near then fst v - snd v < 2 * error else snd v - fst v < 2 * error.
Proof.
  destruct near as [A B], v as [a b]. unfold close, less, step, same_low_bits. cbn [fst snd two].
  intros Hb [[i Hi] [j Hj]] (HA & HB & Ea & Eb).
  assert (Z.odd A = Z.odd a) as PA by (replace A with (a + 2 * (i * two n)) by lia; apply Z.odd_add_mul_2).
  assert (Z.odd B = true) as PB by (replace B with (b + 2 * (j * two n)) by lia; now rewrite Z.odd_add_mul_2).
  clear Hi Hj. rewrite PA. split; [|destruct (Z.ltb_spec A B); nia].
  apply Z.odd_spec in Hb as [b' ->], PB as [B' ->].
  destruct (Z.odd a) eqn:Ha; [destruct (Z.ltb_spec A (2 * B' + 1))|]; cbn [fst snd].
  1, 2: apply Z.odd_spec in Ha as [a' ->], PA as [A' ->].
  3: rewrite <- Z.negb_even, Bool.negb_false_iff in Ha, PA; apply Z.even_spec in Ha as [a' ->], PA as [A' ->].
  - replace ((2 * B' + 1 - (2 * A' + 1)) / 2) with (B' - A') by halves. halves.
  - replace ((2 * A' + 1 - (2 * B' + 1)) / 2) with (A' - B') by halves. halves.
  - replace (2 * A' / 2) with A' by halves. halves.
Qed.

Lemma close_above near v : close near v -> - error < fst v /\ - error < snd v.
Proof. unfold close. nia. Qed.

Lemma shorter i x : 0 < x < two i -> exists k, i = S k.
Proof. destruct i; cbn [two]; [lia | eauto]. Qed.

Lemma right_step_fits total swap a b : 0 <= a -> 0 < b -> 0 <= fst (step swap (a, b)) -> Z.odd b = true ->
  fits (S total) (a, b) -> fits total (step swap (a, b)).
Proof.
  intros Ha Hb Hright Hodd. destruct (Z.eq_dec a 0) as [->|]; [now left|].
  intros [|(i & j & Hi & Hj & L)]; [easy|]. right. cbn [fst snd] in *.
  destruct (shorter i a) as [i' ->]; [lia|]. destruct (shorter j b) as [j' ->]; [lia|]. unfold step in *.
  destruct (Z.odd a); [destruct swap|]; [exists j', (S i') | exists i', (S j') ..]; cbn [fst snd two] in *; halves.
Qed.

Lemma round_progress total n : forall near v,
  Z.odd (snd v) = true -> same_low_bits n near v -> close near v ->
  faithful n v /\ fits (n + total) v \/ collapsed v ->
  let last := steered n near v in
  fits total last \/ collapsed last /\ - error < fst last /\ - error < snd last.
Proof.
  induction n as [|n IH]; intros near v Hb Hlow C H; cbn [steered].
  { apply close_above in C. destruct H as [[]|]; auto. }
  destruct (step_close _ _ _ Hb Hlow C) as [C' Hless].
  apply IH; [now apply step_leads | now apply step_low_bits | exact C' |]. clear IH Hlow.
  assert (0 < error) by (unfold close in C; lia).
  apply close_above in C, C'. destruct v as [a b]. cbn [fst snd] in *. destruct H as [[F Hfits] | H].
  - pose proof (two_pos n). assert (error <= two n * error) by nia. unfold faithful in F. cbn [two] in F.
    destruct (Z_le_gt_dec 0 (fst (step (less near) (a, b)))) as [R|R].
    + left. split; [|apply right_step_fits; tauto]. clear Hfits C'. unfold step in *.
      destruct (Z.odd a) eqn:Ha; [destruct (less near)|]; cbn [faithful fst] in *; parity; halves.
    + right. clear Hfits. unfold step in *.
      destruct (Z.odd a) eqn:Ha; [destruct (less near)|]; cbn [collapsed fst snd] in *; parity; halves.
  - right. unfold step in *. destruct (Z.odd a); [destruct (less near)|]; cbn [collapsed fst snd] in *; halves.
Qed.
End Round.

Lemma shorten_close N e x : (N <= e)%nat -> 0 <= x ->
  0 <= shorten N e x /\ Z.abs (x - two (e - N) * shorten N e x) < two e /\ (e = N -> shorten N e x = x).
Proof.
  intros L Hx. unfold shorten. pose proof (two_pos N) as PN. pose proof (two_pos e) as Pe. pose proof (two_pos (e - N)).
  assert (E : two e = two (e - N) * two N) by (rewrite <- two_add; f_equal; lia).
  pose proof (Z.mod_pos_bound x _ PN). pose proof (Z.mod_pos_bound x _ Pe). pose proof (Z.div_pos x _ Hx Pe).
  pose proof (Z_div_mod_eq_full x (two e)) as D. split; [nia|]. split; [|intros ->; lia].
  assert (0 <= two (e - N) * (x mod two N) < two e) by nia. revert D. generalize (x / two e). intros q D.
  apply (f_equal (Z.mul q)) in E. lia.
Qed.

Lemma two_lt i j : two i < two j -> (i < j)%nat.
Proof. pose proof (two_le j i). lia. Qed.

Lemma zero_stays n : forall near b, fst (steered n near (0, b)) = 0.
Proof. induction n; intros; [easy | apply IHn]. Qed.

Theorem a_round_takes_off_its_bits N total v : 0 <= fst v -> 0 <= snd v -> Z.odd (snd v) = true ->
  fits (N + total) v -> fits total (steered N (approximate N v) v).
Proof.
  destruct v as [a b]. cbn [fst snd]. intros Ha Hb Hodd F. assert (0 < b) by (destruct b; easy).
  pose proof F as [Z|(i & j & Hi & Hj & L)]; cbn [fst snd] in *; [subst; left; apply zero_stays|].
  set (e := dropped N (a, b)). set (l := Nat.min i j). assert (Le : (N <= e)%nat) by apply Nat.le_max_l.
  assert (Hl : Z.min a b < two l) by (unfold l; destruct (Nat.min_dec i j) as [-> | ->]; lia).
  destruct (shorten_close N e a Le Ha) as (? & ? & Xa), (shorten_close N e b Le Hb) as (? & ? & Xb).
  pose proof (steered_leads N _ (a, b) Hodd (approximate_low_bits N _)) as (_ & Hlast & _).
  pose proof (two_pos l). destruct (Nat.eq_dec e N) as [Exact|].
  - destruct (round_progress 1 1 (two l) Z.lt_0_1 total N _ (a, b) Hodd (approximate_low_bits N _)) as [|C]; [| |easy|].
    + unfold close, approximate. fold e. cbn [fst snd]. rewrite Xa, Xb; lia.
    + left. split; [cbn [faithful]; lia | easy].
    + left. destruct (steered _ _ _). cbn [collapsed fst snd] in *. parity. halves.
  - assert (Big : two (S (N + e)) <= Z.max a b).
    { rewrite two_pow. apply Z.log2_le_pow2; [lia|]. unfold e, dropped in *. cbn [fst snd] in *. lia. }
    assert (Long : (S (N + e) < i \/ S (N + e) < j)%nat).
    { destruct (Z.max_dec a b) as [M|M]; rewrite M in Big; [left | right]; apply two_lt; lia. }
    cbn [two] in Big. rewrite two_add in Big. pose proof (two_pos e).
    destruct (round_progress (two (e - N)) (two e) (two l) (two_pos _) total N _ (a, b) Hodd (approximate_low_bits N _)) as [|C]; [easy| |easy|].
    + left. split; [cbn [faithful]; lia | easy].
    + right. clear - C L Long Le. destruct (steered _ _ _). cbn [collapsed fst snd] in *.
      destruct C as ((? & [|]) & ?); [exists e, (S (S l)) | exists (S (S l)), e]; cbn [two]; lia.
Qed.

Lemma rounds_step N count v :
  snd (rounds N (approximate N) (S count) v) = snd (rounds N (approximate N) count (snd (round N (approximate N) v))).
Proof. cbn [rounds]. destruct (round _ _ _) as [s u]. cbn [snd]. now destruct (rounds _ _ _ _). Qed.

Lemma fits_more a b v : (a <= b)%nat -> fits a v -> fits b v.
Proof. intros L [|(i & j & ?)]; [now left | right; exists i, j; lia]. Qed.

Lemma fits_one v : Z.odd (snd v) = true -> fits 1 v -> fst v = 0.
Proof. intros Hodd [|([|i] & [|j] & ? & ? & ?)]; cbn [two] in *; parity; halves. Qed.

Lemma fits_absolute total v : fits total v -> fits total (absolute v).
Proof. intros [Z|]; [left | right]; cbn [absolute fst snd]; [now rewrite Z | now rewrite !Z.abs_involutive]. Qed.

Lemma rounds_end N count : forall v, 0 <= fst v -> 0 <= snd v -> Z.odd (snd v) = true ->
  fits (count * N + 1) v -> fst (snd (rounds N (approximate N) count v)) = 0.
Proof.
  induction count as [|count IH]; intros v Ha Hb Hodd F.
  - now apply fits_one.
  - rewrite rounds_step. apply IH; [| |now apply round_leads; [apply approximate_low_bits|]|];
      rewrite round_is_steered by easy; try apply Z.abs_nonneg.
    apply fits_absolute, a_round_takes_off_its_bits; auto. revert F. apply fits_more. lia.
Qed.

Definition bingcd_steps (bits : Z) : Z := 2 * bits - 1.

Theorem binary_gcd_terminates N count bits m x :
  Z.odd m = true -> 0 <= m < two bits -> 0 <= x < two bits -> bingcd_steps (Z.of_nat bits) <= Z.of_nat (count * N) ->
  fst (snd (rounds N (approximate N) count (x, m))) = 0.
Proof.
  unfold bingcd_steps. intros. apply rounds_end; try easy. right. exists bits, bits. cbn [fst snd]. lia.
Qed.

Lemma rounds_bounded N near count : forall v, bounded (two (count * N)) (fst (rounds N near count v)).
Proof.
  induction count as [|count IH]; intros v; cbn [rounds Nat.mul round]; [cbv; now split|].
  set (u := (Z.abs _, _)). specialize (IH u). destruct (rounds _ _ _ u). rewrite two_add, Z.mul_comm.
  apply bounded_compose; [exact IH|]. rewrite <- (Z.mul_1_l (two N)) at 1.
  apply bounded_compose; [|apply factors_bounded]. unfold signs, sign. do 2 destruct (_ <? 0); cbv; now split.
Qed.

Lemma rounds_add N i j : forall v,
  snd (rounds N (approximate N) (i + j) v) = snd (rounds N (approximate N) j (snd (rounds N (approximate N) i v))).
Proof. induction i; intros; [easy|]. cbn [Nat.add]. now rewrite !rounds_step. Qed.

(* ctf_bingcd_run. The cofactors, here (e, d), take one or two rounds at a time, with the divisor 2^(2N). *)
Fixpoint run (N : nat) (m inverse : Z) (groups : list nat) (v ed : Z * Z) : (Z * Z) * (Z * Z) :=
  match groups with
  | [] => (v, ed)
  | count :: rest =>
      let r := rounds N (approximate N) count v in
      run N m inverse rest (snd r) (cofactors (2 * N) m inverse (times (two (2 * N - count * N)) (fst r)) ed)
  end.

Lemma run_keeps N m x numerator inverse groups : Z.odd m = true -> (two (2 * N) | m * inverse - 1) ->
  Forall (fun count => count <= 2)%nat groups -> forall v ed, Z.odd (snd v) = true -> invariant m x numerator ed v ->
  let last := run N m inverse groups v ed in
  fst last = snd (rounds N (approximate N) (list_sum groups) v) /\ invariant m x numerator (snd last) (fst last).
Proof.
  intros Hm Hinverse. induction 1 as [|count rest L _ IH]; intros v ed Hodd I; [easy|].
  change (list_sum (count :: rest)) with (count + list_sum rest)%nat. rewrite rounds_add.
  destruct (rounds_keep_the_invariant N _ (approximate_low_bits N) count v Hodd) as (E & Hnext & _).
  assert (W : two (2 * N) = two (2 * N - count * N) * two (count * N)) by (rewrite <- two_add; f_equal; nia).
  apply IH; [easy|]. apply (update_keeps_the_invariant _ _ _ Hm _ _ _ _ v); [easy | | | easy]; rewrite W.
  - rewrite <- (Z.abs_eq (two (_ - _))) at 1 by apply Z.lt_le_incl, two_pos. apply bounded_times, rounds_bounded.
  - now rewrite apply_times, E, scale_scale.
Qed.

Theorem binary_gcd_inverts N groups bits m inverse x numerator :
  Z.odd m = true -> (two (2 * N) | m * inverse - 1) -> 0 <= numerator < m -> m < two bits -> 0 <= x < two bits ->
  Forall (fun count => count <= 2)%nat groups -> bingcd_steps (Z.of_nat bits) <= Z.of_nat (list_sum groups * N) ->
  let '((g, f), (_, d)) := run N m inverse groups (x, m) (numerator, 0) in answers m x numerator (finish m f g d).
Proof.
  intros Hm Hinverse Hn Bm Bx L Enough.
  destruct (run_keeps N m x numerator inverse groups Hm Hinverse L (x, m) (numerator, 0) Hm) as [E I].
  { pose proof (invariant_at_the_start m x numerator Hn). unfold invariant, tracks in *. tauto. }
  destruct (rounds_keep_the_invariant N _ (approximate_low_bits N) (list_sum groups) (x, m) Hm) as (_ & _ & G).
  pose proof (binary_gcd_terminates N (list_sum groups) bits m x Hm ltac:(lia) Bx Enough) as Z.
  rewrite <- E in *. destruct (run _ _ _ _ _ _) as [[g f] [e d]].
  apply (finish_is_right _ _ _ _ _ _ e); [unfold invariant, tracks in *; tauto | exact G | now left].
Qed.
