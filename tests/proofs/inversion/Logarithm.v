(* Comparisons of logarithms without real numbers: a log2 x <= b means x^a <= 2^b. The powers have millions
   of bits, so they are bounded from above in floating point, rounding up. *)
From Coq Require Import ZArith Lia.
Open Scope Z_scope.

Definition float : Type := Z * Z.
Definition above (x : Z) (v : float) : Prop := 0 <= snd v /\ 0 <= x <= fst v * 2 ^ snd v.

Definition times (a b : float) : float :=
  let m := fst a * fst b in
  let excess := Z.max 0 (Z.log2 m - 96) in
  (- (- m / 2 ^ excess), snd a + snd b + excess).

Fixpoint power (x : Z) (p : positive) : float :=
  match p with
  | xH => (x, 0)
  | xO p => let r := power x p in times r r
  | xI p => let r := power x p in times (x, 0) (times r r)
  end.

Definition log2_of_power (x : Z) (p : positive) : Z := let r := power x p in Z.log2_up (fst r) + snd r.

Lemma times_above x y a b : above x a -> above y b -> above (x * y) (times a b).
Proof.
  unfold above, times. cbn [fst snd]. intros (Ha & Hx0 & Hx) (Hb & Hy0 & Hy).
  set (m := fst a * fst b). pose proof (Z.le_max_l 0 (Z.log2 m - 96)) as Hk. set (k := Z.max _ _) in *.
  clearbody k. split; [lia|]. split; [now apply Z.mul_nonneg_nonneg|].
  rewrite (Z.mul_le_mono_nonneg _ _ _ _ Hx0 Hx Hy0 Hy), (Z.pow_add_r _ _ k) by lia.
  pose proof (Z.mul_div_le (- m) (2 ^ k) ltac:(now apply Z.pow_pos_nonneg)) as H.
  apply (Z.mul_le_mono_nonneg_r _ _ (2 ^ (snd a + snd b))) in H; [|now apply Z.pow_nonneg].
  rewrite Z.pow_add_r in * by easy. revert H. generalize (- m / 2 ^ k). subst m. lia.
Qed.

Lemma power_above x p : 0 <= x -> above (x ^ Z.pos p) (power x p).
Proof.
  intros Hx. assert (above x (x, 0)) by (unfold above; cbn [fst snd]; lia).
  induction p as [p IH | p IH |]; cbn [power].
  - rewrite Pos2Z.inj_xI, Z.add_1_r, Z.pow_succ_r, Z.pow_twice_r by lia. auto using times_above.
  - rewrite Pos2Z.inj_xO, Z.pow_twice_r. auto using times_above.
  - now rewrite Z.pow_1_r.
Qed.

Lemma log2_of_power_sound x p b : 0 <= x -> log2_of_power x p <= b -> 0 <= b /\ x ^ Z.pos p <= 2 ^ b.
Proof.
  unfold log2_of_power. intros Hx Hb. destruct (power_above x p Hx) as (He & _ & H).
  destruct (power x p) as [m e]. cbn [fst snd] in *. pose proof (Z.log2_up_nonneg m). split; [lia|].
  rewrite H, <- (Z.pow_le_mono_r 2 _ _ eq_refl Hb), Z.pow_add_r by easy.
  apply Z.mul_le_mono_nonneg_r; [now apply Z.pow_nonneg|].
  destruct (Z_lt_le_dec 0 m) as [Hm | Hm]; [now apply Z.log2_up_le_pow2|].
  transitivity 0; [easy | now apply Z.pow_nonneg].
Qed.

(* n >= floor ((a log2 m + b) / d), where log2 is the real logarithm. *)
Definition reaches (a : positive) (b d m : Z) (n : nat) :
  Prop := m ^ Z.pos a * 2 ^ b < 2 ^ (d * Z.of_nat (S n)).

Lemma reaches_from_bits a b d m bits n :
  0 <= b -> 0 < d -> 0 <= bits -> 0 <= m <= 2 ^ bits -> (Z.pos a * bits + b) / d <= Z.of_nat n ->
  reaches a b d m n.
Proof.
  intros Hb Hd Hbits Hm Hn. apply Z.le_lt_trans with ((2 ^ bits) ^ Z.pos a * 2 ^ b).
  - apply Z.mul_le_mono_nonneg_r; [now apply Z.pow_nonneg | now apply Z.pow_le_mono_l].
  - rewrite <- Z.pow_mul_r, <- Z.pow_add_r by lia. apply Z.pow_lt_mono_r; [easy | lia |].
    pose proof (Z.mul_succ_div_gt (Z.pos a * bits + b) d Hd). nia.
Qed.

(* In units of 2^-w: if log2 s <= -d/a and log2 r <= b/a, then s^(n + 1) r m < 1. *)
Lemma reaches_below_one a b d w s r m n :
  0 <= b -> 0 <= d -> 0 <= w -> 0 <= s -> 0 <= r -> 0 <= m ->
  log2_of_power s a <= w * Z.pos a - d -> log2_of_power r a <= w * Z.pos a + b -> reaches a b d m n ->
  s ^ Z.of_nat (S n) * (r * m) < (2 ^ w) ^ Z.of_nat (S n) * 2 ^ w.
Proof.
  unfold reaches. intros Hb Hd Hw Hs Hr Hm Ls Lr H.
  apply (log2_of_power_sound _ _ _ Hs) in Ls as [Hgap Ls].
  apply (log2_of_power_sound _ _ _ Hr) in Lr as [_ Lr].
  pose proof (Nat2Z.is_nonneg (S n)) as Hk. revert H Hk. generalize (Z.of_nat (S n)). intros k H Hk.
  pose proof (Pos2Z.is_pos a) as Ha. revert Ls Lr Hgap H Ha. generalize (Z.pos a). clear a.
  intros a Ls Lr Hgap H Ha.
  apply (Z.pow_lt_mono_l_iff _ _ a);
    auto using Z.mul_nonneg_nonneg, Z.pow_nonneg, Z.le_0_2.
  rewrite !Z.pow_mul_l, <- (Z.pow_mul_r s), (Z.mul_comm k), Z.pow_mul_r by lia.
  apply Z.le_lt_trans with ((2 ^ (w * a - d)) ^ k * (2 ^ (w * a + b) * m ^ a)).
  - apply Z.mul_le_mono_nonneg;
      auto using Z.mul_nonneg_nonneg, Z.pow_nonneg, Z.mul_le_mono_nonneg_r, Z.pow_le_mono_l.
  - rewrite <- !Z.pow_mul_r by nia.
    replace (w * (k * a)) with ((w * a - d) * k + d * k) by ring. rewrite !Z.pow_add_r by nia.
    apply (Z.mul_lt_mono_pos_l (2 ^ ((w * a - d) * k) * 2 ^ (w * a))) in H;
      [|apply Z.mul_pos_pos; apply Z.pow_pos_nonneg; nia].
    revert H. generalize (2 ^ ((w * a - d) * k)) (2 ^ (w * a)) (2 ^ b) (m ^ a) (2 ^ (d * k)). clear. lia.
Qed.
