(* Polynomials over registers: arithmetic, rewriting, and bounds by intervals.
   Terms are kept sorted so that like ones meet, but no lemma depends on that. *)
From Coq Require Import ZArith List Lia.
From Proofs Require Import Program.
Import ListNotations.
Open Scope Z_scope.

Lemma pow2_pos k : 0 < pow2 k.
Proof. apply Z.pow_pos_nonneg; lia. Qed.

Lemma pow2_add j k : pow2 (j + k) = pow2 j * pow2 k.
Proof. unfold pow2. rewrite N2Z.inj_add. apply Z.pow_add_r; lia. Qed.

Lemma pow2_sub j k : (k <= j)%N -> pow2 j = pow2 (j - k) * pow2 k.
Proof. intros. rewrite <- pow2_add. f_equal. lia. Qed.

Definition shl (x : Z) (k : N) := Z.shiftl x (Z.of_N k).
Definition shr (x : Z) (k : N) := Z.shiftr x (Z.of_N k).

Lemma shl_eq x k : shl x k = x * pow2 k.
Proof. apply Z.shiftl_mul_pow2. lia. Qed.

Lemma shr_eq x k : shr x k = x / pow2 k.
Proof. apply Z.shiftr_div_pow2. lia. Qed.

(** Coefficients are m * 2^e: most are huge powers of two, which cost nothing in this form. *)

Definition coeff := (Z * N)%type.
Definition cval (c : coeff) := fst c * pow2 (snd c).

Fixpoint strip (sign : positive -> Z) (m : positive) (e : N) : coeff :=
  match m with xO m => strip sign m (N.succ e) | _ => (sign m, e) end.

Definition dyadic (m : Z) (e : N) : coeff :=
  match m with Z0 => (0, e) | Zpos m => strip Zpos m e | Zneg m => strip Zneg m e end.

Lemma dyadic_eq m e : cval (dyadic m e) = m * pow2 e.
Proof.
  assert (H : forall sign, (forall n, sign (xO n) = 2 * sign n) ->
              forall n j, cval (strip sign n j) = sign n * pow2 j).
  { intros sign double. induction n; intros; try reflexivity.
    cbn [strip]. rewrite IHn, double, <- N.add_1_r, pow2_add. change (pow2 1) with 2. ring. }
  destruct m; [reflexivity | apply H | apply H]; reflexivity.
Qed.

Definition cadd (c d : coeff) : coeff :=
  let e := N.min (snd c) (snd d) in dyadic (shl (fst c) (snd c - e) + shl (fst d) (snd d - e)) e.

Lemma cadd_eq c d : cval (cadd c d) = cval c + cval d.
Proof.
  unfold cadd. rewrite dyadic_eq, !shl_eq. unfold cval. set (e := N.min _ _).
  rewrite (pow2_sub (snd c) e), (pow2_sub (snd d) e) by lia. ring.
Qed.

(** Polynomials. *)

Definition monomial := list var.
Definition term := (coeff * monomial)%type.
Definition poly := list term.

Fixpoint order (m n : monomial) : comparison :=
  match m, n with
  | [], [] => Eq
  | [], _ => Lt
  | _, [] => Gt
  | x :: m, y :: n => match Pos.compare x y with Eq => order m n | c => c end
  end.

Lemma order_eq m : forall n, order m n = Eq -> m = n.
Proof.
  induction m; destruct n as [|y n]; cbn; try easy.
  destruct (Pos.compare_spec a y); try easy. intros. f_equal; auto.
Qed.

Fixpoint factor (x : var) (m : monomial) : monomial :=
  match m with
  | y :: rest => if Pos.ltb x y then y :: factor x rest else x :: m
  | [] => [x]
  end.

Fixpoint insert (t : term) (f : poly) : poly :=
  match f with
  | [] => [t]
  | u :: rest =>
      match order (snd t) (snd u) with
      | Gt => t :: f
      | Lt => u :: insert t rest
      | Eq => let c := cadd (fst t) (fst u) in if fst c =? 0 then rest else (c, snd t) :: rest
      end
  end.

Definition tmul (t u : term) : term :=
  ((fst (fst t) * fst (fst u), (snd (fst t) + snd (fst u))%N), fold_right factor (snd t) (snd u)).

(* t * f + g *)
Definition muladd (t : term) (f g : poly) : poly := fold_right (fun u => insert (tmul t u)) g f.
Definition pmul (f g : poly) : poly := fold_right (fun t => muladd t g) [] f.
Definition scalar (m : Z) (e : N) : term := (dyadic m e, []).
Definition psub (f g : poly) : poly := muladd (scalar (-1) 0) g f.
Definition pvar (v : var) : poly := [((1, 0%N), [v])].

(** A rule (k, f) for v says that 2^k * v = f. *)

Definition rules := var -> option (N * poly).

