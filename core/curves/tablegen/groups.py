"""The group laws in affine coordinates, in their textbook form."""

from __future__ import annotations

from dataclasses import dataclass

Point = tuple[int, int]


@dataclass(frozen=True)
class Group:
    p: int

    def add(self, first: Point, second: Point) -> Point:
        raise NotImplementedError

    def divide(self, top: int, bottom: int) -> int:
        return top * pow(bottom, -1, self.p) % self.p

    def multiply(self, k: int, point: Point) -> Point:
        """For 0 < k < the point's order."""
        total = point
        for bit in bin(k)[3:]:
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, point)
        return total

    def odd_multiples(self, point: Point, count: int) -> list[Point]:
        multiples, twice = [point], self.add(point, point)
        while len(multiples) < count:
            multiples.append(self.add(multiples[-1], twice))
        return multiples


@dataclass(frozen=True)
class Weierstrass(Group):
    """y^2 = x^3 + a x + b, without the point at infinity."""

    a: int
    b: int

    def contains(self, point: Point) -> bool:
        x, y = point
        return (x**3 + self.a * x + self.b - y * y) % self.p == 0

    def add(self, first: Point, second: Point) -> Point:
        (x1, y1), (x2, y2) = first, second
        slope = (
            self.divide(3 * x1 * x1 + self.a, 2 * y1) if first == second else self.divide(y2 - y1, x2 - x1)
        )
        x3 = (slope * slope - x1 - x2) % self.p
        return x3, (slope * (x1 - x3) - y1) % self.p


@dataclass(frozen=True)
class Edwards(Group):
    """a x^2 + y^2 = 1 + d x^2 y^2."""

    a: int
    d: int

    def add(self, first: Point, second: Point) -> Point:
        (x1, y1), (x2, y2) = first, second
        cross = self.d * x1 * x2 * y1 * y2
        return self.divide(x1 * y2 + y1 * x2, 1 + cross), self.divide(y1 * y2 - self.a * x1 * x2, 1 - cross)

    def point_with_y(self, y: int) -> Point:
        """The one whose x is even, for p = 3 mod 4 or p = 5 mod 8."""
        p = self.p
        square = self.divide(y * y - 1, self.d * y * y - self.a)
        x = pow(square, (p + 1) // 4 if p % 4 == 3 else (p + 3) // 8, p)
        if x * x % p != square:
            x = x * pow(2, (p - 1) // 4, p) % p
        return (p - x if x % 2 else x), y
