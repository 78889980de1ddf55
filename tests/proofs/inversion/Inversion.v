(* Whole inversions by divsteps, on limbs, for any odd modulus, limb width and number of limbs. *)
From Coq Require Import ZArith Znumtheory List Bool Lia.
From Proofs Require Import Transition Divstep Termination Cofactors Limbs.
Import ListNotations.
Open Scope Z_scope.

Record numbers := Numbers { fs : list Z; gs : list Z; ds : list Z; es : list Z }.

Section Inversion.
Variables (w n : nat) (ms : list Z) (inverse x numerator : Z).
Let m := value w ms.
Hypothesis m_is_normal : normal w n ms.
Hypothesis m_is_odd : Z.odd m = true.
Hypothesis inverse_is_right : (two w | m * inverse - 1).

(* ctf_gcd_update_fg and ctf_gcd_update_de; in AVX2, the four lanes of one update. *)
Definition update (t : matrix) (s : numbers) : numbers :=
  Numbers (row w (m00 t) (m01 t) 0 (fs s) (gs s) ms) (row w (m10 t) (m11 t) 0 (fs s) (gs s) ms)
          (cofactor_row w inverse (m00 t) (m01 t) (ds s) (es s) ms)
          (cofactor_row w inverse (m10 t) (m11 t) (ds s) (es s) ms).

Definition holds (s : numbers) (fg : Z * Z) : Prop :=
  (normal w n (fs s) /\ normal w n (gs s) /\ normal w n (ds s) /\ normal w n (es s)) /\
  (value w (fs s), value w (gs s)) = fg /\ invariant m x numerator (value w (ds s), value w (es s)) fg.

Theorem update_keeps_limbs_right t s fg fg' :
  bounded (two w) t -> apply t fg = scale (two w) fg' -> holds s fg -> holds (update t s) fg'.
Proof.
  intros B E ((F & G & D & Es) & V & I). unfold holds, update. cbn [fs gs ds es].
  destruct (row_is_exact w n (m00 t) (m01 t) 0 _ _ _ F G m_is_normal) as [? ->].
  destruct (row_is_exact w n (m10 t) (m11 t) 0 _ _ _ F G m_is_normal) as [? ->].
  destruct (cofactor_row_is_exact w n inverse (m00 t) (m01 t) _ _ _ D Es m_is_normal) as [? ->].
  destruct (cofactor_row_is_exact w n inverse (m10 t) (m11 t) _ _ _ D Es m_is_normal) as [? ->].
  split; [easy|]. split; [|exact (update_keeps_the_invariant _ _ _ m_is_odd _ _ _ _ _ _ inverse_is_right B E I)].
  subst fg. injection E as -> ->. pose proof (two_pos w). destruct fg'.
  now rewrite !Z.add_0_r, !(Z.mul_comm (two w)), !Z.div_mul by lia.
Qed.

