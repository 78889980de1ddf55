"""The shipped eight-lane formulas against the textbook laws, and the weight of every sum that they carry."""

import ctypes
import functools
import operator
import unittest

from formulas.machine import Machine, proof
from formulas.rational import Ring

ZERO = Ring(0)(0)


class LanesMachine(Machine):
    """The operations of symbolic_x8.h. Equal operations share a handle, as they share their limbs."""

    def __init__(self, name, fault=None):
        super().__init__(fault)
        self.harness = (f"tests/proofs/ifma/{name}_x8.c",)
        self.made = {}
        self.zero = self.store(ZERO)

    def once(self, key, function, *handles):
        if key not in self.made:
            self.made[key] = self.arithmetic(function, *handles)
            assert self.made[key] < 256
        return self.made[key]

    def op_mul(self, a, b, _):
        return self.once((a, b), operator.mul, a, b)

    def op_scale(self, a, k, _):
        return self.once(("scale", a, k), lambda x: k * x, a) if k else self.zero

    def op_sum(self, length, weight, data):
        terms = {h: k for h, k in enumerate((ctypes.c_int64 * length).from_address(data)) if k}
        assert sum(map(abs, terms.values())) <= weight
        if not terms:
            return self.zero
        total = functools.partial(functools.reduce, operator.add)
        return self.once(
            ("sum", *terms.items()), lambda *xs: total(map(operator.mul, xs, terms.values())), *terms
        )


def over(name):
    return proof(functools.partial(LanesMachine, name))


def complete_sum(a, b, p, q):
    """Renes, Costello and Batina, equation 1 of section 3: their theorem is that it has no exception."""
    (x1, y1, z1), (x2, y2, z2) = p, q
    xx, yy, zz, xy, xz, yz = (
        x1 * x2,
        y1 * y2,
        z1 * z2,
        x1 * y2 + x2 * y1,
        x1 * z2 + x2 * z1,
        y1 * z2 + y2 * z1,
    )
    m, plus = yy - a * xz - 3 * b * zz, yy + a * xz + 3 * b * zz
    c, d = a * xx + 3 * b * xz - a * a * zz, 3 * xx + a * zz
    return xy * m - yz * c, plus * m + d * c, yz * plus + xy * d


def weierstrass_tests(name, a):
    def curve():
        ring = Ring(0)
        b, x1, y1, z1, x2, y2, z2 = ring.variables("b x1 y1 z1 x2 y2 z2")
        return ring, b if a else ring(7), (x1, y1, z1), (x2, y2, z2)

    def lanes(b, x, y, z):
        return [x, y, z, x + z, x - z, -b * z, 2 * x - b * z][: 7 if a else 4]

    def padded(values):
        return values + [ZERO] * (8 - len(values))

    class Weierstrass(unittest.TestCase):
        def test_complete_sum_is_the_chord(self):
            ring, b, (x1, y1, z1), (x2, y2, z2) = curve()
            for y, x in (("y1", x1), ("y2", x2)):
                ring.relate(y, x**3 + a * x + b)
            x, y, z = complete_sum(a, b, (x1 * z1, y1 * z1, z1), (x2 * z2, y2 * z2, z2))
            slope = (y2 - y1) / (x2 - x1)
            x3 = slope * slope - x1 - x2
            self.assertTrue(z.top and x == x3 * z and y == (slope * (x1 - x3) - y1) * z)

        @over(name)
        def test_sum(machine):
            _, b, p, q = curve()
            result, wanted = padded(lanes(b, *p)[:4]), lanes(b, *complete_sum(a, b, p, q))
            machine.call("add", result, padded(lanes(b, *q)[:4]), [-b])
            assert result == padded(wanted)

        @over(name)
        def test_double(machine):
            """It is the complete sum of a point with itself. Both have degree 4, so agree at infinity too."""
            ring, b, (x, y, z), _ = curve()
            ring.relate("y1", x**3 + a * x + b)
            p = x * z, y * z, z
            result = padded(lanes(b, *p))
            machine.call("twice", result)
            assert result == padded(lanes(b, *complete_sum(a, b, p, p)))

        @over(name)
        def test_eight_sums(machine):
            ring, b, p, (x, y, _) = curve()
            result = [*p, ZERO]
            machine.call("add_entry", result, [x, y], [-b])
            assert result == lanes(b, *complete_sum(a, b, [2 * c for c in p], (x, y, ring(1))))[:4]

    return Weierstrass


