"""The shipped Weierstrass formulas against chord and tangent, as identities in the coordinates of general
points. Each result's z is given too, which shows when it is the point at infinity."""

import itertools
import unittest

from .machine import proof
from .prime_field import RING, CurvesMachine, harness

X1, Y1, Z, X2, Y2, B = RING.variables("x1 y1 z x2 y2 b")
P, Q = [X1 * Z**2, Y1 * Z**3, Z], [X2, Y2]


def along(slope, p, q):
    x = slope * slope - p[0] - q[0]
    return x, slope * (p[0] - x) - p[1]


def chord(p, q):
    return along((q[1] - p[1]) / (q[0] - p[0]), p, q)


def tangent(p, a):
    return along((3 * p[0] * p[0] + a) / (2 * p[1]), p, p)


def expect(result, point, z):
    assert result == [point[0] * z**2, point[1] * z**3, z]


def expect_chord(result):
    """The z is 0 just if the points have the same x."""
    expect(result, chord((X1, Y1), Q), Z**3 * (X2 - X1))


def law(curve, a):
    class Curve(CurvesMachine):
        pass

    Curve.harness = harness("weierstrass.c", curve)
    symbolic = proof(Curve)

    class Law(unittest.TestCase):
        @symbolic
        def test_doubling(machine):
            expect(machine.in_place("point_double", P), tangent((X1, Y1), a), Y1 * Z**4)

        @symbolic
        def test_addition_of_distinct_points(machine):
            expect_chord(machine.in_place("point_add_distinct", P, Q))

        @symbolic
        def test_complete_addition(machine):
            for answers in itertools.product((0, 1), repeat=3):
                at_infinity, same_x, same_y = answers
                machine.answers, machine.differences = iter(answers), []
                result = machine.in_place("point_add_complete", P, Q)
                assert machine.differences == [Z, (X2 - X1) * Z**2, (Y2 - Y1) * Z**3]
                if at_infinity:
                    assert result == [X2, Y2, 1]
                elif same_x and same_y:
                    expect(result, tangent(Q, a), Y2)
                else:
                    expect_chord(result)

        @symbolic
        def test_addition_in_variable_time(machine):
            for answers in [1], [0, 0], [0, 1, 0], [0, 1, 1]:
                machine.answers, machine.differences = iter(answers), []
                result = machine.in_place("point_add_var", P, Q)
                assert machine.differences == [Z, (X2 - X1) * Z**2, (Y2 - Y1) * Z**3][: len(answers)]
                if answers == [1]:
                    assert result == [X2, Y2, 1]
                elif answers == [0, 1, 1]:
                    expect(result, tangent((X1, Y1), a), Y1 * Z**4)
                else:
                    expect_chord(result)

        @symbolic
        def test_negation_and_the_equation(machine):
            for negate in 0, 1:
                point = list(Q)
                machine.call("affine_negate_if", point, negate)
                assert point == [X2, -Y2 if negate else Y2]
            assert machine.result(1, "curve_cubic", [X1], [B]) == [X1**3 + a * X1 + B]

        @symbolic
        def test_odd_multiples(machine):
            """Its steps are proved above. This runs them in their order, on one rational point."""
            point = RING(2), RING(5)
            twice, multiples = tangent(point, a), [point]
            while len(multiples) < 3:
                multiples.append(chord(multiples[-1], twice))
            assert machine.result(6, "odd_multiples", 3, list(point)) == [c for p in multiples for c in p]

    return Law


MinusThree, Zero = law("p256", -3), law("secp256k1", 0)
