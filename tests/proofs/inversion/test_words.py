"""The word-level steps of the shipped inversion equal those of the Coq files, for all words, by z3."""

import itertools
import unittest

import z3

from .llvm import Program, translate

JUMP, BINGCD, TUNED = "core/modinv/jump.h", "core/modinv/bingcd.h", "asm/x86_64/modinv/step.h"
WORDS = (32, 64)
EXACT = 72  # bits that hold every integer below without wrapping


def exact(word):
    return z3.SignExt(EXACT - word.size(), word)


def within(bound, *values):
    return z3.And([z3.And(-bound <= x, x <= bound) for x in values])


def equal(left, right):
    return [x == y for x, y in zip(left, right)]


def c_int(value):
    return z3.BitVecVal(value, 32)


def divstep(d, f, g):
    """`step` of Divstep.v."""
    odd, swap = g & 1 == 1, z3.And(g & 1 == 1, d > 0)
    return z3.If(swap, 2 - d, 2 + d), z3.If(swap, g, f), z3.If(swap, g - f, z3.If(odd, g + f, g)) >> 1


def unpacked(fields, whole):
    """The (d, F, G) that a ctf_packed stands for."""
    a, b, z = map(exact, fields)
    return -2 * z - (1 - whole), 2 * b + 1, a + 1


def packed_step(program, word, whole, function="ctf_packed_step", flip=0):
    """F and G start within the bound and never grow; |d| grows by 2 a step at most. The code has z ^ flip."""
    a, b, z = z3.BitVecs("a b z", word)
    state, (d, f, g) = program.struct(a, b, z ^ flip), unpacked((a, b, z), whole)
    program.call(function, state, c_int(whole))
    a, b, z = program.fields(state, 3)
    given = z3.And(within(2 ** (word - 2) + 2 ** (word // 2 - 2), f, g), within(2 ** (word - 2), d))
    return given, equal(unpacked((a, b, z ^ flip), whole), divstep(d, f, g))


def jump_pass(program, word):
    """Around its steps, ctf_jump_pass packs and unpacks as the theorems of Packed.v suppose."""
    half, n = word // 2, word // 2 - 2
    f, g, z, inverse, a, b, f1, g1, v, r = z3.BitVecs("f g z inverse a b f1 g1 v r", word)
    f0, g0, claims = f & (2**n - 1), g & (2**n - 1), []

    def steps(state, _):
        start = -2 * exact(z), exact(f0), exact(g0) + 2 ** (word - 2)
        claims.extend(equal(unpacked(program.fields(state, 3), 1), start))
        program.set_fields(state, (a, b))

    def invert(x, bits):
        claims.append(z3.And(x == f0, bits >= half))
        return inverse

    program.stubs = {"ctf_packed_step": steps, "ctf_limb_inverse": invert}
    matrix = program.struct()
    program.call("ctf_jump_pass", matrix, program.struct(a, b, z), f, g, c_int(1), c_int(1))
    entries = program.fields(matrix, 4)
    claims.extend(equal(entries[1::2], (v, r)))
    for left, right, packed in ((*entries[:2], 2 * b + 1), (*entries[2:], a + 1)):
        claims.append(left == (packed * (inverse << n) - right * (g0 * inverse)) << half >> half)
    ends = equal(unpacked((a, b, z), 1)[1:], (exact(f1) + (exact(v) << half), exact(g1) + (exact(r) << half)))
    return z3.And(f & 1 == 1, *ends, within(2**n, f1, g1, v, r)), claims


def limb_inverse(program, word, bits):
    """The error is a power of the first guess's, which 32 divides. The power is found by algebra."""
    x, guess = z3.BitVecs("x guess", word)
    first, error = (3 * x) ^ 2, 1 - x * guess
    inverse = z3.substitute(program.call("ctf_limb_inverse", x, c_int(bits)), (first, guess))
    for _ in range(((bits - 1) // 5).bit_length()):
        error *= error
    rest = z3.simplify(1 - x * inverse - error, som=True, som_blowup=10**6)
    return x & 1 == 1, [z3.BoolVal(rest.eq(z3.BitVecVal(0, word))), (1 - x * first) & 31 == 0]


def binary_gcd_step(program, word):
    """`step` and `step_matrix` of BinaryGcd.v, whose a and b are g and f. A row is linear in its entries."""
    fields = z3.BitVecs("f g f_row g_row", word)
    state, (b, a, b_row, a_row) = program.struct(*fields), map(exact, fields)
    program.call("ctf_bingcd_step", state)
    odd, swap = a & 1 == 1, z3.And(a & 1 == 1, a < b)

    def new_a(a, b):
        return z3.If(swap, b - a, z3.If(odd, a - b, a))

    expected = z3.If(swap, a, b), new_a(a, b) >> 1, 2 * z3.If(swap, a_row, b_row), new_a(a_row, b_row)
    given = z3.And(a >= 0, b >= 0, within(2 ** (word - 2), a, b), within(2 ** (word - 3), a_row, b_row))
    return given, equal(map(exact, program.fields(state, 4)), expected)


def packed_halves(program, word):
    low, high = z3.BitVecs("low high", word)
    found = [program.call(name, low + (high << word // 2)) for name in ("ctf_packed_low", "ctf_packed_high")]
    return within(2 ** (word // 2 - 2), low, high), equal(found, (low, high))


def satisfiable(*conditions):
    solver = z3.Then(z3.With("simplify", mul2concat=True), "bit-blast", "sat").solver()
    solver.add(*conditions)
    verdict = solver.check()
    assert verdict != z3.unknown
    return verdict == z3.sat


def refutable(text, statement, *arguments):
    """Whether some input that is allowed gives a wrong result, or undefined behaviour."""
    program = Program(text)
    given, claims = statement(program, *arguments)
    assert satisfiable(given), "the premises contradict each other"
    return any(satisfiable(given, z3.Not(claim)) for claim in [*claims, z3.And(program.defined)])


class Words(unittest.TestCase):
    def prove(self, header, faults, statement, word, *arguments):
        """Each fault is a substitution in the IR, which must make the statement false."""
        text = translate(header, word)
        self.assertFalse(refutable(text, statement, word, *arguments))
        for right, wrong in faults:
            self.assertTrue(
                refutable(text.replace(right, wrong), statement, word, *arguments), f"missed {wrong}"
            )

    def test_packed_step(self):
        for word, whole in itertools.product(WORDS, (0, 1)):
            self.prove(JUMP, [("ashr", "lshr"), ("sub nsw", "add nsw")], packed_step, word, whole)

    def test_tuned_step(self):
        self.prove(
            TUNED, [("sar ", "shr "), ("cmovc", "cmovnc")], packed_step, 64, 0, "ctf_tuned_step", 2**63 - 1
        )

    def test_jump_pass(self):
        for word in WORDS:
            self.prove(JUMP, [("ashr", "lshr")], jump_pass, word)

    def test_limb_inverse(self):
        for word in WORDS:
            for bits in (word // 2, word - 4):
                self.prove(JUMP, [("icmp ult", "icmp eq")], limb_inverse, word, bits)

    def test_binary_gcd_step(self):
        for word in WORDS:
            self.prove(BINGCD, [("sub nsw", "add nsw")], binary_gcd_step, word)

    def test_packed_halves(self):
        for word in WORDS:
            self.prove(JUMP, [("ashr", "lshr")], packed_halves, word)
