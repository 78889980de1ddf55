(* The interval-and-algebra method. What is known of the registers is a rule and a range for each; a script of
   steps adds to it. The script is not trusted: whatever it says, what is known stays true. *)
From Coq Require Import ZArith List Bool FMapPositive.
From Proofs Require Import Program Algebra.
Import ListNotations.
Open Scope Z_scope.
Module Map := PositiveMap.

Record knowledge := { rule_map : Map.t (N * poly); range_map : Map.t range }.
Definition rule_of (kn : knowledge) : rules := fun v => Map.find v (rule_map kn).
Definition range_of (kn : knowledge) : ranges := fun v => Map.find v (range_map kn).

Definition add_rule (v : var) (k : N) (f : poly) (kn : knowledge) :=
  {| rule_map := Map.add v (k, f) (rule_map kn); range_map := range_map kn |}.

Definition narrow (v : var) (i : option range) (kn : knowledge) :=
  match i with
  | Some i =>
      let i := match range_of kn v with Some j => (Z.max (fst i) (fst j), Z.min (snd i) (snd j)) | None => i end in
      {| rule_map := rule_map kn; range_map := Map.add v i (range_map kn) |}
  | None => kn
  end.

Definition fuel := Z.to_nat 300000.
Definition pconst (c : Z) : poly := if c =? 0 then [] else [scalar c 0].
Definition padd (f g : poly) := muladd (scalar 1 0) f g.

Definition constant (i : option range) : option Z :=
  match i with Some (lo, hi) => if lo =? hi then Some lo else None | None => None end.

Definition operand (kn : knowledge) (v : var) : poly :=
  match constant (range_of kn v) with Some c => pconst c | None => pvar v end.

(* A hint splits odd * 2^shift * f into a part that is bounded as it stands, and a rest that is reduced first. *)
Record hint := Hint { odd : positive; shift : N; kept : poly }.

Definition rest (kn : knowledge) (h : hint) (f : poly) : poly :=
  reduce fuel (rule_of kn) (psub (muladd (scalar (Zpos (odd h)) (shift h)) f []) (kept h)) [].

Definition bound (kn : knowledge) (h : hint) (f : poly) : option range :=
  let floor x := shr x (shift h) / Zpos (odd h) in
  option_map (fun i => (- floor (- fst i), floor (snd i))) (box (range_of kn) (padd (kept h) (rest kn h f))).

Definition congruent (kn : knowledge) (p : Z) (h : hint) (f : poly) : bool :=
  match constant (box (range_of kn) (kept h)) with
  | Some c => (Z.gcd p (shl (Zpos (odd h)) (shift h)) =? 1)
              && forallb (fun t => fst (fst t) mod p =? 0) (padd (pconst c) (rest kn h f))
  | None => false
  end.

Inductive step :=
| Learn (v : var) (count : nat)  (* take in the instructions that write v, v + 1, ... *)
| Assume (v : var) (i : nat)     (* v is the subject of the i-th precondition *)
| Tighten (v : var) (h : hint)   (* bound v through its normal form *)
| Nest (v u : var)               (* v is a quotient, which u is too, in two steps *)
| Vanish (v : var) (k : N).      (* v is a multiple of 2^k and smaller than that *)

Inductive script :=
| Conclude (bounds : list hint) (congruence : hint)
| Steps (steps : list step) (next : script)
| Cases (v : var) (pivot : Z) (up_to above : script).

