(* The method applied to a field's function: [check] is a computation, and its success a proof of [implements]. *)
From Coq Require Import ZArith List Bool Lia FMapPositive.
From Proofs Require Import Program Algebra Method Soundness.
Import ListNotations.
Open Scope Z_scope.

Definition reads_below (n : var) (e : expr) : bool :=
  match e with
  | Const _ => true
  | Add a b | Sub a b | Mul a b | And a b | Or a b => (a <? n)%positive && (b <? n)%positive
  | Low a _ | High a _ => (a <? n)%positive
  end.

Fixpoint table (n : var) (code : list expr) : Map.t expr :=
  match code with
  | [] => Map.empty expr
  | e :: rest => let later := table (Pos.succ n) rest in if reads_below n e then Map.add n e later else later
  end.

Lemma run_keeps code : forall n s v, (v < n)%positive -> run n code s v = s v.
Proof.
  induction code; intros; cbn [run]; [easy|]. rewrite IHcode by lia. destruct (Pos.eqb_spec v n); [lia|easy].
Qed.

Lemma table_ok code : forall n s v e, Map.find v (table n code) = Some e -> run n code s v = eval (run n code s) e.
Proof.
  induction code as [|d code IH]; intros n s v e; cbn [table]; [now rewrite Map.gempty|].
  destruct (reads_below n d) eqn:R; [|apply IH].
  destruct (Pos.eq_dec v n) as [->|]; [rewrite Map.gss | rewrite Map.gso by easy; apply IH].
  intros [= <-]. transitivity (eval s d).
  - cbn [run]. now rewrite run_keeps, Pos.eqb_refl by lia.
  - destruct d; cbn [eval reads_below] in *; rewrite ?andb_true_iff, ?Pos.ltb_lt in R; now rewrite ?run_keeps by lia.
Qed.

Fixpoint value_poly (l : list (N * Z)) (vs : list var) : poly :=
  match l, vs with
  | (k, _) :: l, v :: vs => muladd (scalar 1 k) (pvar v) (value_poly l vs)
  | _, _ => []
  end.

Lemma value_poly_eq s l : forall vs, pval s (value_poly l vs) = value l (map s vs).
Proof.
  induction l as [|[k m] l IH]; intros [|v vs]; try reflexivity.
  cbn [value_poly value map]. rewrite muladd_eq, scalar_eq, pvar_eq, IH. ring.
Qed.

Fixpoint limb_ranges (l : list (N * Z)) (vs : list var) (kn : knowledge) : knowledge :=
  match l, vs with
  | (_, top) :: l, v :: vs => narrow v (Some (0, top)) (limb_ranges l vs kn)
  | _, _ => kn
  end.

Lemma limb_ranges_ok s l kn : holds s kn -> forall vs,
  Forall2 (fun limb x => 0 <= x <= snd limb) l (map s vs) -> holds s (limb_ranges l vs kn).
Proof.
  intros H. induction l as [|[k m] l IH]; intros [|v vs] F; try easy.
  inversion_clear F. cbn [limb_ranges]. apply narrow_ok; auto.
Qed.

Definition limb_goals (l : list (N * Z)) (vs : list var) : list (poly * range) :=
  map (fun x => (pvar (snd x), (0, snd (fst x)))) (combine l vs).

Lemma limb_goals_ok s l : forall vs, length l = length vs -> all_within s (limb_goals l vs) ->
  Forall2 (fun limb x => 0 <= x <= snd limb) l (map s vs).
Proof.
  induction l; intros [|v vs] L F; try easy; constructor; inversion_clear F as [|? ? W G].
  - cbn [fst snd] in W. now rewrite pvar_eq in W.
  - apply IHl; auto.
Qed.

Definition formula_poly (op : operation) (k : N) (r a b : poly) : poly :=
  let times_R f := muladd (scalar 1 k) f [] in
  match op with
  | fe_zero => r
  | fe_one => psub r (times_R (pconst 1))
  | fe_add | fe_add_lazy => psub r (padd a b)
  | fe_sub | fe_sub_lazy => psub r (psub a b)
  | fe_neg => padd r a
  | fe_half => psub (padd r r) a
  | fe_carry => psub r a
  | fe_loose_mul => psub (times_R r) (pmul a b)
  | fe_loose_sqr => psub (times_R r) (pmul a a)
  | fe_encode => psub (times_R r) a
  end.

Lemma formula_poly_eq s op k r a b :
  pval s (formula_poly op k r a b) = formula op (pow2 k) (pval s r) (pval s a) (pval s b).
Proof.
  destruct op; cbn [formula_poly formula]; rewrite ?psub_eq, ?padd_eq, ?pmul_eq, ?muladd_eq, ?scalar_eq, ?pconst_eq;
    cbn [pval]; ring.
Qed.

Definition check (F : field) (op : operation) (f : function) (sc : script) : bool :=
  let '(out, one, other) := layouts F op in
  let total l := value_poly (limbs l) in
  let in_range l vs := (total l vs, (0, value_max l)) in
  let defs := table (first f) (code f) in
  let empty := {| rule_map := Map.empty _; range_map := Map.empty _ |} in
  let goals := in_range out (result f) :: limb_goals (limbs out) (result f)
               ++ map (fun c => (pvar (fst c), (0, snd c))) (conditions f) in
  forallb (fun v => (v <? first f)%positive) (left f ++ right f)
  && (length (limbs out) =? length (result f))%nat
  && proves (fun v => Map.find v defs) [in_range one (left f); in_range other (right f)] goals (prime F)
       (formula_poly op (montgomery F) (total out (result f)) (total one (left f)) (total other (right f)))
       sc (limb_ranges (limbs one) (left f) (limb_ranges (limbs other) (right f) empty)).

Theorem check_sound F op f sc : check F op f sc = true -> implements F op f.
Proof.
  unfold check, implements. destruct (layouts F op) as [[out one] other].
  rewrite forallb_app, !andb_true_iff, Nat.eqb_eq. intros [[[A B] L] P] s0.
  set (s := run (first f) (code f) s0).
  assert (K : forall vs, forallb (fun v => (v <? first f)%positive) vs = true -> map s0 vs = map s vs).
  { intros vs V. apply map_ext_in. intros v I. symmetry. apply run_keeps, Pos.ltb_lt.
    exact (proj1 (forallb_forall _ _) V v I). }
  cbv zeta. rewrite (K _ A), (K _ B). intros [LA VA] [LB VB].
  apply (method_sound s) in P; [destruct P as [G D]| | |].
  - inversion_clear G as [|? ? V R]. cbn [fst snd] in V. rewrite value_poly_eq in V. apply Forall_app in R as [R C].
    rewrite formula_poly_eq, !value_poly_eq in D. split; [|split; [split; [now apply limb_goals_ok | exact V] | exact D]].
    rewrite Forall_map in C. revert C. apply Forall_impl. intros c. cbn [fst snd]. now rewrite pvar_eq.
  - apply table_ok.
  - constructor; [|constructor; [|constructor]]; cbn [fst snd]; now rewrite value_poly_eq.
  - do 2 (apply limb_ranges_ok; [|easy]).
    split; intros v; unfold rule_of, range_of; cbn [rule_map range_map]; now rewrite Map.gempty.
Qed.