(* What the code's words need in order not to overflow, if the limbs have room for m and x. *)
Theorem last_limbs_are_small s fg :
  let room := two w * two (n * w) in
  holds s fg -> m <= room -> Z.abs (fst fg) < room -> Z.abs (snd fg) < room ->
  Forall (fun xs => - two w <= last xs 0 < two w) [fs s; gs s] /\
  Forall (fun xs => -2 * two w <= last xs 0 < two w) [ds s; es s].
Proof.
  intros room ((F & G & D & E) & <- & Rd & Re & _). unfold room. cbn [fst snd] in *.
  split; repeat (apply Forall_cons; [apply (last_limb_within w n); [easy | lia]|]); constructor.
Qed.

(* Each jump makes `count` divsteps on the lowest limbs alone. Returns 2 delta and the numbers. *)
Definition jump_matrix (count : nat) (d0 : Z) (s : numbers) : matrix :=
  times (two (w - count)) (jump count (State d0 (hd 0 (fs s)) (hd 0 (gs s)))).

Fixpoint jumps (counts : list nat) (d0 : Z) (s : numbers) : Z * numbers :=
  match counts with
  | [] => (d0, s)
  | count :: rest =>
      jumps rest (d (steps count (State d0 (hd 0 (fs s)) (hd 0 (gs s))))) (update (jump_matrix count d0 s) s)
  end.

Lemma one_jump count s whole : (count <= w)%nat -> Z.odd (f whole) = true -> holds s (fg whole) ->
  let t := jump_matrix count (d whole) s in
  bounded (two w) t /\ apply t (fg whole) = scale (two w) (fg (steps count whole)) /\
  d (steps count (State (d whole) (hd 0 (fs s)) (hd 0 (gs s)))) = d (steps count whole).
Proof.
  intros L Hodd (_ & V & _). injection V as Vf Vg. unfold jump_matrix.
  assert (W : two w = two (w - count) * two count) by (rewrite <- two_add; f_equal; lia).
  destruct (jump_needs_low_bits_only count (State (d whole) (hd 0 (fs s)) (hd 0 (gs s))) whole) as [-> ->].
  { split; [easy|]. cbn [f g]. rewrite <- Vf, <- Vg.
    split; (apply (Z.divide_trans _ (two w)); [now exists (two (w - count)) | apply first_limb]). }
  cbv zeta. rewrite apply_times, jump_equals_steps, scale_scale, W by easy. split; [|easy].
  rewrite <- (Z.abs_eq (two (w - count))) at 1 by apply Z.lt_le_incl, two_pos. apply bounded_times, jump_bounded.
Qed.

Theorem jumps_equal_divsteps counts : forall s whole,
  Forall (fun count => count <= w)%nat counts -> Z.odd (f whole) = true -> holds s (fg whole) ->
  let last := steps (list_sum counts) whole in
  fst (jumps counts (d whole) s) = d last /\ holds (snd (jumps counts (d whole) s)) (fg last).
Proof.
  induction counts as [|count rest IH]; intros s whole L Hodd H; [easy|]. inversion_clear L as [|? ? L0 L1].
  destruct (one_jump _ _ _ L0 Hodd H) as (B & E & D). cbn [jumps]. rewrite D.
  change (list_sum (count :: rest)) with (count + list_sum rest)%nat. rewrite steps_add.
  apply IH; eauto using f_stays_odd, update_keeps_limbs_right.
Qed.

Definition result (s : numbers) : option Z := finish m (value w (fs s)) (value w (gs s)) (value w (ds s)).

(* The state of ctf_gcd_start. *)
Definition starts (s : numbers) : Prop :=
  normal w n (fs s) /\ normal w n (gs s) /\ normal w n (ds s) /\ normal w n (es s) /\ 0 <= numerator < m /\
  map (value w) [fs s; gs s; ds s; es s] = [m; x; 0; numerator].

Lemma start_holds s : starts s -> holds s (m, x).
Proof.
  intros (? & ? & ? & ? & ? & V). unfold holds. injection V as -> -> -> ->. auto 6 using invariant_at_the_start.
Qed.

Lemma result_is_right s fg : holds s fg -> Z.gcd (fst fg) (snd fg) = Z.gcd m x ->
  snd fg = 0 \/ result s <> None -> answers m x numerator (result s).
Proof. intros (_ & <- & I). exact (finish_is_right _ _ _ _ _ _ _ I). Qed.

(* However few steps were made, an answer is right; and so is its absence, if g = 0. The variable-time code
   stops early on this account. *)
Theorem stopping_early_is_safe counts d0 s :
  starts s -> Forall (fun count => count <= w)%nat counts ->
  let last := snd (jumps counts d0 s) in
  value w (gs last) = 0 \/ result last <> None -> answers m x numerator (result last).
Proof.
  intros S L last Hdone.
  destruct (jumps_equal_divsteps counts s (State d0 m x) L m_is_odd (start_holds _ S)) as [_ H].
  apply (result_is_right _ _ H); [now apply gcd_is_invariant|]. destruct H as (_ & <- & _). exact Hdone.
Qed.

Definition enough (d0 bits : Z) (total : nat) : Prop :=
  0 <= bits /\ m <= 2 ^ bits /\ 0 <= x <= 2 ^ bits /\
  (d0 = 1 /\ half_delta_steps bits <= Z.of_nat total \/ d0 = 2 /\ plain_steps bits <= Z.of_nat total).

Lemma g_ends_as_zero d0 bits total : 0 <= m -> enough d0 bits total -> g (steps total (State d0 m x)) = 0.
Proof.
  intros ? (? & ? & ? & [[-> ?] | [-> ?]]);
    [apply (half_delta_steps_suffice _ _ bits) | apply (plain_steps_suffice _ _ bits)]; auto.
Qed.

(* The portable methods "half-delta" and "jump". *)
Theorem inversion_is_right counts d0 bits s :
  starts s -> Forall (fun count => count <= w)%nat counts -> enough d0 bits (list_sum counts) ->
  answers m x numerator (result (snd (jumps counts d0 s))).
Proof.
  intros S L E. apply stopping_early_is_safe; [easy ..|]. left.
  destruct (jumps_equal_divsteps counts s (State d0 m x) L m_is_odd (start_holds _ S)) as (_ & _ & V & _).
  injection V as _ ->. apply (g_ends_as_zero _ bits); [unfold starts in S; lia | easy].
Qed.

(* The AVX2 code multiplies its last matrix by 2 - (f mod 4), for the f that it leads to, and then asks for f = 1. *)
Definition tuned_result (count : nat) (d0 : Z) (s : numbers) : option Z :=
  let t := jump_matrix count d0 s in
  let last := update (times (2 - value w (fs (update t s)) mod 4) t) s in
  if (value w (fs last) =? 1) && (value w (gs last) =? 0) then Some (value w (ds last) mod m) else None.

Theorem tuned_inversion_is_right counts count bits s :
  starts s -> Forall (fun count => count <= w)%nat counts -> (count <= w)%nat ->
  let r := tuned_result count (fst (jumps counts 1 s)) (snd (jumps counts 1 s)) in
  enough 1 bits (list_sum counts + count) \/ r <> None -> answers m x numerator r.
Proof.
  intros S L Lc. destruct (jumps_equal_divsteps counts s (State 1 m x) L m_is_odd (start_holds _ S)) as [D H].
  cbn [d] in D, H. rewrite D. destruct (one_jump _ _ _ Lc (f_stays_odd _ (State 1 m x) m_is_odd) H) as (B & E & _).
  rewrite <- steps_add in E. unfold tuned_result. set (t := jump_matrix _ _ _) in *. set (before := snd (jumps _ _ _)) in *.
  pose proof (f_stays_odd (list_sum counts + count) (State 1 m x) m_is_odd) as Hodd.
  pose proof (gcd_is_invariant (list_sum counts + count) (State 1 m x) m_is_odd) as G.
  pose proof (g_ends_as_zero 1 bits (list_sum counts + count)) as Z0.
  destruct (steps (_ + count) _) as [d1 f1 g1]. cbn [f g] in *.
  destruct (update_keeps_limbs_right _ _ _ _ B E H) as (_ & V & _). apply (f_equal fst) in V. cbn [fst fg f] in V. rewrite V.
  assert (U : (2 - f1 mod 4 = 1 \/ 2 - f1 mod 4 = -1) /\ (2 - f1 mod 4) * f1 <> -1).
  { clear - Hodd. parity. assert (f1 mod 4 = 1 \/ f1 mod 4 = 3) as [E|E] by halves; rewrite E; halves. }
  set (sign := 2 - f1 mod 4) in *. clearbody sign. destruct U as [U U'].
  assert (H' : holds (update (times sign t) before) (sign * f1, sign * g1)).
  { eapply update_keeps_limbs_right; [| |exact H].
    - replace (two w) with (Z.abs sign * two w) by lia. now apply bounded_times.
    - rewrite apply_times, E. cbv [scale fg]. cbn [fst snd f g]. f_equal; ring. }
  set (last := update (times sign t) before) in *. clearbody last. pose proof (result_is_right _ _ H') as R.
  destruct H' as (_ & V' & _). injection V' as Vf Vg. cbv zeta.
  replace (if _ && _ then _ else _) with (result last).
  - intros Hdone. apply R; cbn [fst snd].
    + rewrite Z.gcd_mul_mono_l, G. lia.
    + destruct Hdone; [left; rewrite Z0; [ring | unfold starts in S; lia | easy] | now right].
  - unfold result, finish. rewrite Vf. destruct (Z.eqb_spec (sign * f1) 1) as [->|]; [now rewrite Z.mul_1_l|].
    destruct (Z.eqb_spec (Z.abs (sign * f1)) 1); [lia | easy].
Qed.

(* The method "divstep" makes single steps on whole numbers. It moves d, and halves e as an update with w = 1 does. *)
Fixpoint single_steps (count : nat) (s : state) (de : Z * Z) : Z * Z :=
  match count with
  | O => de
  | S count =>
      let moved := if Z.odd (g s) && (0 <? d s) then snd de else fst de in
      single_steps count (step s) (moved, snd (cofactors 1 m 1 (step_matrix s) de))
  end.

Lemma single_steps_keep count : forall s de, Z.odd (f s) = true -> invariant m x numerator de (fg s) ->
  invariant m x numerator (single_steps count s de) (fg (steps count s)).
Proof.
  induction count as [|count IH]; intros s de Hodd I; [easy|]. apply IH; [now apply step_odd|].
  destruct (update_keeps_the_invariant m x numerator m_is_odd 1 1 (step_matrix s) de (fg s) (fg (step s))) as (_ & R & _ & T);
    [exists (m / 2); cbn [two]; clear - m_is_odd; parity; halves | | now apply step_exact | easy |].
  { unfold step_matrix. destruct (Z.odd (g s)), (0 <? d s); cbv; now split. }
  destruct I as (Rd & Re & Td & Te). split; [now destruct (_ && _)|]. split; [exact R|]. split; [|exact T].
  unfold step. now destruct (Z.odd (g s)), (0 <? d s).
Qed.

Theorem single_steps_invert count bits : 0 <= numerator < m -> enough 2 bits count ->
  let last := steps count (State 2 m x) in
  answers m x numerator (finish m (f last) (g last) (fst (single_steps count (State 2 m x) (0, numerator)))).
Proof.
  intros Hn E last. pose proof (single_steps_keep count (State 2 m x) _ m_is_odd (invariant_at_the_start _ _ _ Hn)) as I.
  destruct (single_steps _ _ _). apply (finish_is_right _ _ _ _ _ _ _ I); [now apply gcd_is_invariant|].
  left. apply (g_ends_as_zero _ bits); [lia | easy].
Qed.
End Inversion.
