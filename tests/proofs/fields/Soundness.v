(* The method is sound: what it concludes holds of every state that satisfies the instructions. *)
From Coq Require Import ZArith List Bool Lia FMapPositive.
From Proofs Require Import Program Algebra Method.
Import ListNotations.
Open Scope Z_scope.
Local Opaque fuel.

Lemma land_ones x k : 0 <= x < pow2 k -> Z.land x (pow2 k - 1) = x.
Proof.
  intros. unfold pow2 in *. replace (2 ^ _ - 1) with (Z.ones (Z.of_N k)) by (rewrite Z.ones_equiv; lia).
  rewrite Z.land_ones by lia. now apply Z.mod_small.
Qed.

Lemma lor_disjoint x y k : 0 <= x < pow2 k -> (pow2 k | y) -> Z.lor x y = x + y.
Proof.
  intros X [z ->]. assert (Z.land x (z * pow2 k) = 0).
  { rewrite <- (land_ones x k X), <- Z.land_assoc, (Z.land_comm (_ - 1)). unfold pow2.
    replace (2 ^ _ - 1) with (Z.ones (Z.of_N k)) by (rewrite Z.ones_equiv; lia).
    rewrite Z.land_ones, Z.mod_mul by lia. apply Z.land_0_r. }
  now rewrite Z.add_nocarry_lxor, Z.lxor_lor.
Qed.

Definition all_within (s : env) := Forall (fun g : poly * range => within (pval s (fst g)) (snd g)).