Section Method.
  Variable defs : var -> option expr.
  Variable preconditions : list (poly * range).

  Definition is (v : var) (e : expr) : bool :=
    match defs v, e with
    | Some (Low a j), Low b k | Some (High a j), High b k => Pos.eqb a b && N.eqb j k
    | _, _ => false
    end.

  (* Rules that replace remainders, and so show divisibility; those of [knowledge] replace quotients. *)
  Definition expansions (kn : knowledge) : rules := fun v =>
    match rule_of kn v, defs v with
    | Some (0%N, f), _ => Some (0%N, f)
    | _, Some (Low a k) =>
        if is (Pos.succ v) (High a k)
        then Some (0%N, muladd (scalar (-1) k) (operand kn (Pos.succ v)) (operand kn a)) else None
    | _, _ => None
    end.

  Definition divisible (kn : knowledge) (v : var) (k : N) := multiple fuel (expansions kn) k (operand kn v).

  Definition below (kn : knowledge) (v : var) (k : N) : bool :=
    match range_of kn v with Some (lo, hi) => (0 <=? lo) && (hi <? shl 1 k) | None => false end.

  Definition width (kn : knowledge) (v : var) : N :=
    match range_of kn v with Some (_, hi) => N.size (Z.to_N hi) | None => 0%N end.

  Definition define (v : var) (f : poly) (kn : knowledge) :=
    let i := box (range_of kn) f in
    narrow v i (add_rule v 0 (match constant i with Some c => pconst c | None => f end) kn).

  Definition masked (kn : knowledge) (a mask : var) : option poly :=
    match constant (range_of kn a), constant (range_of kn mask) with
    | Some x, Some m => Some (pconst (Z.land x m))
    | None, Some m =>
        let k := width kn mask in
        if m =? 0 then Some [] else if (m =? shl 1 k - 1) && below kn a k then Some (pvar a) else None
    | _, None => None
    end.

  Definition disjoint (kn : knowledge) (low high : var) : bool :=
    let k := width kn low in if below kn low k then divisible kn high k else false.

  Definition quotient (kn : knowledge) (a : var) (k : N) : option range :=
    option_map (fun i => (shr (fst i) k, shr (snd i) k)) (range_of kn a).

  Definition learn (v : var) (kn : knowledge) : knowledge :=
    match defs v with
    | Some (Const c) => define v (pconst c) kn
    | Some (Add a b) => define v (padd (operand kn a) (operand kn b)) kn
    | Some (Sub a b) => define v (psub (operand kn a) (operand kn b)) kn
    | Some (Mul a b) => define v (pmul (operand kn a) (operand kn b)) kn
    | Some (And a b) =>
        match masked kn a b, masked kn b a with Some f, _ | _, Some f => define v f kn | _, _ => kn end
    | Some (Or a b) =>
        if disjoint kn a b || disjoint kn b a then define v (padd (operand kn a) (operand kn b)) kn else kn
    | Some (Low a k) =>
        match constant (quotient kn a k) with
        | Some q => define v (psub (operand kn a) (pconst (shl q k))) kn
        | None => narrow v (Some (0, shl 1 k - 1)) kn
        end
    | Some (High a k) =>
        match constant (quotient kn a k) with
        | Some q => define v (pconst q) kn
        | None =>
            narrow v (quotient kn a k)
              (if is (Pos.pred v) (Low a k) then add_rule v k (psub (operand kn a) (operand kn (Pos.pred v))) kn else kn)
        end
    | None => kn
    end.

  Fixpoint learn_from (v : var) (count : nat) (kn : knowledge) : knowledge :=
    match count with O => kn | S count => learn_from (Pos.succ v) count (learn v kn) end.

  (* A step that fails teaches nothing. *)
  Definition perform (kn : knowledge) (st : step) : knowledge :=
    match st with
    | Learn v count => learn_from v count kn
    | Assume v i =>
        match nth_error preconditions i with
        | Some (f, i) =>
            match reduce fuel (rule_of kn) (psub (pvar v) f) [] with [] => narrow v (Some i) kn | _ => kn end
        | None => kn
        end
    | Tighten v h => narrow v (bound kn h (pvar v)) kn
    | Nest v u =>
        match defs v, defs u with
        | Some (High a k), Some (High w j) =>
            if (j <=? k)%N && is w (High a (k - j)) then define v (operand kn u) kn else kn
        | _, _ => kn
        end
    | Vanish v k =>
        match range_of kn v with
        | Some (lo, hi) =>
            if (- shl 1 k <? lo) && (hi <? shl 1 k) && divisible kn v k then narrow v (Some (0, 0)) kn else kn
        | None => kn
        end
    end.

  Fixpoint bounded (kn : knowledge) (goals : list (poly * range)) (hints : list hint) : bool :=
    match goals, hints with
    | [], _ => true
    | (f, i) :: goals, h :: hints =>
        match bound kn h f with
        | Some j => (fst i <=? fst j) && (snd j <=? snd i) && bounded kn goals hints
        | None => false
        end
    | _, [] => false
    end.

  (* Whether the script shows each goal to be in its range, and f to be a multiple of p. *)
  Fixpoint proves (goals : list (poly * range)) (p : Z) (f : poly) (sc : script) (kn : knowledge) : bool :=
    match sc with
    | Conclude hints h => bounded kn goals hints && congruent kn p h f
    | Steps steps next => proves goals p f next (fold_left perform steps kn)
    | Cases v pivot up_to above =>
        match range_of kn v with
        | Some (lo, hi) => proves goals p f up_to (narrow v (Some (lo, pivot)) kn)
                           && proves goals p f above (narrow v (Some (pivot + 1, hi)) kn)
        | None => false
        end
    end.
End Method.