MinusThree, Zero = weierstrass_tests("a_minus_three", -3), weierstrass_tests("a_zero", 0)


def edwards_sum(d, p, q):
    (x1, y1), (x2, y2) = p, q
    return (x1 * y2 + y1 * x2) / (1 + d * x1 * x2 * y1 * y2), (y1 * y2 + x1 * x2) / (
        1 - d * x1 * x2 * y1 * y2
    )


def extended(x, y, z):
    return [x * z, y * z, z, x * y * z]


def is_point(lanes, x, y):
    return lanes[2].top and lanes == extended(x, y, lanes[2])


class Edwards(unittest.TestCase):
    @over("edwards")
    def test_sums(machine):
        ring = Ring(0)
        points = [ring.variables(f"x{i} y{i} z{i}") for i in range(4)]
        (d,), (p0, p1, q0, q1) = ring.variables("d"), (extended(*point) for point in points)
        result = p0 + p1
        machine.call("add", result, q0 + q1, [2 * d])
        for i in range(2):
            assert is_point(result[4 * i : 4 * i + 4], *edwards_sum(d, points[i][:2], points[2 + i][:2]))

    @over("edwards")
    def test_doubles_and_isogenies(machine):
        ring = Ring(0)
        points = [ring.variables(f"x{i} y{i} z{i}") for i in range(2)]
        for a in (0, 1, -1):
            result = extended(*points[0]) + extended(*points[1])
            machine.call("map", result, a)
            for i, (x, y, _) in enumerate(points):
                image = 2 * x * y / (y * y - a * x * x), (y * y + a * x * x) / (2 - y * y - a * x * x)
                d = (y * y - x * x - 1) / (x * x * y * y)  # puts the point on the curve
                assert is_point(result[4 * i : 4 * i + 4], *(image if a else edwards_sum(d, (x, y), (x, y))))

    @over("edwards")
    def test_eight_sums(machine):
        ring = Ring(0)
        d, s1, t1, s2, t2 = ring.variables("d s1 t1 s2 t2")
        p, q = (s1 - t1, s1 + t1), (s2 - t2, s2 + t2)
        entries = [t1, s1, d * p[0] * p[1], t2, s2, d * q[0] * q[1]]
        result, (x, y) = [ZERO] * 4, edwards_sum(d, p, q)
        machine.call("add_entries", result, entries, [ring(1), 2 * d])
        z = result[2] / 2
        assert z.top and result == [(y - x) * z, (y + x) * z, 2 * z, 2 * d * x * y * z]


class Ladder(unittest.TestCase):
    @over("ladder")
    def test_step(machine):
        """Against Montgomery's formulas as RFC 7748 has them, which test_ladder.py ties to the curve."""
        u, x2, z2, x3, z3 = Ring(0).variables("u x2 z2 x3 z3")
        doubled, other = [x2, z2, u * x2, u * z2], [x3, z3, u * x3, u * z3]
        for second, a in enumerate((486662, 156326)):
            result = other + doubled if second else doubled + other
            machine.call("step", result, second, (a - 2) // 4)
            x4, z4 = (x2 * x2 - z2 * z2) ** 2, 4 * x2 * z2 * (x2 * x2 + a * x2 * z2 + z2 * z2)
            x5, z5 = 4 * (x2 * x3 - z2 * z3) ** 2, 4 * u * (x2 * z3 - x3 * z2) ** 2
            assert result == [x4, z4, u * x4, u * z4, x5, z5, u * x5, u * z5]
