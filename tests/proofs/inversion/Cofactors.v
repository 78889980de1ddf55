(* The cofactors (d, e) of core/modinv/gcd.h, as whole numbers: an update keeps them in (-2m, m) and keeps their
   congruences, and at the end one of them gives the answer. m is any odd number above 0. *)
From Coq Require Import ZArith Znumtheory Bool Lia.
From Proofs Require Import Transition.
Open Scope Z_scope.

Definition if_negative (x c : Z) : Z := if x <? 0 then c else 0.

(* ctf_gcd_multiple, for the divisor 2^w. It reads the signs of d and e, and the low w bits of their sum. *)
Definition multiple (w : nat) (inverse u v d e sum : Z) : Z :=
  let lift := if_negative d u + if_negative e v in lift - (sum * inverse + lift) mod two w.

Definition cofactor (w : nat) (m inverse u v d e : Z) : Z :=
  (u * d + v * e + multiple w inverse u v d e (u * d + v * e) * m) / two w.

Definition cofactors (w : nat) (m inverse : Z) (t : matrix) (de : Z * Z) : Z * Z :=
  (cofactor w m inverse (m00 t) (m01 t) (fst de) (snd de), cofactor w m inverse (m10 t) (m11 t) (fst de) (snd de)).

Lemma row_bound u v a b r top :
  Z.abs u + Z.abs v <= r -> Z.abs a <= top -> Z.abs b <= top -> Z.abs (u * a + v * b) <= r * top.
Proof.
  intros. etransitivity; [apply Z.abs_triangle|]. rewrite !Z.abs_mul.
  transitivity (Z.abs u * top + Z.abs v * top); [apply Z.add_le_mono; apply Z.mul_le_mono_nonneg_l; lia|].
  rewrite <- Z.mul_add_distr_r. apply Z.mul_le_mono_nonneg_r; lia.
Qed.

Theorem cofactor_keeps_its_range w m inverse u v d e :
  (two w | m * inverse - 1) -> Z.abs u + Z.abs v <= two w -> -2 * m < d < m -> -2 * m < e < m ->
  let next := cofactor w m inverse u v d e in
  -2 * m < next < m /\ (m | two w * next - (u * d + v * e)).
Proof.
  intros [i Hi] Huv Hd He. unfold cofactor, multiple. pose proof (two_pos w) as W.
  set (sum := u * d + v * e). set (lift := if_negative d u + if_negative e v).
  assert (B : Z.abs (sum + lift * m) <= two w * (m - 1)).
  { replace (sum + lift * m) with (u * (d + if_negative d m) + v * (e + if_negative e m))
      by (unfold sum, lift, if_negative; destruct (d <? 0), (e <? 0); ring).
    apply row_bound; [easy | ..]; unfold if_negative; [destruct (Z.ltb_spec d 0) | destruct (Z.ltb_spec e 0)]; lia. }
  clearbody sum lift. destruct (mod_divides (sum * inverse + lift) (two w)) as [j Hj].
  pose proof (Z.mod_pos_bound (sum * inverse + lift) _ W) as R. set (r := _ mod _) in *. clearbody r.
  assert (E : sum + (lift - r) * m = (- sum * i - j * m) * two w).
  { apply (f_equal (Z.mul sum)) in Hi. apply (f_equal (Z.mul m)) in Hj. lia. }
  rewrite E, Z.div_mul by lia. set (next := - sum * i - j * m) in *. clearbody next. cbv zeta.
  split; [|exists (lift - r); lia].
  assert (0 <= r * m <= two w * m) by (clear - R Hd; nia).
  split; apply (Z.mul_lt_mono_pos_l (two w)); lia.
Qed.

(* What a right inversion returns: numerator / x modulo m, or else that x has no inverse. *)
Definition answers (m x numerator : Z) (result : option Z) : Prop :=
  match result with
  | Some y => Z.gcd m x = 1 /\ 0 <= y < m /\ (m | x * y - numerator)
  | None => Z.gcd m x <> 1
  end.

(* ctf_gcd_finish. *)
Definition finish (m f g d : Z) : option Z := if (Z.abs f =? 1) && (g =? 0) then Some ((f * d) mod m) else None.

Section Invariant.
Variables m x numerator : Z.
Hypothesis m_is_odd : Z.odd m = true.

Definition invariant (de fg : Z * Z) : Prop :=
  -2 * m < fst de < m /\ -2 * m < snd de < m /\ tracks m x numerator de fg.

Lemma invariant_at_the_start : 0 <= numerator < m -> invariant (0, numerator) (m, x).
Proof. intros. repeat split; cbn [fst snd]; try lia; [exists numerator | exists 0]; ring. Qed.

Theorem update_keeps_the_invariant w inverse t de fg fg' :
  (two w | m * inverse - 1) -> bounded (two w) t -> apply t fg = scale (two w) fg' ->
  invariant de fg -> invariant (cofactors w m inverse t de) fg'.
Proof.
  intros Hinverse [B0 B1] E (Hd & He & T).
  destruct (cofactor_keeps_its_range _ _ _ _ _ _ _ Hinverse B0 Hd He) as [R0 C0].
  destruct (cofactor_keeps_its_range _ _ _ _ _ _ _ Hinverse B1 Hd He) as [R1 C1].
  split; [exact R0|]. split; [exact R1|].
  exact (tracks_reduce m x numerator w (apply t de) (cofactors w m inverse t de) fg' m_is_odd C0 C1 (tracks_apply _ _ _ _ _ _ _ _ E T)).
Qed.

(* An answer is right whenever there is one, and there is one if need be once g = 0. *)
Theorem finish_is_right f g d e :
  invariant (d, e) (f, g) -> Z.gcd f g = Z.gcd m x -> g = 0 \/ finish m f g d <> None ->
  answers m x numerator (finish m f g d).
Proof.
  intros (Hd & _ & [i Hi] & _) G. unfold finish. cbn [fst snd] in *.
  destruct (Z.eqb_spec g 0) as [->|]; [|rewrite Bool.andb_false_r; intuition].
  rewrite Z.gcd_0_r in G. intros _. destruct (Z.eqb_spec (Z.abs f) 1) as [F|]; cbn [andb answers]; [|lia].
  split; [lia|]. split; [apply Z.mod_pos_bound; lia|]. destruct (mod_divides (f * d) m) as [j Hj].
  exists (x * j - f * i). apply (f_equal (Z.mul x)) in Hj. assert (f = 1 \/ f = -1) as [-> | ->] by lia; lia.
Qed.
End Invariant.
