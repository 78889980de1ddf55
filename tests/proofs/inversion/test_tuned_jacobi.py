"""The Jacobi symbol for x86-64 is that of `divsteps_give_the_jacobi_symbol` in JacobiDivsteps.v.

Its passes are the inversion's, so the statements of test_tuned.py show that they make the right steps, and
add each to the trail. The statements here show what the trail then holds. A sign of -1 is True.
"""

import itertools
import operator

import z3
from symbolic.bits import Bits, term, widen
from symbolic.integers import Integers
from symbolic.memory import allocate
from symbolic.paths import Proofs, expect

from . import model, test_tuned
from .model import SIZES, TUNED, TUNED_FLAGS
from .test_jacobi import product, three, three_or_five
from .test_tuned import GENERAL, INVERSION, LIMBS, NULL, PASS, SIZE, SPECIALISED

JACOBI = "asm/x86_64/modinv/jacobi.h"
LENGTH = 33


def flips(b, new_b):
    """`by_low_bits` times `by_signs`."""
    f, new_f = (2 * widen(x, 65) + 1 for x in (b, new_b))
    return product(z3.And(z3.Not(three(f)), three(new_f)), three_or_five(new_f), z3.And(f > 0, new_f < 0))


def sums(program, _):
    """Each lane sums two words for every fourth step of a trail."""
    domain = program.domain
    trail, wanted = ([domain.word(64) for _ in range(count)] for count in (LENGTH, 8))
    state = program.array(wanted, 64)
    program.call("ctf_flips_add", state, program.array(trail, 64))
    for i, (b, new_b) in enumerate(itertools.pairwise(trail)):
        wanted[i % 4] ^= new_b & ~b
        wanted[4 + i % 4] ^= new_b
    domain.prove("the sums", *map(operator.eq, program.read(state, 8, 64), wanted))


def total(program, _):
    """Adding those two words to any lane flips the total as the step does. A step to 0 flips nothing."""
    domain = program.domain
    b, new_b, *before = (domain.word(64) for _ in range(10))
    lane, after = domain.each(range(4)), list(before)
    after[lane] ^= new_b & ~b
    after[4 + lane] ^= new_b
    empty, old, new = (
        term(program.call("ctf_flips_total", program.array(x, 64)), 64) < 0 for x in ([0] * 8, before, after)
    )
    domain.prove(
        "the sign", z3.Not(empty), new == product(old, flips(b, new_b)), z3.Not(flips(b, term(0, 64)))
    )


def late_step(program, _):
    """The trail gets the sign of F = f1 + v * 2^32, and the low bits of `mended_low_bits_are_true`."""
    domain, added = program.domain, []
    half_f1, half_v, c = widen(domain.word(30), 64), widen(domain.word(31), 64), domain.word(32)
    b, p, trail = half_f1 + (half_v << 32), allocate(24), allocate(24)
    key = program.array([0] * 16 + [c] + [0] * 7, 32)
    step, halves = allocate(40), []

    def end(*arguments):
        expect(halves == [arguments] == [(step, p)], "the step's halves")
        p.write(program.vector([0, b, 0], 64))

    program.stubs.update(ctf_step_begin=lambda *arguments: halves.append(arguments), ctf_step_end=end)
    program.stubs["ctf_trail_add"] = lambda *arguments: added.append(arguments)
    program.call("ctf_pass_late_step", step, p, key, trail)
    ((pointer, found),) = added
    expect(pointer == trail and model.same(program.read(p, 3, 64), [0, b, 0]), "the step")
    domain.prove("the sign", (found < 0) == (b < 0))
    domain.prove("the low bits", (found - b - half_v * widen(c, 64)) & 3 == 0)


