"""What the tuned inversions share, as routines for the languages that cannot include asm/*/modinv.

The general registers make passes of 30 divsteps. Meanwhile the vector unit applies the matrix of the pass
before to (f, g, d, e), which lie in the four lanes of vectors, in limbs of 30 bits. docs/divsteps.md derives
the method.
"""

from __future__ import annotations

from abc import ABC, abstractmethod

from ..field import Field
from ..multiword import split
from .code import LABEL, MOVE, TABLE, Address, Argument, Line, Register, Routine

STEPS = 30  # in a pass; also the bits of a limb

A, B, Z, NEXT, ADDEND = map(Register, range(5))  # a step's packed words, its delta, and two spare registers
COUNT, LIMBS, CONSTANTS, RESULT, SOURCE = map(Register, range(8, 13))


class VectorInversion(ABC):
    """r = 1/a, or 0 for 0."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.words = len(field.weights)
        self.count = -(-max(field.bits, 64) // STEPS)
        inputs = {RESULT: Argument("r"), SOURCE: Argument("a"), CONSTANTS: Argument(TABLE)}
        self.routine = Routine("invert", ("r", "a"), inputs=inputs, is_proved=False)
        self.modulus = split(field.p, STEPS, self.count)
        # e starts as R^2, so that d ends in Montgomery's form if the field has one.
        self.scale = split(pow(4, field.scale, field.p), STEPS, self.count)

    @abstractmethod
    def steps(self, count: int) -> None:
        """Makes this many divsteps."""

    @abstractmethod
    def overlapped_pass(self) -> None:
        """Makes a pass, and meanwhile applies the one before."""

    @abstractmethod
    def count_down(self, label: str) -> None:
        """Takes 1 from COUNT, and goes back to the label unless that leaves 0."""

    @abstractmethod
    def subtract_if_fits(self, x: list[Address], digits: list[int], rest: list[Address]) -> None:
        """rest = x - digits, or x if that is negative."""

    @abstractmethod
    def scratch(self, i: int) -> Address:
        """A word of the frame, which has room for two numbers."""

    def emit(self, *lines: Line) -> None:
        self.routine.lines += lines

    def constant(self, *words: int) -> Address:
        return Address(CONSTANTS, self.routine.constants(*words))

    def canonical(self) -> list[Address]:
        """The words of a mod p. An element is below 4p, so 2p and then p are taken off where they fit."""
        x = [Address(SOURCE, 8 * i) for i in range(self.words)]
        for k in reversed(range((self.field.tight.value // self.field.p).bit_length())):
            rest = [self.scratch(k * self.words + i) for i in range(self.words)]
            self.subtract_if_fits(x, split(self.field.p << k, 64, self.words), rest)
            x = rest
        return x

    def all_passes(self) -> None:
        """The first is the short one. The last is left to be applied."""
        total = (45907 * self.field.bits + 26313) // 19929  # the bound of core/modinv/bounds.h
        passes = (total - 1) // STEPS
        self.emit((MOVE, total - STEPS * passes, COUNT), (LABEL, "2"))
        self.steps(1)
        self.count_down("2")
        if passes:
            self.emit((MOVE, passes, COUNT), (LABEL, "3"))
            self.overlapped_pass()
            self.count_down("3")

    def limbs_in(self, word: int) -> list[tuple[int, int]]:
        """Each limb that reaches into a word of a signed number, and its shift to the left."""
        shifts = [(i, STEPS * i - 64 * word) for i in range(self.count)]
        return [(i, max(x, -63)) for i, x in shifts if x < 64 and (x > -STEPS or i == self.count - 1)]