Section Soundness.
  Variables (s : env) (defs : var -> option expr) (preconditions : list (poly * range)).
  Hypothesis defs_hold : forall v e, defs v = Some e -> s v = eval s e.
  Hypothesis preconditions_hold : all_within s preconditions.

  Definition holds (kn : knowledge) := rules_hold s (rule_of kn) /\ ranges_hold s (range_of kn).

  Lemma known kn v i : holds kn -> range_of kn v = Some i -> within (s v) i.
  Proof. intros [_ B] E. specialize (B v). now rewrite E in B. Qed.

  Lemma add_rule_ok v k f kn : holds kn -> pow2 k * s v = pval s f -> holds (add_rule v k f kn).
  Proof.
    intros [R B] E. split; [|exact B]. intros w j g. unfold rule_of. cbn.
    destruct (Pos.eq_dec w v) as [->|]; [rewrite Map.gss; congruence | rewrite Map.gso by easy; apply R].
  Qed.

  Lemma narrow_ok v i kn : holds kn -> encloses i (s v) -> holds (narrow v i kn).
  Proof.
    intros [R B] E. destruct i as [i|]; [|easy]. split; [exact R|]. intros w. specialize (B w).
    unfold range_of at 1. cbn [narrow range_map].
    destruct (Pos.eq_dec w v) as [->|]; [rewrite Map.gss | now rewrite Map.gso].
    destruct (range_of kn v); [|easy]. cbn in *. unfold within in *. cbn. lia.
  Qed.

  Lemma pconst_eq c : pval s (pconst c) = c.
  Proof.
    unfold pconst. destruct (Z.eqb_spec c 0); [easy|]. cbn [pval]. rewrite scalar_eq. change (pow2 0) with 1. ring.
  Qed.

  Lemma padd_eq f g : pval s (padd f g) = pval s f + pval s g.
  Proof. unfold padd. rewrite muladd_eq, scalar_eq. change (pow2 0) with 1. ring. Qed.

  Lemma constant_ok i c x : constant i = Some c -> encloses i x -> x = c.
  Proof.
    destruct i as [[lo hi]|]; [|easy]. cbn. unfold within. cbn.
    destruct (Z.eqb_spec lo hi); [|easy]. intros [= <-]. lia.
  Qed.

  Lemma operand_eq kn v : holds kn -> pval s (operand kn v) = s v.
  Proof.
    intros [_ B]. unfold operand. destruct (constant _) eqn:E; [|apply pvar_eq].
    now rewrite pconst_eq, (constant_ok _ _ _ E (B v)).
  Qed.

  Lemma rest_eq kn h f : holds kn ->
    pval s (kept h) + pval s (rest kn h f) = Zpos (odd h) * pow2 (shift h) * pval s f.
  Proof. intros [R _]. unfold rest. rewrite reduce_eq, psub_eq, muladd_eq, scalar_eq by easy. cbn [pval]. ring. Qed.

  Lemma bound_ok kn h f : holds kn -> encloses (bound kn h f) (pval s f).
  Proof.
    intros H. pose proof (box_ok s _ (padd (kept h) (rest kn h f)) (proj2 H)) as B. unfold bound.
    destruct (box _ _) as [[lo hi]|]; [|exact I]. rewrite padd_eq, rest_eq in B by easy.
    assert (F : forall x y, Zpos (odd h) * pow2 (shift h) * x <= y -> x <= shr y (shift h) / Zpos (odd h)).
    { intros. rewrite shr_eq. repeat apply Z.div_le_lower_bound; try apply pow2_pos; lia. }
    unfold encloses, within, option_map in *. cbn [fst snd] in *.
    pose proof (F (- pval s f) (- lo)). pose proof (F (pval s f) hi). lia.
  Qed.

  Lemma congruent_ok kn p h f : holds kn -> congruent kn p h f = true -> (p | pval s f).
  Proof.
    intros H. unfold congruent. destruct (constant _) as [c|] eqn:C; [|easy].
    rewrite andb_true_iff, Z.eqb_eq, shl_eq. intros [G A]. eapply Z.gauss; [|exact G].
    rewrite <- (rest_eq kn), (constant_ok _ _ _ C (box_ok _ _ _ (proj2 H))) by easy.
    rewrite <- (pconst_eq c), <- padd_eq. induction (padd _ _) as [|t g IH]; [apply Z.divide_0_r|].
    apply andb_true_iff in A as [T A]. apply Z.divide_add_r; auto. do 2 apply Z.divide_mul_l.
    apply Z.eqb_eq in T. destruct (Z.eq_dec p 0) as [->|]; [rewrite Zmod_0_r in T; now exists 0 | now apply Z.mod_divide].
  Qed.

  Lemma is_ok v e : is defs v e = true -> s v = eval s e.
  Proof.
    unfold is. destruct (defs v) as [d|] eqn:E; [|easy]. rewrite (defs_hold _ _ E).
    destruct d, e; try easy; rewrite andb_true_iff, Pos.eqb_eq, N.eqb_eq; now intros [-> ->].
  Qed.

  Lemma divisible_ok kn v k : holds kn -> divisible defs kn v k = true -> (pow2 k | s v).
  Proof.
    intros H. rewrite <- (operand_eq kn v H). apply multiple_ok. intros w j f. unfold expansions.
    destruct (rule_of kn w) as [[[|] g]|] eqn:R; [intros [= <- <-]; now apply H | |].
    all: destruct (defs w) as [[| | | | | |a n|]|] eqn:E; try easy.
    all: destruct (is _ _ _) eqn:Q; [|easy]; intros [= <- <-].
    all: rewrite muladd_eq, scalar_eq, !operand_eq, (is_ok _ _ Q), (defs_hold _ _ E) by easy.
    all: change (pow2 0) with 1; cbn [eval]; pose proof (Z_div_mod_eq_full (s a) (pow2 n)); lia.
  Qed.

  Lemma below_ok kn v k : holds kn -> below kn v k = true -> 0 <= s v < pow2 k.
  Proof.
    intros H. unfold below. destruct (range_of kn v) as [[lo hi]|] eqn:E; [|easy].
    apply (known _ _ _ H) in E. unfold within in E. cbn in E. rewrite shl_eq. lia.
  Qed.

  Lemma define_ok v f kn : holds kn -> s v = pval s f -> holds (define v f kn).
  Proof.
    intros H E. pose proof (box_ok s _ f (proj2 H)) as B. rewrite <- E in B.
    apply narrow_ok; [apply add_rule_ok|]; try easy. change (pow2 0) with 1.
    destruct (constant _) eqn:C; [rewrite pconst_eq, (constant_ok _ _ _ C B)|]; lia.
  Qed.

  Lemma masked_ok kn a m f : holds kn -> masked kn a m = Some f -> Z.land (s a) (s m) = pval s f.
  Proof.
    intros H. unfold masked.
    destruct (constant (range_of kn a)) eqn:A, (constant (range_of kn m)) as [c|] eqn:M; try easy;
      rewrite (constant_ok _ _ _ M (proj2 H m)).
    - intros [= <-]. now rewrite pconst_eq, (constant_ok _ _ _ A (proj2 H a)).
    - destruct (Z.eqb_spec c 0) as [->|_]; [intros [= <-]; apply Z.land_0_r|].
      destruct (_ && _) eqn:E; [|easy]. intros [= <-]. apply andb_true_iff in E as [C E].
      apply Z.eqb_eq in C. rewrite C, pvar_eq, shl_eq, Z.mul_1_l. eauto using land_ones, below_ok.
  Qed.

  Lemma disjoint_ok kn a b : holds kn -> disjoint defs kn a b = true -> Z.lor (s a) (s b) = s a + s b.
  Proof.
    unfold disjoint. destruct (below _ _ _) eqn:E; [|easy]. eauto using lor_disjoint, below_ok, divisible_ok.
  Qed.

  Lemma quotient_ok kn a k : holds kn -> encloses (quotient kn a k) (s a / pow2 k).
  Proof.
    intros H. unfold quotient. destruct (range_of kn a) eqn:E; [|exact I]. apply (known _ _ _ H) in E.
    split; cbn [fst snd]; rewrite shr_eq; apply Z.div_le_mono; try apply pow2_pos; apply E.
  Qed.

  Lemma learn_ok v kn : holds kn -> holds (learn defs v kn).
  Proof.
    intros H. unfold learn. destruct (defs v) as [e|] eqn:E; [|easy]. apply defs_hold in E.
    destruct e as [c|a b|a b|a b|a b|a b|a k|a k]; cbn [eval] in E.
    1-4: apply define_ok; now rewrite ?pconst_eq, ?padd_eq, ?psub_eq, ?pmul_eq, ?operand_eq.
    - destruct (masked kn a b) eqn:A; [|destruct (masked kn b a) eqn:B; [rewrite Z.land_comm in E|easy]];
        apply define_ok; rewrite ?E; eauto using masked_ok.
    - destruct (_ || _) eqn:D; [|easy]. apply define_ok; [easy|]. rewrite padd_eq, !operand_eq, E by easy.
      apply orb_true_iff in D as [D|D]; [|rewrite Z.lor_comm, Z.add_comm]; eauto using disjoint_ok.
    - destruct (constant _) eqn:Q.
      + apply define_ok; [easy|]. rewrite psub_eq, operand_eq, pconst_eq, shl_eq by easy.
        rewrite <- (constant_ok _ _ _ Q (quotient_ok _ _ _ H)). pose proof (Z_div_mod_eq_full (s a) (pow2 k)). lia.
      + apply narrow_ok; [easy|]. pose proof (Z.mod_pos_bound (s a) _ (pow2_pos k)).
        split; cbn [fst snd]; rewrite ?shl_eq; lia.
    - destruct (constant _) eqn:Q.
      { apply define_ok; [easy|]. rewrite pconst_eq, E. exact (constant_ok _ _ _ Q (quotient_ok _ _ _ H)). }
      apply narrow_ok; [|rewrite E; now apply quotient_ok]. destruct (is _ _ _) eqn:R; [|easy].
      apply add_rule_ok; [easy|]. rewrite psub_eq, !operand_eq, (is_ok _ _ R), E by easy.
      cbn [eval]. pose proof (Z_div_mod_eq_full (s a) (pow2 k)). lia.
  Qed.

  Lemma perform_ok kn st : holds kn -> holds (perform defs preconditions kn st).
  Proof.
    intros H. destruct st as [v count|v i|v h|v u|v k]; cbn [perform].
    - revert v kn H. induction count; cbn [learn_from]; auto using learn_ok.
    - destruct (nth_error _ _) as [[f j]|] eqn:E; [|easy].
      apply nth_error_In, (proj1 (Forall_forall _ _) preconditions_hold) in E.
      pose proof (reduce_eq s _ (proj1 H) fuel (psub (pvar v) f) []) as R. destruct (reduce _ _ _ _); [|easy].
      rewrite psub_eq, pvar_eq in R. cbn [pval] in R. apply narrow_ok; [easy|].
      now replace (s v) with (pval s f) by lia.
    - apply narrow_ok; [easy|]. rewrite <- pvar_eq. now apply bound_ok.
    - destruct (defs v) as [[| | | | | | |a k]|] eqn:V; try easy. destruct (defs u) as [[| | | | | | |w j]|] eqn:U; try easy.
      destruct (_ && _) eqn:C; [|easy]. apply andb_true_iff in C as [L W]. apply N.leb_le in L. apply define_ok; [easy|].
      rewrite operand_eq, (defs_hold _ _ V), (defs_hold _ _ U) by easy. cbn [eval]. rewrite (is_ok _ _ W). cbn [eval].
      pose proof (pow2_pos (k - j)). pose proof (pow2_pos j). now rewrite Z.div_div, <- pow2_sub by (easy || lia).
    - destruct (range_of kn v) as [[lo hi]|] eqn:E; [|easy]. destruct (_ && _) eqn:C; [|easy].
      apply andb_true_iff in C as [C D]. apply (divisible_ok _ _ _ H) in D as [z D]. apply (known _ _ _ H) in E.
      apply narrow_ok; [easy|]. rewrite shl_eq in C. unfold encloses, within in *. cbn [fst snd] in *.
      assert (- pow2 k < z * pow2 k < pow2 k) as Z by lia. assert (z = 0) by (clear - Z; nia). lia.
  Qed.

  Lemma bounded_ok kn goals : holds kn -> forall hints, bounded kn goals hints = true -> all_within s goals.
  Proof.
    intros H. induction goals as [|[f i] goals IH]; [constructor|]. intros [|h hints]; [easy|]. cbn [bounded].
    pose proof (bound_ok kn h f H) as B. destruct (bound kn h f); [|easy]. rewrite !andb_true_iff.
    intros [L R]. constructor; [|exact (IH _ R)]. unfold encloses, within in *. cbn [fst snd]. lia.
  Qed.

  Theorem method_sound goals p f sc : forall kn, holds kn ->
    proves defs preconditions goals p f sc kn = true -> all_within s goals /\ (p | pval s f).
  Proof.
    induction sc as [hints h|steps next IH|v pivot up_to IH1 above IH2]; intros kn H; cbn [proves].
    - rewrite andb_true_iff. intros []. eauto using bounded_ok, congruent_ok.
    - apply IH. revert kn H. induction steps; cbn [fold_left]; auto using perform_ok.
    - destruct (range_of kn v) as [[lo hi]|] eqn:E; [|easy]. apply (known _ _ _ H) in E.
      rewrite andb_true_iff. intros [A B].
      destruct (Z.le_gt_cases (s v) pivot); [revert A; apply IH1 | revert B; apply IH2];
        (apply narrow_ok; [easy|]); unfold encloses, within in *; cbn [fst snd] in *; lia.
  Qed.
End Soundness.
