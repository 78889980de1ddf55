(* Divsteps, cut into rounds that start and end at the same d.

   Let the start be d = 1 + e: e = 0 for half-delta, e = 1 for plain divsteps. With g = 2^k h and h odd, a
   round is k halvings, one swap, and k + e steps that bring d back. It maps (f, g) to
   (h, (q h - f) / 2^(k + e + 1)) for some q between 1 and 2^(k + e + 1) - 1. *)
From Coq Require Import ZArith Lia.
From Proofs Require Import Transition Divstep.
Open Scope Z_scope.

Definition start (e : nat) : Z -> Z -> state := State (1 + Z.of_nat e).
Definition round_length (e k : nat) : nat := k + S (k + e).

Lemma odd_part x : x <> 0 -> exists k h, Z.odd h = true /\ x = two k * h.
Proof.
  assert (positive : forall p, exists k h, Z.odd h = true /\ Z.pos p = two k * h).
  { induction p as [p _ | p (k & h & Hh & E) |]; [now exists O, (Z.pos p~1) | | now exists O, 1].
    exists (S k), h. cbn [two]. split; [easy | lia]. }
  destruct x as [|p|p]; [easy | auto |]. destruct (positive p) as (k & h & Hh & E).
  exists k, (- h). rewrite Z.odd_opp. split; [easy | lia].
Qed.

Lemma halvings k d0 f0 h : steps k (State d0 f0 (two k * h)) = State (d0 + 2 * Z.of_nat k) f0 h.
Proof.
  revert d0. induction k as [|k IH]; intros d0; cbn [steps two]; [f_equal; lia|].
  unfold step. cbn [d f g]. rewrite <- Z.mul_assoc, Z.odd_mul. cbn [Z.odd andb].
  rewrite (Z.mul_comm 2), Z.div_mul, IH by easy. f_equal. lia.
Qed.

Lemma steps_without_swap j d0 f0 g0 :
  Z.odd f0 = true -> d0 + 2 * Z.of_nat j <= 2 ->
  exists c g1, steps j (State d0 f0 g0) = State (d0 + 2 * Z.of_nat j) f0 g1 /\
               0 <= c < two j /\ two j * g1 = g0 + c * f0.
Proof.
  intros Hf. revert d0 g0. induction j as [|j IH]; intros d0 g0 Hd; cbn [steps two].
  - exists 0, g0. split; [f_equal|]; lia.
  - assert (exists b half, step (State d0 f0 g0) = State (2 + d0) f0 half /\
                           0 <= b <= 1 /\ 2 * half = g0 + b * f0) as (b & half & -> & Hb & Hhalf).
    { unfold step. cbn [d f g]. replace (0 <? d0) with false by (symmetry; apply Z.ltb_ge; lia).
      destruct (Z.odd g0) eqn:Hg; [exists 1 | exists 0]; eexists; (split; [reflexivity|]); parity; halves. }
    destruct (IH (2 + d0) half) as (c & g1 & -> & Hc & E); [lia|].
    exists (2 * c + b), g1. split; [f_equal|]; lia.
Qed.

Lemma round e f0 g0 :
  (e <= 1)%nat -> Z.odd f0 = true -> g0 <> 0 ->
  exists k q h g1,
    steps (round_length e k) (start e f0 g0) = start e h g1 /\ Z.odd h = true /\ g0 = two k * h /\
    1 <= q <= two (S (k + e)) - 1 /\ two (S (k + e)) * g1 = q * h - f0.
Proof.
  intros He Hf Hg. destruct (odd_part _ Hg) as (k & h & Hh & ->).
  destruct (steps_without_swap (k + e) (2 - (1 + Z.of_nat e + 2 * Z.of_nat k)) h ((h - f0) / 2) Hh)
    as (c & g1 & Hsteps & Hc & E); [lia|].
  exists k, (2 * c + 1), h, g1. unfold round_length, start. rewrite steps_add, halvings. cbn [steps two].
  unfold step. cbn [d f g]. rewrite Hh, (proj2 (Z.ltb_lt _ _)), Hsteps by lia.
  repeat split; [f_equal; lia | lia | lia | parity; halves].
Qed.
