"""The inversion of asm/aarch64/modinv as one routine; routines/inversion.py has the outline.

The method is explained in those headers, and each method below is named for the function that it follows.
"""

from __future__ import annotations

from dataclasses import dataclass

from ...field import Field
from ...ir import ones
from ...multiword import split
from ...routines.code import MOVE, Address, Register
from ...routines.inversion import ADDEND, COUNT, LIMBS, NEXT, RESULT, STEPS, A, B, VectorInversion, Z
from .vectors import Vector


@dataclass(frozen=True)
class Sign:
    """An operand: the mask of whether a register is negative."""

    register: Register


@dataclass(frozen=True)
class Low:
    """An operand: the low 32 bits of a register."""

    register: Register


SCALAR_C, G_START, ROUNDING = map(Register, range(5, 8))
# A function would have to save v8 to v15. The first row holds constants, and the others secrets.
MASK, ONE, TWO, WIDE_ONE, WIDE_ROUNDING, M_INVERSE, M = map(Vector, range(7))
SECRETS = [Vector(i) for i in range(16, 30)]
INVERSE, RATIO, C, LEFT, RIGHT, LOW, MULTIPLES, X, T, U = SECRETS[:10]
SUMS = [[x.seen_as("2d") for x in SECRETS[i : i + 2]] for i in (10, 12)]  # of (f, g) and (d, e), in turn


