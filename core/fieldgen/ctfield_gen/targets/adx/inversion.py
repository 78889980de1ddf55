"""The inversion of asm/x86_64/modinv as one routine; routines/inversion.py has the outline.

The method is explained in those headers, and each method below is named for the function that it follows.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from ...field import Field
from ...ir import ones
from ...multiword import split
from ...routines.code import MOVE, STACK, Address, Line, Register
from ...routines.inversion import ADDEND, COUNT, LIMBS, NEXT, RESULT, SOURCE, STEPS, A, B, VectorInversion, Z


@dataclass(frozen=True)
class Vector:
    index: int
    is_half: bool = False  # whether it is the low 128 bits


CARRY_BIAS = 1 << 63 - STEPS
GAP = 3  # vector instructions after each half of a step
STEADY_MXCSR = 0x1FBF  # see asm/x86_64/timing.h

SWAP, TOP, ONE = map(Register, range(5, 8))
STRAIGHT, CROSSED, MULTIPLE, CARRY, INVERSE, RATIO, C, WORDS, RIGHT, MASK, T, U, V = map(Vector, range(13))
OLD_MXCSR, NEW_MXCSR = Address(STACK, 0), Address(STACK, 8)


def _half(x: Vector) -> Vector:
    return Vector(x.index, True)


class Inversion(VectorInversion):
    """Its frame holds two MXCSRs, two numbers, and the limbs, which it aligns."""

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.routine.frame = 16 + 16 * self.words + 32 * (self.count + 1)
        self.emit(("stmxcsr", OLD_MXCSR), (MOVE, STEADY_MXCSR, A), (MOVE, A, NEW_MXCSR))
        self.emit(("ldmxcsr", NEW_MXCSR), ("lfence",))
        self.start(self.canonical())
        self.all_passes()
        self.apply_last()
        self.finish()
        self.emit(("vzeroall",), ("lfence",), ("ldmxcsr", OLD_MXCSR))

    def scratch(self, i: int) -> Address:
        return Address(STACK, 16 + 8 * i)

    def count_down(self, label: str) -> None:
        self.emit(("dec", COUNT), ("jnz", label))

    def splat(self, word: int) -> Address:
        return self.constant(*[word] * 4)

    def limb(self, i: int, lane: int = 0) -> Address:
        return Address(LIMBS, 32 * i + 8 * lane)

    def subtract_if_fits(self, x: list[Address], digits: list[int], rest: list[Address]) -> None:
        for i, digit in enumerate(digits):
            self.emit((MOVE, x[i], A), ("sbb" if i else "sub", self.constant(digit), A), (MOVE, A, rest[i]))
        for old, new in zip(x, rest):
            self.emit((MOVE, new, A), ("cmovc", old, A), (MOVE, A, new))

    def start(self, x: list[Address]) -> None:
        """(f, g, d, e) = (p, x, 0, scale)."""
        self.emit((MOVE, x[0], A), ("and", ones(STEPS), A), ("add", self.constant(ones(62)), A))
        self.emit((MOVE, self.modulus[0] >> 1, B), (MOVE, self.constant(1 << 63), Z))
        self.emit((MOVE, 63, TOP), (MOVE, 1, ONE), ("vmovdqu", self.splat(ones(STEPS)), MASK))
        self.emit(("lea", Address(STACK, 16 + 16 * self.words + 31), LIMBS), ("and", -32, LIMBS))
        for i, scale in enumerate(self.scale):
            at, shift = divmod(STEPS * i, 64)
            self.emit(("vpbroadcastq", x[at], T), ("vpsrlq", shift, T, T))
            if shift + STEPS > 64 and at + 1 < self.words:
                self.emit(("vpbroadcastq", x[at + 1], U), ("vpsllq", 64 - shift, U, U), ("vpor", U, T, T))
            self.emit(("vpblendd", 0xF3, self.constant(self.modulus[i], 0, 0, scale), T, T))
            self.emit(("vpand", MASK, T, T), ("vmovdqu", T, self.limb(i)))
        self.emit(("vpermq", 0x44, self.limb(0), V))
        self.key_start()
        self.key_finish()

    def steps(self, count: int, work: Sequence[Line] = ()) -> None:
        """Spreads the lines of vector work among the halves of the steps, as pace.h does."""
        a, half, rest = A, SOURCE, iter(work)  # SOURCE is free by now
        for _ in range(count):
            self.emit(
                ("lea", Address(Z, 1), NEXT), ("shrx", TOP, Z, SWAP), ("sarx", TOP, Z, ADDEND), ("neg", Z)
            )
            self.emit(*islice(rest, GAP), ("xor", B, ADDEND), ("sarx", ONE, a, half), ("andn", SWAP, a, SWAP))
            self.emit(("cmovnz", half, B), ("cmovz", NEXT, Z), ("add", half, ADDEND), ("test", ONE, a))
            self.emit(("cmovz", ADDEND, half), *islice(rest, GAP))
            a, half = half, a
        self.emit(*rest, *[(MOVE, a, A)] * (a != A))

    def key_start(self) -> None:
        """INVERSE and RATIO, from (f0, g0, f0, g0) in V."""
        self.emit(("vpunpcklqdq", V, V, T), ("vpaddq", T, T, U), ("vpaddq", T, U, U))
        self.emit(("vpxor", self.splat(2), U, INVERSE), ("vpmuludq", INVERSE, T, T))
        self.emit(("vmovdqu", self.splat(1), U), ("vpsubd", T, U, T))
        for is_last in (False, False, True):
            self.emit(("vpaddd", self.splat(1), T, U), ("vpmuludq", U, INVERSE, INVERSE))
            self.emit(*[("vpmuludq", T, T, T)] * (not is_last))
        self.emit(("vpunpckhqdq", V, V, V), ("vpmuludq", INVERSE, V, RATIO))

    def key_finish(self) -> None:
        self.emit(("vpermq", 0x00, self.limb(1), T), ("vpermq", 0x55, self.limb(1), C))
        self.emit(("vpmuludq", RATIO, T, T), ("vpsubd", T, C, C))

    def keep_ended(self) -> None:
        self.emit(("vmovq", B, _half(WORDS)), ("vmovq", A, _half(RIGHT)))

    def unpack(self) -> None:
        """WORDS and RIGHT, from what keep_ended left in them."""
        self.emit(("vpaddq", WORDS, WORDS, WORDS), ("vpunpcklqdq", RIGHT, WORDS, WORDS))
        self.emit(("vpermq", 0x44, WORDS, WORDS), ("vpaddq", self.splat(1), WORDS, WORDS))
        self.emit(("vpaddq", self.splat(1 << 31), WORDS, RIGHT), ("vpsrlq", 32, RIGHT, RIGHT))

    def left(self) -> None:
        """Into T."""
        self.emit(("vpslld", STEPS, INVERSE, T), ("vpmuludq", WORDS, T, T))
        self.emit(("vpmuludq", RATIO, RIGHT, U), ("vpsubd", U, T, T))

    def next_low(self) -> None:
        """Into V."""
        self.emit(("vpmuludq", C, RIGHT, V), ("vpaddd", WORDS, V, V), ("vpand", MASK, V, V))

    def restart(self) -> None:
        c, product, rounding = NEXT, ADDEND, SWAP
        self.emit(("vmovq", _half(C), c), (MOVE, A, product), ("sar", 32, product), ("imul", c, product))
        self.emit(("movslq", A, rounding), ("sar", 63, rounding), ("and", c, rounding), ("add", 1, A))
        self.emit(("add", rounding, A), ("add", product, A), ("and", ones(STEPS), A))
        self.emit(("add", self.constant(ones(62)), A))
        self.emit(
            (MOVE, B, product), ("sub", -(1 << 31), product), ("sar", 32, product), ("imul", c, product)
        )
        self.emit(("add", product, B), ("and", ones(STEPS - 1), B))

    def products(self, i: int) -> None:
        """Into T."""
        self.emit(("vpshufd", 0x4E, self.limb(i), U), ("vpmuldq", self.limb(i), STRAIGHT, T))
        self.emit(("vpmuldq", CROSSED, U, U), ("vpaddq", U, T, T))

    def accumulate(self, i: int, carry: Vector | Address) -> None:
        """Goes on from products, and leaves the running sum in T."""
        self.emit(("vpmuldq", self.constant(0, 0, self.modulus[i], self.modulus[i]), MULTIPLE, U))
        self.emit(("vpaddq", self.splat((1 << 63) - CARRY_BIAS), U, U), ("vpaddq", U, T, T))
        self.emit(("vpaddq", carry, T, T), ("vpsrlq", STEPS, T, CARRY))

    def update_start(self) -> None:
        """The matrix's columns are T and RIGHT."""
        inverse = pow(self.field.p, -1, 1 << 32)
        self.emit(("vpblendd", 0xCC, RIGHT, T, STRAIGHT), ("vpblendd", 0xCC, T, RIGHT, CROSSED))
        self.emit(("vmovdqu", self.constant(1 << 63, 1 << 63, 0, 0), T))
        self.emit(("vpcmpgtq", self.limb(self.count - 1), T, T))  # the masks of d < 0 and e < 0
        self.emit(("vpshufd", 0x4E, T, U), ("vpand", STRAIGHT, T, T), ("vpand", CROSSED, U, U))
        self.emit(("vpaddd", U, T, MULTIPLE))
        self.products(0)
        self.emit(("vpmuludq", self.constant(0, 0, inverse, inverse), T, U), ("vpaddd", MULTIPLE, U, U))
        self.emit(("vpand", MASK, U, U), ("vpsubd", U, MULTIPLE, MULTIPLE))
        self.accumulate(0, self.splat(CARRY_BIAS))

    def update_limb(self, i: int) -> None:
        self.products(i)
        self.accumulate(i, CARRY)
        self.emit(("vpand", MASK, T, T), ("vmovdqu", T, self.limb(i - 1)))

    def update_finish(self) -> None:
        self.emit(("vpsubq", self.splat(CARRY_BIAS), CARRY, T), ("vmovdqu", T, self.limb(self.count - 1)))

    def overlapped_pass(self) -> None:
        self.keep_ended()
        self.restart()
        first = len(self.routine.lines)
        self.unpack()
        self.left()
        self.update_start()
        self.next_low()
        self.key_start()
        self.update_limb(1)
        self.update_limb(2)
        self.key_finish()
        for i in range(3, self.count):
            self.update_limb(i)
        self.update_finish()
        work, self.routine.lines[first:] = self.routine.lines[first:], []
        self.steps(STEPS, work)

    def apply_last(self) -> None:
        self.keep_ended()
        self.unpack()
        self.next_low()
        self.emit(("vpunpcklqdq", V, V, V), ("vpand", self.splat(3), V, V), ("vmovdqu", self.splat(2), T))
        self.emit(("vpsubq", V, T, V))
        self.left()
        self.emit(("vpsignd", V, T, T), ("vpsignd", V, RIGHT, RIGHT))
        self.update_start()
        for i in range(1, self.count):
            self.update_limb(i)
        self.update_finish()

    def finish(self) -> None:
        """Joins the limbs of d, which is above -2p, into words. Then twice adds p if it is negative."""
        d = [self.scratch(i) for i in range(self.words + 1)]
        for word, place in enumerate(d):
            self.emit((MOVE, 0, A))
            for i, shift in self.limbs_in(word):
                self.emit((MOVE, self.limb(i, 2), B), ("shl" if shift > 0 else "sar", abs(shift), B))
                self.emit(("or", B, A))
            self.emit((MOVE, A, place))
        zero = NEXT
        self.emit((MOVE, 0, zero))
        for targets in (d, [Address(RESULT, 8 * i) for i in range(self.words)]):
            self.emit(("test", A, A))  # which clears the carry; adcx then keeps the sign
            for digit, source, target in zip(split(self.field.p, 64, len(d)), d, targets):
                self.emit(
                    (MOVE, zero, A),
                    ("cmovs", self.constant(digit), A),
                    ("adcx", source, A),
                    (MOVE, A, target),
                )
