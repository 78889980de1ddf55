"""The shipped divsteps on single words equal those of Divstep.v and Packed.v."""

import z3
from symbolic import x86
from symbolic.bits import Bits, widen, within
from symbolic.integers import Integers
from symbolic.paths import Proofs, expect

from . import model
from .model import PORTABLE, TUNED, TUNED_FLAGS, WORDS, pass_steps

JUMP, TYPES, STEP = "core/modinv/jump.h", "core/modinv/types.h", "asm/x86_64/modinv/step.h"


def divstep(d, f, g):
    """`step` of Divstep.v."""
    odd, swap = g & 1 == 1, z3.And(g & 1 == 1, d > 0)
    return z3.If(swap, 2 - d, 2 + d), z3.If(swap, g, f), z3.If(swap, g - f, z3.If(odd, g + f, g)) >> 1


def unpacked(a, b, z, whole):
    """The (d, F, G) that a ctf_packed stands for."""
    a, b, z = (widen(x, x.size() + 8) for x in (a, b, z))
    return -2 * z - (1 - whole), 2 * b + 1, a + 1


def packed_step(program, word, whole, tuned=False):
    """F and G start within the bound and never grow; |d| grows by 2 a step at most."""
    domain, flip, program.assembly = program.domain, (2**63 - 1) * tuned, x86.run
    a, b, z = (domain.word(word) for _ in range(3))
    d, f, g = unpacked(a, b, z, whole)
    domain.assume(within(2 ** (word - 2) + 2 ** pass_steps(word), f, g), within(2 ** (word - 2), d))
    state = program.array([a, b, z ^ flip], word)
    if tuned:
        step = program.array([domain.word(word) for _ in range(5)], word)
        program.call("ctf_step_begin", step, state)
        program.call("ctf_step_end", step, state)
    else:
        program.call("ctf_packed_step", state, whole)
    a, b, z = program.read(state, 3, word)
    domain.prove("the step", *(x == y for x, y in zip(unpacked(a, b, z ^ flip, whole), divstep(d, f, g))))


def jump_pass(program, word, count):
    """ctf_jump_pass is `pass` of Packed.v."""
    domain, half, n = program.domain, word // 2, pass_steps(word)
    f, g, z, inverse, whole = 2 * domain.word(word - 1) + 1, *(domain.word(word) for _ in range(4))
    f0, g0 = (domain.unsigned(x, n) for x in (f, g))
    f1_half, v_half = domain.unknown(-1 << n - 1, (1 << n - 1) - 1), domain.unknown(-1 << n - 1, 1 << n - 1)
    g1, r = (domain.unknown(-1 << n, 1 << n) for _ in range(2))
    ends = [g1 + (r << half) - 1, f1_half + (v_half << half), z]
    calls = []

    def step(state, step_whole):
        a, b, _ = found = program.read(state, 3, word)
        if not calls:
            domain.prove_equal("F at the start", 2 * b + 1, f0)
            domain.prove_equal("G at the start", a + 1, g0 + (1 << word - 2))
        expect(
            step_whole is whole and found[2] is z and (not calls or model.same(found, ends)),
            "the steps' state",
        )
        state.write(program.vector(ends, word))
        calls.append(state)

    def invert(x, bits):
        domain.prove_equal("what is inverted", x, f0)
        expect(bits >= half, "the inverse's length")
        return inverse

    program.stubs = {"ctf_packed_step": step, "ctf_limb_inverse": invert}
    state = program.array([0, 0, z], word)
    u, found_v, q, found_r = model.call_for_four(program, word, "ctf_jump_pass", state, f, g, count, whole)
    expect(len(calls) == count, "the number of steps")
    rows = [(2 * f1_half + 1, 2 * v_half), (g1, r)] if count else [(f0, 0), (g0, 1 << n)]
    model.prove_words(domain, "the right column", (found_v, found_r), [right for _, right in rows], word)
    for left, (low, right) in zip((u, q), rows):
        domain.prove_congruent(
            "the left column", left, (low * inverse << n) - right * g0 * inverse, 1 << half
        )
        domain.prove_within("the left column", domain.signed(left, word), -1 << half - 1, (1 << half - 1) - 1)


def limb_inverse(program, word, bits):
    """For each residue modulo 32, the product is a polynomial in the rest of x, and that polynomial is 1."""
    domain = program.domain
    x = 32 * domain.word(word - 5) + domain.each(range(1, 32, 2))
    domain.prove_congruent("the inverse", x * program.call("ctf_limb_inverse", x, bits), 1, 1 << bits)


def two_passes(program, word, count):
    """ctf_jump meets the premises of `two_passes_make_a_jump`."""
    domain, n = program.domain, pass_steps(word)
    f, g, whole, state = domain.word(word), domain.word(word), domain.word(32), program.array([], word)
    matrices, calls = [model.any_matrix(domain, n) for _ in range(2)], []

    def one_pass(p, low_f, low_g, steps, pass_whole):
        expect(p == state and pass_whole is whole and steps <= n, "a pass's arguments")
        u, v, q, r = matrices[0]
        wanted = [domain.cut(x, n)[1] for x in (u * f + v * g, q * f + r * g)] if calls else (f, g)
        for found, x in zip((low_f, low_g), wanted):
            domain.prove_congruent("the low bits that a pass starts from", found, x, 1 << n)
        calls.append(steps)
        return matrices[len(calls) - 1]

    program.stubs = {"ctf_jump_pass": model.returning_four(program, word, one_pass)}
    found = model.call_for_four(program, word, "ctf_jump", state, f, g, count, whole)
    expect(len(calls) == 2 and sum(calls) == count, "the number of steps")
    model.prove_words(domain, "the product", found, model.compose(*reversed(matrices)), word)


class Steps(Proofs):
    def test_packed_step(self):
        cases = [(word, whole) for word in WORDS for whole in (0, 1)]
        self.check(PORTABLE, Bits, packed_step, cases, [(JUMP, " + (swap & whole)", "")])

    def test_tuned_step(self):
        faults = [
            (STEP, "(cmovnz,", "(cmovz,"),
            (STEP, "(sarx, half", "(shrx, half"),
            (STEP, "(shrx,", "(sarx,"),
        ]
        self.check(TUNED, Bits, packed_step, [(64, 0, True)], faults, TUNED_FLAGS)

    def test_jump_pass(self):
        cases = [(word, count) for word in WORDS for count in (0, 1, pass_steps(word))]
        self.check(PORTABLE, Integers, jump_pass, cases, [(JUMP, "p->a + 1", "p->a")])

    def test_limb_inverse(self):
        cases = [(word, bits) for word in WORDS for bits in (word // 2, model.limb_bits(word))]
        self.check(PORTABLE, Integers, limb_inverse, cases, [(TYPES, "right = 5", "right = 8")])

    def test_two_passes(self):
        cases = [
            (word, k * pass_steps(word) + i) for word in WORDS for k, i in ((0, 1), (1, 0), (1, 1), (2, 0))
        ]
        self.check(
            PORTABLE, Integers, two_passes, cases, [(JUMP, "ctf_limb_mul(t.q, f)", "ctf_limb_mul(t.v, f)")]
        )