class Inversion(VectorInversion):
    """Its frame holds the limbs, aligned in both languages, and two numbers."""

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.routine.frame = 16 * (1 + self.count + self.words)
        self.emit(("add", LIMBS, "sp", 16))
        self.start(self.canonical())
        self.all_passes()
        self.apply_last()
        self.finish()
        self.emit(*(("eor", *[x.seen_as("16b")] * 3) for x in SECRETS))
        self.emit(*((MOVE, 0, x) for x in (A, B, Z, NEXT, ADDEND, SCALAR_C)))

    def scratch(self, i: int) -> Address:
        return Address(LIMBS, 16 * self.count + 8 * i)

    def load(self, x: Vector, limb: int) -> None:
        self.emit(("ldr", x.seen_as("q"), Address(LIMBS, 16 * limb)))

    def store(self, x: Vector, limb: int) -> None:
        self.emit(("str", x.seen_as("q"), Address(LIMBS, 16 * limb)))

    def bitwise(self, mnemonic: str, *vectors: Vector) -> None:
        self.emit((mnemonic, *(x.seen_as("16b") for x in vectors)))

    def count_down(self, label: str) -> None:
        self.emit(("sub", COUNT, COUNT, 1), ("cbnz", COUNT, label))

    def subtract_if_fits(self, x: list[Address], digits: list[int], rest: list[Address]) -> None:
        for i, digit in enumerate(digits):
            self.emit((MOVE, x[i], A), (MOVE, self.constant(digit), B))
            self.emit(("sbcs" if i else "subs", A, A, B), (MOVE, A, rest[i]))
        for old, new in zip(x, rest):
            self.emit((MOVE, old, A), (MOVE, new, B), ("csel", A, A, B, "cc"), (MOVE, A, new))

    def start(self, x: list[Address]) -> None:
        """(f, g, d, e) = (p, x, 0, scale)."""
        self.emit((MOVE, self.constant(ones(62)), G_START), (MOVE, self.constant(1 << 31), ROUNDING))
        pairs = {MASK: ones(STEPS), ONE: 1, TWO: 2, M_INVERSE: pow(self.field.p, -1, 1 << 32)}
        splats = {WIDE_ONE: 1, WIDE_ROUNDING: 1 << 31, **{v: n << 32 | n for v, n in pairs.items()}}
        for vector, word in splats.items():
            self.emit((MOVE, self.constant(word), A), ("dup", vector.seen_as("2d"), A))
        for i in reversed(range(self.count)):  # which leaves limb 0 in A and LOW
            at, shift = divmod(STEPS * i, 64)
            self.emit((MOVE, x[at], A), *[("lsr", A, A, shift)] * bool(shift))
            if shift + STEPS > 64 and at + 1 < self.words:
                self.emit((MOVE, x[at + 1], B), ("lsl", B, B, 64 - shift), ("orr", A, A, B))
            self.emit(("and", A, A, ones(STEPS)), (MOVE, self.constant(self.scale[i]), B))
            self.emit(("ldr", LOW.seen_as("d"), self.constant(self.modulus[i])))
            self.emit(("ins", LOW[1], Low(A)), ("ins", LOW[3], Low(B)))
            self.store(LOW, i)
        self.emit(("add", A, A, G_START), (MOVE, self.constant(self.modulus[0] >> 1), B))
        self.emit((MOVE, self.constant(1 << 63), Z))
        self.key_start()
        self.key_finish()

    def steps(self, count: int) -> None:
        for _ in range(count):
            self.emit(("tst", A, 1), ("eor", ADDEND, B, Sign(Z)), ("asr", A, A, 1))
            self.emit(("csel", ADDEND, ADDEND, "xzr", "eq"), ("ccmp", Z, 0, 0, "eq"), ("add", NEXT, Z, 1))
            self.emit(("csel", B, A, B, "mi"), ("add", A, A, ADDEND), ("csneg", Z, NEXT, Z, "pl"))

    def key_start(self) -> None:
        """INVERSE and RATIO, from (f0, g0) in LOW."""
        self.emit(("dup", T, LOW[0]), ("add", U, T, T), ("add", U, U, T))
        self.bitwise("eor", INVERSE, U, TWO)
        self.emit(("mul", T, T, INVERSE), ("sub", T, ONE, T))
        for is_last in (False, False, True):
            self.emit(("mla", INVERSE, INVERSE, T), *[("mul", T, T, T)] * (not is_last))
        self.emit(("mul", RATIO, INVERSE, LOW[1]))

    def key_finish(self) -> None:
        self.load(T, 1)
        self.emit(("dup", C, T[1]), ("mls", C, RATIO, T[0]), ("smov", SCALAR_C, C[0]))

    def keep_ended(self) -> None:
        self.emit(("add", NEXT, B, B), ("dup", U.seen_as("2d"), NEXT), ("ins", U.seen_as("d", 1), A))

    def unpack(self) -> None:
        """LEFT, RIGHT and the next LOW, from what keep_ended left."""
        words = U.seen_as("2d")
        self.emit(("add", words, words, WIDE_ONE.seen_as("2d")), ("xtn", LOW, words))
        self.emit(("addhn", RIGHT, words, WIDE_ROUNDING.seen_as("2d")), ("shl", T, INVERSE, STEPS))
        self.emit(("mul", LEFT, LOW, T), ("mls", LEFT, RIGHT, RATIO), ("mla", LOW, RIGHT, C))
        self.bitwise("and", LOW, LOW, MASK)

    def restart(self) -> None:
        self.emit(("add", NEXT, A, ROUNDING), ("add", ADDEND, B, ROUNDING), ("add", A, A, 1))
        for word, high, bits in ((A, NEXT, STEPS), (B, ADDEND, STEPS - 1)):
            self.emit(("lsr", high, high, 32), ("madd", *map(Low, (word, high, SCALAR_C, word))))
            self.emit(("and", word, word, ones(bits)))
        self.emit(("add", A, A, G_START))

    def update_start(self) -> None:
        self.load(U, self.count - 1)
        self.load(X, 0)
        self.emit(("ushr", U.seen_as("4s"), U.seen_as("4s"), 31))
        for total, limb in ((MULTIPLES, U), (T, X)):
            self.emit(("mul", total, LEFT, limb[2]), ("mla", total, RIGHT, limb[3]))
        self.emit(("mul", T, T, M_INVERSE), ("add", T, T, MULTIPLES))
        self.bitwise("and", T, T, MASK)
        self.emit(("sub", MULTIPLES, MULTIPLES, T))

    def update_limb(self, i: int) -> None:
        """Limb 0 is still in X from update_start."""
        fg, de = SUMS[i % 2]
        if i:
            self.load(X, i)
        if i % 2 == 0:
            two_limbs = sum(limb << 32 * k for k, limb in enumerate(self.modulus[i : i + 2]))
            self.emit(("ldr", M.seen_as("d"), self.constant(two_limbs)))
        for total, lane in ((fg, 0), (de, 2)):
            self.emit(("smull", total, LEFT, X[lane]), ("smlal", total, RIGHT, X[lane + 1]))
        self.emit(("smlal", de, MULTIPLES, M[i % 2]))
        if i:
            self.emit(*(("ssra", new, old, STEPS) for new, old in zip((fg, de), SUMS[(i - 1) % 2])))
            self.emit(("uzp1", *(x.seen_as("4s") for x in (X, fg, de))))
            self.bitwise("and", X, X, MASK)
            self.store(X, i - 1)

    def update_finish(self) -> None:
        sums = SUMS[(self.count - 1) % 2]
        self.emit(*(("sshr", x, x, STEPS) for x in sums), ("uzp1", *(x.seen_as("4s") for x in (X, *sums))))
        self.store(X, self.count - 1)

    def limbs_beside(self, step: int, steps: int) -> range:
        """This step's share of the limbs from 3 up, when they are spread over so many steps."""
        return range(3 + step * (self.count - 3) // steps, 3 + (step + 1) * (self.count - 3) // steps)

    def overlapped_pass(self) -> None:
        self.keep_ended()
        self.restart()
        self.unpack()
        self.steps(3)
        self.update_start()
        self.steps(2)
        self.key_start()
        self.steps(2)
        self.update_limb(0)
        self.update_limb(1)
        self.steps(3)
        self.update_limb(2)
        self.steps(2)
        self.key_finish()
        for made in range(17):
            self.steps(1)
            for i in self.limbs_beside(made, 17):
                self.update_limb(i)
        self.update_finish()
        self.steps(1)

    def apply_last(self) -> None:
        self.keep_ended()
        self.unpack()
        self.bitwise("and", T, LOW, TWO)  # f is odd, so 1 - (f & 2) is 2 - (f mod 4)
        self.emit(("sub", T, ONE, T), ("mul", LEFT, LEFT, T[0]), ("mul", RIGHT, RIGHT, T[0]))
        self.update_start()
        for i in range(self.count):
            self.update_limb(i)
        self.update_finish()

    def finish(self) -> None:
        """Joins the limbs of d, which is above -2p, into words. Then twice adds p if it is negative."""
        d = [self.scratch(i) for i in range(self.words + 1)]
        for word, place in enumerate(d):
            self.emit((MOVE, 0, A))
            for i, shift in self.limbs_in(word):
                self.load(X, i)
                self.emit(("smov", B, X[2]), ("lsl" if shift > 0 else "asr", B, B, abs(shift)))
                self.emit(("orr", A, A, B))
            self.emit((MOVE, A, place))
        for targets in (d, [Address(RESULT, 8 * i) for i in range(self.words)]):
            self.emit(("asr", Z, A, 63))
            for i, (digit, target) in enumerate(zip(split(self.field.p, 64, len(d)), targets)):
                self.emit((MOVE, d[i], A), (MOVE, self.constant(digit), B), ("and", B, B, Z))
                self.emit(("adcs" if i else "adds", A, A, B), (MOVE, A, target))