Fixpoint find_rule (r : rules) (m : monomial) : option (N * poly * monomial) :=
  match m with
  | [] => None
  | x :: m =>
      match r x with
      | Some rule => Some (rule, m)
      | None => match find_rule r m with Some (rule, n) => Some (rule, x :: n) | None => None end
      end
  end.

(* t + rest with one rule applied to t, if there is one that keeps the coefficient whole. *)
Definition rewrite (r : rules) (t : term) (rest : poly) : option poly :=
  match find_rule r (snd t) with
  | Some (k, f, m) =>
      if (k <=? snd (fst t))%N then Some (muladd ((fst (fst t), (snd (fst t) - k)%N), m) f rest) else None
  | None => None
  end.

Fixpoint reduce (fuel : nat) (r : rules) (f done : poly) : poly :=
  match fuel, f with
  | S fuel, t :: rest =>
      match rewrite r t rest with
      | Some g => reduce fuel r g done
      | None => reduce fuel r rest (t :: done)
      end
  | _, _ => f ++ done
  end.

(* Whether rewriting shows f to be a multiple of 2^k. *)
Fixpoint multiple (fuel : nat) (r : rules) (k : N) (f : poly) : bool :=
  match fuel, f with
  | _, [] => true
  | S fuel, t :: rest =>
      if (k <=? snd (fst t))%N then multiple fuel r k rest
      else match rewrite r t rest with Some g => multiple fuel r k g | None => false end
  | O, _ => false
  end.

(** Intervals. *)

Definition range := (Z * Z)%type.
Definition within (x : Z) (i : range) := fst i <= x <= snd i.
Definition radd (i j : range) : range := (fst i + fst j, snd i + snd j).
Definition rscale (c : Z) (i : range) : range :=
  if 0 <=? c then (c * fst i, c * snd i) else (c * snd i, c * fst i).
Definition rmul (i j : range) : range :=
  let lo := rscale (fst i) j in
  let hi := rscale (snd i) j in (Z.min (fst lo) (fst hi), Z.max (snd lo) (snd hi)).

Lemma rscale_ok c x i : within x i -> within (c * x) (rscale c i).
Proof. unfold within, rscale. destruct (Z.leb_spec 0 c); cbn; nia. Qed.

Lemma rmul_ok x y i j : within x i -> within y j -> within (x * y) (rmul i j).
Proof.
  intros X Y. pose proof (rscale_ok (fst i) _ _ Y). pose proof (rscale_ok (snd i) _ _ Y).
  unfold within, rmul in *. cbn [fst snd].
  assert (fst i * y <= x * y <= snd i * y \/ snd i * y <= x * y <= fst i * y)
    by (clear - X; destruct (Z.le_ge_cases 0 y); nia).
  lia.
Qed.

Definition ranges := var -> option range.

Definition lift (op : range -> range -> range) (i j : option range) : option range :=
  match i, j with Some i, Some j => Some (op i j) | _, _ => None end.

Definition term_box (b : ranges) (t : term) : option range :=
  option_map (fun i => (shl (fst i) (snd (fst t)), shl (snd i) (snd (fst t))))
    (fold_right (fun x => lift rmul (b x)) (Some (fst (fst t), fst (fst t))) (snd t)).

Definition box (b : ranges) (f : poly) : option range :=
  fold_right (fun t => lift radd (term_box b t)) (Some (0, 0)) f.

