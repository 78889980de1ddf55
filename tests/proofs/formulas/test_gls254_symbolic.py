"""The shipped GLS254 formulas, as identities in the coordinates of two general points and in b.

A formula that equals the textbook law as a rational function equals it wherever its Z is not 0, special cases
included. Each Z is shown to be a power of x1 x2 + b, up to units, and that is never 0 in the group.
"""

import functools
import unittest

from .gls254 import GlsMachine, textbook_sum
from .machine import proof
from .rational import Ring


class Field:
    """The Frobenius map fixes b, and takes each other variable to its namesake with a prime."""

    def __init__(self):
        ring = Ring(2)
        self.one = ring(1)
        self.u, self.sqrt_b = ring.variables("u sqrt_b")
        ring.relate("u", self.u + 1)
        self.conjugates = {"u": self.u + 1}
        for name in "x1 s1 z1 x2 s2 z2".split():
            self.conjugates[name + "'"], self.conjugates[name] = ring.variables(f"{name} {name}'")
        for mark, a in (("", self.u), ("'", self.u + 1)):
            for i in "12":
                x, s = ring.variables(f"x{i}{mark} s{i}{mark}")
                ring.relate(f"s{i}{mark}", x * s + (x * x + a * x + self.sqrt_b**2) ** 2)
        self.ring = ring

    def frobenius(self, x):
        return x.substitute(self.conjugates)


FIELD = Field()
A, B = FIELD.u, FIELD.sqrt_b**2
X1, S1, Z1, X2, S2, Z2 = FIELD.ring.variables("x1 s1 z1 x2 s2 z2")
P, Q = (X1, S1), (X2, S2)
SUM, DOUBLE = textbook_sum(FIELD, P, Q, tangent=False), textbook_sum(FIELD, P, P, tangent=True)
symbolic = proof(functools.partial(GlsMachine, FIELD))


def zeta(p):
    """Section 2.4 of the paper."""
    x, s = map(FIELD.frobenius, p)
    return x, s + (A + 1) * x


def plus_n(p):
    """The translation by N."""
    x, s = p
    return B / x, B * (s + x) / x / x


@functools.cache
def simple_sum():
    """SUM in lower terms, which makes it quick to compare with."""
    (X, S, Z, _), _, _ = next(GlsMachine(FIELD).additions(P, FIELD.one, Q, FIELD.one))
    assert (X / Z, S / Z / Z) == SUM
    return X / Z, S / Z / Z


class Symbolic(unittest.TestCase):
    def test_no_denominator_vanishes_in_the_group(self):
        """Tr(w^2 + w) = 0 and Tr(a) = 1, so x1 and b/x1 cannot both have trace 0, as the group's x do."""
        w = (S1 + X1 * X1 + A * X1 + B) / X1
        self.assertTrue(w * w + w == X1 + A + B / X1)

    def test_zeta_is_an_endomorphism_of_order_four(self):
        x, s = zeta(P)
        self.assertTrue(s * s + x * s == (x * x + A * x + B) ** 2)
        self.assertTrue(zeta(zeta(P)) == (X1, S1 + X1))
        self.assertTrue(zeta(SUM) == textbook_sum(FIELD, zeta(P), zeta(Q), tangent=False))

    @symbolic
    def test_additions(machine):
        for point, scaled, unit in machine.additions(P, Z1, Q, Z2):
            assert machine.expect(point, simple_sum(), scaled) == (unit * (X1 * X2 + B)) ** 2

    @symbolic
    def test_doubling(machine):
        point = machine.in_place("point_double", machine.point(P, Z1), 1)
        assert machine.expect(point, DOUBLE, scaled=True) == (Z1 * Z1 * (X1 * X1 + B)) ** 2

    @proof(functools.partial(GlsMachine, FIELD), most_faults=1)
    def test_doubling_again_is_one_more_doubling(machine):
        for n in (1, 2):
            X, S, Z, T = machine.in_place("point_double", machine.point(P, Z1), n)
            again = machine.in_place("point_double", [B * X, B * S, Z, B * T], 1)
            X, S, Z, T = machine.in_place("point_double", machine.point(P, Z1), n + 1)
            assert again == [B * B * X, B**4 * S, B * B * Z, B**4 * T]

    @symbolic
    def test_a_chain_step_doubles_and_turns(machine):
        """And it leaves the start of a chain from its result plus N, so this holds for every later step."""
        chain = machine.result(7, "chain_start", machine.point(P, Z1))
        machine.call("chain_step", chain)
        reached = [chain[4], chain[1], chain[5], chain[6]]
        z = machine.expect(machine.in_place("chain_point", reached), zeta(DOUBLE), scaled=True)
        assert z == FIELD.frobenius(Z1 * Z1 * (X1 * X1 + B)) ** 2
        assert chain == machine.result(7, "chain_start", machine.point(plus_n(zeta(DOUBLE)), chain[5]))

    @symbolic
    def test_a_chain_can_hand_over_its_first_point(machine):
        reached = machine.in_place("chain_point_undo", machine.point(P, Z1))
        assert machine.expect(machine.in_place("chain_point", reached), P, scaled=True) == B * Z1

    def test_doubling_forgets_the_translation(self):
        self.assertTrue(textbook_sum(FIELD, plus_n(P), plus_n(P), tangent=True) == DOUBLE)

    @symbolic
    def test_affine_chord(machine):
        d = X1 + X2
        assert machine.in_place("affine_chord", P, [d], [(S1 + S2) / d]) == list(plus_n(simple_sum()))

    @symbolic
    def test_affine_tangent(machine):
        x, s = plus_n(DOUBLE)
        assert machine.in_place("tangent_x", [S1 / X1]) == [x]
        (d,) = machine.in_place("tangent_denominator", [X1])
        power = machine.in_place("tangent_power", [FIELD.sqrt_b / d])
        assert machine.in_place("tangent_ww", [x], [S1 / X1], power) == [s / x]

    def test_the_translation_is_the_textbook_one(self):
        x, s = plus_n(P)
        y, y1 = s + x * x + A * x + B, S1 + X1 * X1 + A * X1 + B
        self.assertTrue(y == x * (y1 + X1) / X1)

    @symbolic
    def test_changes_of_form(machine):
        assert machine.expect(machine.in_place("point_scale", machine.point(P, Z1)), P, True) == B * Z1
        assert machine.expect(machine.in_place("point_unscale", machine.point(P, Z1, True)), P) == Z1

    @symbolic
    def test_negation(machine):
        machine.expect_negation(P, Z1, (X1, S1 + X1))

    @symbolic
    def test_zeta(machine):
        machine.expect_zeta(P, Z1, zeta(P))