def whole_symbol(program, _, count):
    """`passes_sign`, and the verdict. The limbs are always one pass behind the words."""
    domain, words, fs, trails, summed, calls = program.domain, [], [term(0, 64)], [], [], []
    limbs, done, all_flips = allocate(96), domain.each((0, 2**64 - 1)), domain.word(64)
    state = program.struct("ctf_lanes", limbs, NULL, [None] * 32, 3)

    def steps(p, trail, how_many):
        words.append(domain.word(64))
        p.write(program.vector([0, words[-1], 0], 64))
        trails.append([domain.word(64) for _ in range(1 + how_many)])
        for i, b in enumerate(trails[-1]):
            program.run("ctf_trail_add" if i else "ctf_trail_start", trail, b)

    def first_pass(p, key, s, trail, *_):
        calls.append((p, key, s, trail))
        steps(p, trail, domain.each((1, SIZE)))
        return count

    def add(pointer, trail):
        expect(
            program.read(pointer, 8, 64) == [0] * 8, "the sums start as zeros, and nothing else writes them"
        )
        summed.append(program.read(trail, LENGTH, 64))

    def later_pass(p, key, s, trail):
        expect((p, key, s, trail) == calls[0], "a pass's arguments")
        fs.append(domain.word(64))
        (limbs + 64).write(program.vector([fs[-1]], 64))
        steps(p, trail, SIZE)

    def verdict(s):
        expect(calls[1:] == [calls[0][:3]] and s == calls[0][2], "the last pass comes first")
        return done

    program.stubs.update(ctf_first_pass=first_pass, ctf_pass_overlapped=later_pass, ctf_lanes_done=verdict)
    program.stubs["ctf_pass_apply_last"] = lambda *arguments: calls.append(arguments)
    program.stubs.update(ctf_flips_add=add, ctf_flips_total=lambda _: len(summed) > count and all_flips)
    found = program.call("ctf_tuned_jacobi_symbol", NULL, NULL, 64, 1, state)
    expect(len(words) == count + 1, "the number of passes")
    for seen, trail in zip(summed, trails, strict=True):
        expect(
            model.same(seen, trail + [0] * (LENGTH - len(trail))), "each trail is summed, with zeros after it"
        )
    negative = [f < 0 for f in fs] + [three(2 * trails[-1][-1] + 1)]  # the last f is 1 or -1
    differ = [
        z3.And(after != before, after != (word < 0))
        for before, after, word in zip(negative, negative[1:], words)
    ]
    sign = product(all_flips < 0, *differ)
    domain.prove("the symbol", term(found, 32) == (z3.If(sign, term(-1, 32), 1) if done else 0))


class TunedJacobi(Proofs):
    def prove(self, domain, statement, cases, *faults):
        self.check(TUNED, domain, statement, cases, faults, TUNED_FLAGS)

    def test_start(self):
        cases = [(*case, False) for case in (*SPECIALISED[:2], GENERAL[0])]
        self.prove(Bits, test_tuned.start, cases, (LIMBS, "(int64_t)scale[i] : 0", "(int64_t)scale[i] : 1"))

    def test_pass(self):
        cases = [(*case, False, False) for case in (GENERAL[1], *SPECIALISED[:2], test_tuned.LONG)]
        faults = [
            (PASS, "trail != NULL ? 2 : 0", "trail != NULL ? 1 : 0"),
            (PASS, "ctf_trail_start(trail, p->b)", "ctf_trail_start(trail, p->a)"),
        ]
        self.prove(Integers, test_tuned.one_pass, [*cases, (*GENERAL[0], True, False)], *faults)

    def test_first_pass(self):
        cases = [(64, bits, False) for bits in SIZES]
        self.prove(Integers, test_tuned.whole_inversion, cases, (INVERSION, "(trail, p->b)", "(trail, 0)"))

    def test_flips(self):
        self.prove(Bits, sums, [(64,)], (JACOBI, "after & ~", "after & "))
        self.prove(Bits, total, [(64,)], (JACOBI, "values, 1)", "values, 2)"))

    def test_late_step(self):
        self.prove(Bits, late_step, [(64,)], (PASS, "(key->c) & 3", "(key->c) & 1"))

    def test_symbol(self):
        faults = [(JACOBI, "f_before = f_after;", ""), (JACOBI, "trail.next[-1]", "trail.next[-2]")]
        self.prove(Bits, whole_symbol, [(64, count) for count in (0, 1, 3)], *faults)
