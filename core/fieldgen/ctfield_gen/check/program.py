"""The checker's intermediate form: instructions on unbounded integers, mixed with claims about them.

An instruction's register is its position. Every wrap-around of the C is an explicit "low".

    const, input        n; any number in 0..n
    add sub mul and or  of registers a and b
    low, high           a mod 2^n and floor(a / 2^n); always a pair, in this order
    is_zero             1 if a is 0, else 0

    require             to prove: 0 <= a <= n
    exact               to prove: a is 0, being a multiple of 2^n and smaller than that
    assume              given: a <= n, where a is a weighted sum of inputs and b the heaviest of them
    multiple            given: p divides a
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .errors import Place

NONE = -1
CLAIMS = ("require", "exact", "assume", "multiple")


class Instruction(NamedTuple):
    op: str
    a: int
    b: int
    n: int
    place: Place
    complaint: str  # what to say when a claim cannot be proved


class Program:
    """A program under construction. Equal operations share one register."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.code: list[Instruction] = []
        self.cases: set[int] = set()  # registers for which zero and non-zero are proved apart
        self.masks: dict[int, int] = {}  # the bit of each mask, which is such a case if the mask is used
        self._shared: dict[tuple[str, int, int, int], int] = {}

    def append(self, op: str, a: int = NONE, b: int = NONE, n: int = 0, complaint: str = "") -> int:
        self.code.append(Instruction(op, a, b, n, self.place, complaint))
        return len(self.code) - 1

    def op(self, op: str, a: int = NONE, b: int = NONE, n: int = 0) -> int:
        key = (op, a, b, n)
        if key not in self._shared:
            self._shared[key] = self.append(op, a, b, n)
        return self._shared[key]

    def const(self, number: int) -> int:
        return self.op("const", n=number)

    def constant_in(self, register: int) -> int | None:
        instruction = self.code[register]
        return instruction.n if instruction.op == "const" else None

    def input(self, maximum: int) -> int:
        return self.append("input", n=maximum)

    def require(self, register: int, maximum: int, complaint: str) -> None:
        self.append("require", register, n=maximum, complaint=complaint)

    def split(self, register: int, bits: int) -> tuple[int, int]:
        return self.op("low", register, n=bits), self.op("high", register, n=bits)

    def low(self, register: int, bits: int) -> int:
        return self.split(register, bits)[0]

    def times(self, register: int, factor: int) -> int:
        return register if factor == 1 else self.op("mul", register, self.const(factor))

    def weighted(self, registers: Iterable[int], shifts: Iterable[int]) -> int:
        total = self.const(0)
        for register, shift in zip(registers, shifts):
            total = self.op("add", total, self.times(register, 1 << shift))
        return total

    def number(self, digits: Sequence[int], bits: int) -> int:
        """The little-endian number with digits of this size."""
        return self.weighted(digits, range(0, bits * len(digits), bits))

    def live(self, results: Iterable[int]) -> set[int]:
        """The registers on which the results or the claims depend."""
        live = set(results)
        for register in reversed(range(len(self.code))):
            instruction = self.code[register]
            if register in live or instruction.op in CLAIMS:
                live.update((instruction.a, instruction.b))
        return live
