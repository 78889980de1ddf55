(* The intermediate form, and what it means for a program in it to multiply in a field.
   This file is all that a reader of the theorems has to believe. *)
From Coq Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Notation var := positive (only parsing).
Definition env := var -> Z.
Definition pow2 (k : N) : Z := 2 ^ Z.of_N k.

(* Registers hold unbounded integers. Every wrap-around of the C is an explicit Low. *)
Inductive expr :=
| Const (c : Z)
| Add (a b : var) | Sub (a b : var) | Mul (a b : var)
| And (a b : var) | Or (a b : var)
| Low (a : var) (k : N) | High (a : var) (k : N).

Definition eval (s : env) (e : expr) : Z :=
  match e with
  | Const c => c
  | Add a b => s a + s b
  | Sub a b => s a - s b
  | Mul a b => s a * s b
  | And a b => Z.land (s a) (s b)
  | Or a b => Z.lor (s a) (s b)
  | Low a k => s a mod pow2 k
  | High a k => s a / pow2 k
  end.

(* The instructions write the registers n, n + 1, ... in turn. Those below n are the inputs. *)
Fixpoint run (n : var) (code : list expr) (s : env) : env :=
  match code with
  | [] => s
  | e :: rest => run (Pos.succ n) rest (fun v => if Pos.eqb v n then eval s e else s v)
  end.

(* Each limb has a shift and a maximum, and their weighted sum has a maximum too. *)
Record layout := { limbs : list (N * Z); value_max : Z }.

Fixpoint value (l : list (N * Z)) (xs : list Z) : Z :=
  match l, xs with
  | (shift, _) :: l, x :: xs => x * pow2 shift + value l xs
  | _, _ => 0
  end.

Definition valid (l : layout) (xs : list Z) : Prop :=
  Forall2 (fun limb x => 0 <= x <= snd limb) (limbs l) xs /\ 0 <= value (limbs l) xs <= value_max l.

(* A square is a product whose left and right registers are the same. *)
Record product := { first : var; code : list expr; left : list var; right : list var; result : list var }.

(* An element stands for its value / 2^montgomery, modulo p. *)
Definition multiplies (p : Z) (montgomery : N) (loose tight : layout) (f : product) : Prop :=
  forall s : env,
    let a := map s (left f) in
    let b := map s (right f) in
    let r := map (run (first f) (code f) s) (result f) in
    valid loose a -> valid loose b ->
    valid tight r /\
    (p | value (limbs tight) r * pow2 montgomery - value (limbs loose) a * value (limbs loose) b).
