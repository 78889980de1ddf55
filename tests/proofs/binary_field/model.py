"""The fields as their definitions have them, on polynomial bits.

GF(2^127) is GF(2)[z]/(z^127 + z^63 + 1), and GF(2^254) is GF(2^127)[u]/(u^2 + u + 1).
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass

from . import polynomials as p
from .polynomials import ZERO, Bit

DEGREE, MIDDLE = 127, 63
MODULUS = 1 << DEGREE | 1 << MIDDLE | 1


def remainder(x: int) -> int:
    while x >> DEGREE:
        x ^= MODULUS << x.bit_length() - 1 - DEGREE
    return x


@functools.cache
def conjugate_powers(i: int) -> list[int]:
    """(z^i)^(2^n) for each n below 127. Squaring puts a zero between any two binary digits."""
    powers = [1 << i]
    while len(powers) < DEGREE:
        powers.append(remainder(int(f"{powers[-1]:b}", 4)))
    return powers


@dataclass(frozen=True)
class Small:
    """An element of GF(2^127)."""

    bits: list[Bit]

    @staticmethod
    def of(coefficients: list[Bit]) -> "Small":
        """That of a polynomial in z of any degree."""
        bits = coefficients + [ZERO] * (DEGREE - len(coefficients))
        for i in reversed(range(len(bits) - DEGREE)):
            top = bits.pop()
            bits[i], bits[i + MIDDLE] = p.total(bits[i], top), p.total(bits[i + MIDDLE], top)
        return Small(bits)

    def __add__(self, other: "Small") -> "Small":
        return Small(list(map(p.total, self.bits, other.bits)))

    def __mul__(self, other: "Small") -> "Small":
        return Small.of(p.carryless_product(self.bits, other.bits))

    def times_z(self, n: int) -> "Small":
        return Small.of([ZERO] * n + self.bits)

    def sum_of_powers(self, exponents: range) -> "Small":
        """The sum of x^(2^n) over those n. Each is linear in x, so the powers of z settle it."""
        terms: list[list[Bit]] = [[] for _ in self.bits]
        for i, bit in enumerate(self.bits):
            image = functools.reduce(int.__xor__, (conjugate_powers(i)[n] for n in exponents))
            for k in p.ones(image):
                terms[k].append(bit)
        return Small([p.total(*column) for column in terms])

    def squared(self, times: int = 1) -> "Small":
        return self.sum_of_powers(range(times, times + 1))

    def trace(self) -> "Small":
        return self.sum_of_powers(range(DEGREE))

    def half_trace(self) -> "Small":
        return self.sum_of_powers(range(0, DEGREE, 2))


NOUGHT = Small.of([])


@dataclass(frozen=True)
class Large:
    """x0 + u*x1."""

    x0: Small
    x1: Small

    def each(self, function: Callable[[Small], Small]) -> "Large":
        return Large(function(self.x0), function(self.x1))

    def __add__(self, other: "Large") -> "Large":
        return Large(self.x0 + other.x0, self.x1 + other.x1)

    def times_u(self) -> "Large":
        return Large(self.x1, self.x0 + self.x1)

    def __mul__(self, other: "Large") -> "Large":
        return self.each(other.x0.__mul__) + self.each(other.x1.__mul__).times_u()

    def squared(self) -> "Large":
        return Large(self.x0.squared(), NOUGHT) + Large(self.x1.squared(), NOUGHT).times_u().times_u()

    def conjugate(self) -> "Large":
        """With u + 1, the other root, for u."""
        return Large(self.x0 + self.x1, self.x1)

    def trace(self) -> Small:
        return (self + self.conjugate()).x0.trace()
