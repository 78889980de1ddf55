(* The intermediate form, and what it means for a program in it to be an operation of a field.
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

(* An element stands for its value / 2^montgomery, modulo the prime. *)
Record field := { prime : Z; montgomery : N; loose : layout; tight : layout }.

Definition nothing : layout := {| limbs := []; value_max := 0 |}.
Definition bytes_below (p : Z) : layout :=
  {| limbs := map (fun i => (8 * N.of_nat i, 255%Z)%N) (seq 0 (Z.to_nat (Z.log2 p / 8 + 1))); value_max := p - 1 |}.

Inductive operation :=
| fe_zero | fe_one | fe_add | fe_sub | fe_neg | fe_half | fe_add_lazy | fe_sub_lazy | fe_carry
| fe_loose_mul | fe_loose_sqr | fe_encode.

(* Of the result, and of the two operands. An encoding is canonical, since it is below the prime. *)
Definition layouts (F : field) (op : operation) : layout * layout * layout :=
  match op with
  | fe_zero | fe_one => (tight F, nothing, nothing)
  | fe_add | fe_sub => (tight F, tight F, tight F)
  | fe_neg | fe_half => (tight F, tight F, nothing)
  | fe_add_lazy | fe_sub_lazy => (loose F, tight F, tight F)
  | fe_carry | fe_loose_sqr => (tight F, loose F, nothing)
  | fe_loose_mul => (tight F, loose F, loose F)
  | fe_encode => (bytes_below (prime F), tight F, nothing)
  end.

(* What the prime must divide, where R = 2^montgomery. *)
Definition formula (op : operation) (R r a b : Z) : Z :=
  match op with
  | fe_zero => r
  | fe_one => r - R
  | fe_add | fe_add_lazy => r - (a + b)
  | fe_sub | fe_sub_lazy => r - (a - b)
  | fe_neg => r + a
  | fe_half => r + r - a
  | fe_carry => r - a
  | fe_loose_mul => r * R - a * b
  | fe_loose_sqr => r * R - a * a
  | fe_encode => r * R - a
  end.

(* The instructions mean what the C does only under side conditions, each of which bounds a register: a signed
   value does not overflow, a carry is 0 or 1, a flag that assembly takes to be clear is clear. *)
Record function := {
  first : var; code : list expr; conditions : list (var * Z); left : list var; right : list var; result : list var }.

Definition implements (F : field) (op : operation) (f : function) : Prop :=
  forall s : env,
    let '(out, one, other) := layouts F op in
    let final := run (first f) (code f) s in
    let a := map s (left f) in
    let b := map s (right f) in
    let r := map final (result f) in
    valid one a -> valid other b ->
    Forall (fun c => 0 <= final (fst c) <= snd c) (conditions f) /\ valid out r /\
    (prime F | formula op (pow2 (montgomery F)) (value (limbs out) r) (value (limbs one) a) (value (limbs other) b)).
