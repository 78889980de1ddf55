(* A norm on the plane whose unit ball is a convex polygon, given by the linear forms of its edges, and a
   decision procedure in exact arithmetic that bounds another linear form by it. *)
From Coq Require Import ZArith List Bool Lia.
Open Scope Z_scope.

Definition form : Type := Z * Z.
Definition value (l : form) (x y : Z) : Z := fst l * x + snd l * y.
Definition cross (a b : form) : Z := fst a * snd b - snd a * fst b.

Definition norm (edges : list form) (x y : Z) : Z :=
  fold_right (fun l => Z.max (Z.abs (value l x y))) 0 edges.

Lemma norm_nonneg edges x y : 0 <= norm edges x y.
Proof. unfold norm. induction edges; cbn [fold_right]; lia. Qed.

Lemma norm_ge edges l x y : In l edges -> Z.abs (value l x y) <= norm edges x y.
Proof.
  unfold norm. induction edges as [|a rest IH]; cbn [fold_right In]; [easy|].
  intros [-> | H]; [|apply IH in H]; lia.
Qed.

Lemma norm_le edges c r x y :
  0 <= r -> (forall l, In l edges -> c * Z.abs (value l x y) <= r) -> c * norm edges x y <= r.
Proof.
  intros Hr. unfold norm. induction edges as [|a rest IH]; cbn [fold_right In]; intros H; [lia|].
  apply Z.max_case; auto.
Qed.

Lemma norm_on_axis edges x : norm edges x 0 = Z.abs x * norm edges 1 0.
Proof.
  unfold norm. induction edges as [|a rest IH]; cbn [fold_right]; [ring|].
  rewrite IH, <- Z.mul_max_distr_nonneg_l, <- Z.abs_mul by lia. unfold value. do 2 f_equal. ring.
Qed.

Lemma abs_combination a b u v r s :
  Z.abs u <= r -> Z.abs v <= s -> Z.abs (a * u + b * v) <= Z.abs a * r + Z.abs b * s.
Proof.
  intros Hu Hv. rewrite Z.abs_triangle, !Z.abs_mul.
  apply Z.add_le_mono; apply Z.mul_le_mono_nonneg_l; auto using Z.abs_nonneg.
Qed.

(* The triangle with corners 0, m (x, y) and m (1, 1) lies in the ball that holds its corners. *)
Lemma norm_in_triangle edges a b x y r m :
  0 <= a -> 0 <= b -> a + b <= m -> norm edges x y <= r -> norm edges 1 1 <= r ->
  norm edges (a * x + b) (a * y + b) <= r * m.
Proof.
  intros Ha Hb Hm Hxy H11. pose proof (norm_nonneg edges 1 1).
  rewrite <- (Z.mul_1_l (norm _ _ _)). apply norm_le; [nia|]. intros l Hl.
  replace (value l _ _) with (a * value l x y + b * value l 1 1) by (unfold value; ring).
  rewrite Z.mul_1_l, (abs_combination _ _ _ _ r r) by (now rewrite (norm_ge edges)).
  rewrite !Z.abs_eq by assumption. nia.
Qed.

(* |l| <= (num / den) norm, everywhere. *)
Definition dominated (edges : list form) (den num : Z) (l : form) : Prop :=
  forall x y, den * Z.abs (value l x y) <= num * norm edges x y.

(* By Cramer's rule, cross a b * l = u a + v b. The test of signs only skips hopeless pairs early. *)
Definition spanned (den num : Z) (l : form) (pair : form * form) : bool :=
  let (a, b) := pair in
  let u := cross l b in
  let v := cross a l in
  if Z.sgn u * Z.sgn v <? 0 then false
  else let w := Z.abs (cross a b) in (0 <? w) && (den * (Z.abs u + Z.abs v) <=? num * w).

Definition dominates (edges : list form) (den num : Z) (l : form) : bool :=
  if find (spanned den num l) (combine edges (tl edges)) then 0 <=? den else false.

Lemma dominates_sound edges den num l : dominates edges den num l = true -> dominated edges den num l.
Proof.
  unfold dominates. destruct (find _ _) as [[a b]|] eqn:H; [|easy]. apply find_some in H as [Hin H].
  rewrite Z.leb_le. intros Hden x y.
  assert (Ha : In a edges) by eapply in_combine_l, Hin.
  assert (Hb : In b edges) by (apply in_combine_r in Hin; destruct edges; cbn in *; auto).
  unfold spanned in H. destruct (_ <? 0); [easy|].
  rewrite andb_true_iff, Z.ltb_lt, Z.leb_le in H. destruct H as [Hw H].
  pose proof (abs_combination (cross l b) (cross a l) _ _ _ _ (norm_ge _ _ x y Ha) (norm_ge _ _ x y Hb)) as E.
  replace (_ + _) with (cross a b * value l x y) in E at 1 by (unfold cross, value; ring).
  rewrite Z.abs_mul in E. apply (Z.mul_le_mono_nonneg_l _ _ _ Hden) in E.
  apply (Z.mul_le_mono_nonneg_r _ _ _ (norm_nonneg edges x y)) in H.
  apply (Z.mul_le_mono_pos_l _ _ _ Hw). revert E H.
  generalize (Z.abs (cross a b)) (Z.abs (cross l b)) (Z.abs (cross a l)) (Z.abs (value l x y)). lia.
Qed.

Lemma dominated_between edges den num a b c low high q :
  0 <= den -> low <= q <= high ->
  dominated edges den num (a, b + low * c) -> dominated edges den num (a, b + high * c) ->
  dominated edges den num (a, b + q * c).
Proof.
  intros Hden Hq Hlow Hhigh x y. specialize (Hlow x y). specialize (Hhigh x y).
  unfold value in *. cbn [fst snd] in *.
  assert (E : low * (c * y) <= q * (c * y) <= high * (c * y) \/
         high * (c * y) <= q * (c * y) <= low * (c * y)).
  { clear - Hq. generalize (c * y). intros t. destruct (Z_le_gt_dec 0 t); [left | right]; nia. }
  set (u := Z.abs _) in Hlow. set (v := Z.abs _) in Hhigh. set (w := Z.abs _).
  assert (w <= u \/ w <= v) as [H | H] by (subst u v w; clear - E; lia);
    now rewrite (Z.mul_le_mono_nonneg_l _ _ _ Hden H).
Qed.
