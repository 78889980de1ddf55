(* Why a pass of core/modinv/jump.h yields the jump matrix, in integers. test_steps.py shows that the code's
   words hold these integers. A word has 2 (N + 2) bits, and a pass makes n <= N steps. *)
From Coq Require Import ZArith Lia.
From Proofs Require Import Transition Divstep.
Open Scope Z_scope.

(* With 2^(2N + 2) added to g, the steps leave the matrix's right column, scaled to 2^N, in the high halves. *)
Theorem high_halves_hold_a_column n spare d0 f0 g0 :
  let N := (n + spare)%nat in
  let small := State d0 f0 g0 in
  let packed := State d0 f0 (g0 + two N * two (N + 2)) in
  Z.odd f0 = true ->
  d (steps n packed) = d (steps n small) /\
  f (steps n packed) = f (steps n small) + two spare * m01 (jump n small) * two (N + 2) /\
  g (steps n packed) = g (steps n small) + two spare * m11 (jump n small) * two (N + 2).
Proof.
  intros N small packed Hf.
  assert (EN : two N = two n * two spare) by apply two_add.
  destruct (jump_needs_low_bits_only n packed small) as [Ejump Ed].
  { repeat split; cbn [f g small packed]; [exists 0 | exists (two spare * two (N + 2))]; lia. }
  pose proof (jump_equals_steps n packed Hf) as Hp. pose proof (jump_equals_steps n small Hf) as Hs.
  rewrite Ejump in Hp. injection Hp as Hpf Hpg. injection Hs as Hsf Hsg. rewrite EN in Hpf, Hpg.
  pose proof (two_pos n). split; [exact Ed|]. split; apply (Z.mul_reg_l _ _ (two n)); lia.
Qed.

(* f0 is odd, so a row's left entry u follows from its right entry v and its word, modulo half a word. *)
Theorem left_column_follows half unit f0 g0 inverse u v low :
  u * f0 + v * g0 = unit * low -> (half | f0 * inverse - 1) ->
  (half | (low + v * half) * (inverse * unit) - v * (g0 * inverse) - u).
Proof.
  intros E [i Hi]. exists (v * inverse * unit + u * i).
  apply (f_equal (Z.mul inverse)) in E. apply (f_equal (Z.mul u)) in Hi. lia.
Qed.

(* The signed halves of a word, where a half has N + 2 bits. *)
Definition high (N : nat) (word : Z) : Z := (word + 2 * two N) / two (N + 2).
Definition low (N : nat) (word : Z) : Z := word - high N word * two (N + 2).

Lemma halves_of N a b : Z.abs a <= two N -> high N (a + b * two (N + 2)) = b /\ low N (a + b * two (N + 2)) = a.
Proof.
  intros Ha. unfold low. enough (high N (a + b * two (N + 2)) = b) as -> by lia.
  symmetry. pose proof (two_pos N). apply (Z.div_unique_pos _ _ _ (a + 2 * two N)); rewrite two_add; cbn [two]; lia.
Qed.

(* ctf_jump_pass: the matrix, and d afterwards. inverse is 1 / f0 modulo half a word. *)
Definition pass (N n : nat) (d0 f0 g0 inverse : Z) : matrix * Z :=
  let last := steps n (State d0 f0 (g0 + two N * two (N + 2))) in
  let left word := low N (word * (inverse * two N) - high N word * (g0 * inverse)) in
  (Matrix (left (f last)) (high N (f last)) (left (g last)) (high N (g last)), d last).

Theorem pass_yields_the_jump_matrix n spare d0 f0 g0 inverse :
  let N := (n + spare)%nat in
  let s := State d0 f0 g0 in
  Z.odd f0 = true -> 0 <= f0 < two N -> 0 <= g0 < two N -> (two (N + 2) | f0 * inverse - 1) ->
  pass N n d0 f0 g0 inverse = (times (two spare) (jump n s), d (steps n s)).
Proof.
  intros N s Hodd Hf Hg Hinverse.
  assert (row : forall u v x, u * f0 + v * g0 = two N * x -> Z.abs x <= two N -> Z.abs u <= two N ->
    let word := x + v * two (N + 2) in
    high N word = v /\ low N (word * (inverse * two N) - v * (g0 * inverse)) = u).
  { intros u v x E Hx Hu word. split; [now apply halves_of|].
    destruct (left_column_follows _ _ _ _ _ _ _ _ E Hinverse) as [k Hk].
    rewrite <- (proj2 (halves_of N u k Hu)). f_equal. unfold word. lia. }
  unfold pass. destruct (high_halves_hold_a_column n spare d0 f0 g0 Hodd) as (Ed & Ef & Eg).
  fold N s in Ed, Ef, Eg. rewrite Ed, Ef, Eg. clear Ed Ef Eg.
  destruct (f_and_g_never_grow n s (two N)) as [Bf Bg]; [cbn [f g s]; lia ..|].
  pose proof (bounded_times (two spare) _ _ (jump_bounded n s)) as B. pose proof (two_pos spare).
  rewrite Z.abs_eq, Z.mul_comm, <- two_add in B by lia. fold N in B. destruct B as [B0 B1]. cbn [times m00 m01 m10 m11] in B0, B1.
  pose proof (f_equal (scale (two spare)) (jump_equals_steps n s Hodd)) as E.
  rewrite <- apply_times, scale_scale, Z.mul_comm, <- two_add in E. injection E as E0 E1.
  destruct (row _ _ _ E0 Bf) as [-> ->]; [lia|]. now destruct (row _ _ _ E1 Bg) as [-> ->]; [lia|].
Qed.

(* ctf_jump: two passes make one jump, if each starts from the right low bits. *)
Theorem two_passes_make_a_jump a b c c' s first second :
  same_low_bits a first s -> same_low_bits b second (steps a s) ->
  compose (times c' (jump b second)) (times c (jump a first)) = times (c * c') (jump (a + b) s).
Proof.
  intros H1 H2. rewrite jumps_compose.
  rewrite (proj1 (jump_needs_low_bits_only _ _ _ H1)), (proj1 (jump_needs_low_bits_only _ _ _ H2)).
  entries. f_equal; ring.
Qed.

(* asm/x86_64/modinv halves the word of f, which needs v to be even. *)
Theorem top_right_is_even n s : (2 | m01 (jump (n + 1) s)).
Proof.
  rewrite jumps_compose. cbn [jump]. unfold step_matrix.
  destruct (Z.odd (g _)), (0 <? d (steps n s)); entries; apply Z.divide_add_r; apply Z.divide_mul_l, Z.mod_divide; easy.
Qed.

(* It also starts the next pass without u: from f0 + f' 2^N and g0 + g' 2^N, a row gives
   low + u f' + v g', and modulo unit = 2^N that is low + v (g' - f' g0 / f0). *)
Theorem next_pass_needs_one_column unit f0 g0 f' g' inverse u v low :
  u * f0 + v * g0 = unit * low -> (unit | f0 * inverse - 1) ->
  (unit | (low + u * f' + v * g') - (low + v * (g' - f' * (g0 * inverse)))).
Proof.
  intros E [i Hi]. exists (f' * (low * inverse - u * i)).
  apply (f_equal (Z.mul (f' * inverse))) in E. apply (f_equal (Z.mul (f' * u))) in Hi. lia.
Qed.