Section Meaning.
  Variable s : env.

  Fixpoint mval (m : monomial) : Z := match m with [] => 1 | x :: m => s x * mval m end.
  Definition tval (t : term) : Z := cval (fst t) * mval (snd t).
  Fixpoint pval (f : poly) : Z := match f with [] => 0 | t :: f => tval t + pval f end.

  Lemma factor_eq x m : mval (factor x m) = s x * mval m.
  Proof. induction m; cbn; [ring|]. destruct (Pos.ltb x a); cbn; rewrite ?IHm; ring. Qed.

  Lemma insert_eq t f : pval (insert t f) = tval t + pval f.
  Proof.
    induction f as [|u f]; [reflexivity|]. cbn [insert].
    destruct (order _ _) eqn:E; cbn [pval]; try lia.
    apply order_eq in E. pose proof (cadd_eq (fst t) (fst u)) as C.
    destruct (Z.eqb_spec (fst (cadd (fst t) (fst u))) 0) as [Z|_]; cbn [pval]; unfold tval; cbn [fst snd].
    - unfold cval at 1 in C. rewrite Z in C. rewrite E. replace (cval (fst t)) with (- cval (fst u)) by lia. ring.
    - rewrite C, E. ring.
  Qed.

  Lemma tmul_eq t u : tval (tmul t u) = tval t * tval u.
  Proof.
    assert (M : forall m n, mval (fold_right factor m n) = mval m * mval n).
    { induction n; cbn; rewrite ?factor_eq, ?IHn; ring. }
    unfold tval, tmul, cval. cbn [fst snd]. rewrite M, pow2_add. ring.
  Qed.

  Lemma muladd_eq t f g : pval (muladd t f g) = tval t * pval f + pval g.
  Proof.
    unfold muladd. induction f; cbn [fold_right pval]; rewrite ?insert_eq, ?tmul_eq, ?IHf; ring.
  Qed.

  Lemma pmul_eq f g : pval (pmul f g) = pval f * pval g.
  Proof. unfold pmul. induction f; cbn [fold_right pval]; rewrite ?muladd_eq, ?IHf; ring. Qed.

  Lemma scalar_eq m e : tval (scalar m e) = m * pow2 e.
  Proof. unfold tval, scalar. cbn [fst snd mval]. rewrite dyadic_eq. ring. Qed.

  Lemma psub_eq f g : pval (psub f g) = pval f - pval g.
  Proof. unfold psub. rewrite muladd_eq, scalar_eq. change (pow2 0) with 1. ring. Qed.

  Lemma pvar_eq v : pval (pvar v) = s v.
  Proof. change (1 * 1 * (s v * 1) + 0 = s v). ring. Qed.

  Definition rules_hold (r : rules) := forall v k f, r v = Some (k, f) -> pow2 k * s v = pval f.

  Lemma find_rule_eq r : rules_hold r ->
    forall m k f n, find_rule r m = Some (k, f, n) -> pow2 k * mval m = mval n * pval f.
  Proof.
    intros R. induction m as [|x m]; cbn; intros k f n H; [easy|].
    destruct (r x) as [[]|] eqn:E.
    - injection H as -> -> ->. rewrite <- (R _ _ _ E). ring.
    - destruct (find_rule r m) as [[[]]|]; [|easy]. injection H as -> -> <-. cbn.
      rewrite <- Z.mul_assoc, <- (IHm _ _ _ eq_refl). ring.
  Qed.

  Lemma rewrite_eq r t rest g : rules_hold r -> rewrite r t rest = Some g -> pval g = tval t + pval rest.
  Proof.
    unfold rewrite. intros R H. destruct (find_rule _ _) as [[[k f] m]|] eqn:E; [|easy].
    destruct (N.leb_spec k (snd (fst t))) as [L|]; [|easy]. injection H as <-.
    rewrite muladd_eq. unfold tval, cval. cbn [fst snd].
    rewrite <- Z.mul_assoc, <- (find_rule_eq r R _ _ _ _ E), (pow2_sub _ _ L). ring.
  Qed.

  Lemma reduce_eq r : rules_hold r -> forall fuel f done, pval (reduce fuel r f done) = pval f + pval done.
  Proof.
    assert (A : forall f g, pval (f ++ g) = pval f + pval g) by (induction f; intros; cbn; rewrite ?IHf; ring).
    intros R. induction fuel; intros [|t rest] done; cbn [reduce]; auto.
    destruct (rewrite r t rest) eqn:E; rewrite IHfuel; [rewrite (rewrite_eq _ _ _ _ R E)|]; cbn [pval]; ring.
  Qed.

  Lemma multiple_ok r k : rules_hold r -> forall fuel f, multiple fuel r k f = true -> (pow2 k | pval f).
  Proof.
    intros R. induction fuel; intros [|t rest]; cbn [multiple pval]; auto using Z.divide_0_r; try easy.
    destruct (N.leb_spec k (snd (fst t))) as [L|].
    - intros. apply Z.divide_add_r; auto. unfold tval, cval. rewrite (pow2_sub _ _ L).
      auto using Z.divide_mul_l, Z.divide_mul_r, Z.divide_refl.
    - destruct (rewrite r t rest) eqn:E; [|easy]. rewrite <- (rewrite_eq _ _ _ _ R E). auto.
  Qed.

  Definition encloses (i : option range) (x : Z) := match i with Some i => within x i | None => True end.
  Definition ranges_hold (b : ranges) := forall v, encloses (b v) (s v).

  Lemma term_box_ok b t : ranges_hold b -> encloses (term_box b t) (tval t).
  Proof.
    intros B. destruct t as [[c e] m]. unfold term_box, tval, cval. cbn [fst snd].
    assert (H : encloses (fold_right (fun x => lift rmul (b x)) (Some (c, c)) m) (mval m * c)).
    { induction m as [|x m]; cbn [fold_right mval]; [unfold encloses, within; cbn [fst snd]; lia|].
      specialize (B x). destruct (b x), (fold_right _ _ m); try exact I.
      rewrite <- Z.mul_assoc. now apply rmul_ok. }
    destruct (fold_right _ _ m); [|exact I]. unfold encloses, within, option_map in *. cbn [fst snd].
    rewrite !shl_eq. pose proof (pow2_pos e). nia.
  Qed.

  Lemma box_ok b f : ranges_hold b -> encloses (box b f) (pval f).
  Proof.
    intros B. induction f as [|t f]; [easy|]. pose proof (term_box_ok b t B).
    change (box b (t :: f)) with (lift radd (term_box b t) (box b f)).
    destruct (term_box b t), (box b f); try exact I. cbn in *. unfold within in *. cbn. lia.
  Qed.
End Meaning.
