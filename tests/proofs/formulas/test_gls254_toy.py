"""The shipped GLS254 formulas on every point, and every pair of points, of a toy curve."""

import functools
import itertools
import random
import unittest

from .gls254 import GlsMachine, textbook_sum
from .machine import proof
from .toy import SIZE, Elements, ToyField

FIELD = ToyField(sqrt_b=6)
ORDER = 521  # a prime
GROUP = FIELD.group()
exhaustive = proof(functools.partial(GlsMachine, FIELD), most_faults=1)


def textbook_multiples():
    """0, G, 2G and so on: neither the chord nor the tangent meets a special case on the way."""
    generator = tuple(Elements.constant(c) for c in max(GROUP))
    points = [(Elements.constant(0), FIELD.sqrt_b**2), generator]
    while len(points) < ORDER:
        points.append(textbook_sum(FIELD, points[-1], generator, tangent=len(points) == 2))
    return [(x.first(), s.first()) for x, s in points]


MULTIPLES = textbook_multiples()


def multiples(scalars):
    return tuple(map(Elements.of, zip(*(MULTIPLES[k % ORDER] for k in scalars))))


def denominators(seed, count):
    return Elements.of(random.Random(seed).choices(range(1, SIZE), k=count))


def times(k):
    return multiples(k * i for i in range(ORDER))


P, Z1 = times(1), denominators(1, ORDER)
PAIRS = list(itertools.product(range(ORDER), repeat=2))
OPERANDS = [x for side in (0, 1) for x in (multiples(k[side] for k in PAIRS), denominators(side, len(PAIRS)))]
SUMS = multiples(map(sum, PAIRS))


class Toy(unittest.TestCase):
    def test_the_multiples_are_the_whole_group(self):
        self.assertEqual(sorted(MULTIPLES), sorted(GROUP))

    @exhaustive
    def test_additions(machine):
        for point, scaled, _ in machine.additions(*OPERANDS):
            assert not machine.expect(point, SUMS, scaled).zeros()

    @exhaustive
    def test_doublings(machine):
        for n in range(1, 17):
            point = machine.in_place("point_double", machine.point(P, Z1), n)
            assert not machine.expect(point, times(2**n), scaled=True).zeros()

    @exhaustive
    def test_negation(machine):
        machine.expect_negation(P, Z1, times(-1))

    @exhaustive
    def test_zeta_multiplies_by_a_root_of_minus_one(machine):
        x, s = GlsMachine(FIELD).in_place("affine_zeta", multiples([1]))
        mu = MULTIPLES.index((x.first(), s.first()))
        assert (mu * mu + 1) % ORDER == 0
        machine.expect_zeta(P, Z1, times(mu))
