(* Why a pass of core/modinv/jump.h yields the jump matrix, in integers. test_words.py shows that the code's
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

(* asm/x86_64/modinv starts the next pass without u: from f0 + f' 2^N and g0 + g' 2^N, a row gives
   low + u f' + v g', and modulo unit = 2^N that is low + v (g' - f' g0 / f0). *)
Theorem next_pass_needs_one_column unit f0 g0 f' g' inverse u v low :
  u * f0 + v * g0 = unit * low -> (unit | f0 * inverse - 1) ->
  (unit | (low + u * f' + v * g') - (low + v * (g' - f' * (g0 * inverse)))).
Proof.
  intros E [i Hi]. exists (f' * (low * inverse - u * i)).
  apply (f_equal (Z.mul (f' * inverse))) in E. apply (f_equal (Z.mul (f' * u))) in Hi. lia.
Qed.
