"""The shipped formulas of Ed25519, as identities in d and in the coordinates of general points."""

import ctypes
import itertools
import unittest

from .machine import proof
from .prime_field import D_VALUE, I_VALUE, IMAGINARY, PRIME, RING, SIGN, CurvesMachine, D

X1, Y1, F1, G1, X2, Y2, F2, G2, U, V = RING.variables("x1 y1 f1 g1 x2 y2 f2 g2 u v")
P, Q = [X1 * G1, F1, G1, Y1 * F1], [X2 * G2, F2, G2, Y2 * F2]  # x = e/g and y = h/f
symbolic = proof(CurvesMachine)


def expect_sum(result, minus, scale):
    """The unified law, denominators and all. Since d is no square and -1 is one, they are never 0."""
    x2 = -X2 if minus else X2
    cross = D * X1 * x2 * Y1 * Y2
    assert result == [scale * c for c in (X1 * Y2 + Y1 * x2, 1 - cross, 1 + cross, Y1 * Y2 + X1 * x2)]


class Edwards(unittest.TestCase):
    def test_the_law_is_complete(self):
        self.assertEqual(pow(D_VALUE, PRIME // 2, PRIME), PRIME - 1)
        self.assertEqual(I_VALUE**2 % PRIME, PRIME - 1)

    @symbolic
    def test_changes_of_form(machine):
        assert machine.result(4, "point_from_affine", [X1], [Y1]) == [X1, 1, 1, Y1]
        assert machine.result(4, "point_extend", P) == [F1 * G1 * c for c in (X1, Y1, 1, X1 * Y1)]
        addend = [(Y1 + X1) / 2, (Y1 - X1) / 2, D * X1 * Y1]
        assert machine.result(4, "point_from_affine_addend", addend) == [X1, 1, 1, Y1]

    @symbolic
    def test_addition(machine):
        addend = machine.result(4, "point_to_addend", Q, [2 * D])
        for minus in (0, 1):
            expect_sum(machine.in_place("point_add", P, addend, minus), minus, 2 * F1 * G1 * F2 * G2)

    @symbolic
    def test_affine_addition(machine):
        addend = [(Y2 + X2) / 2, (Y2 - X2) / 2, D * X2 * Y2]
        for minus in (0, 1):
            expect_sum(machine.in_place("point_add_affine", P, addend, minus), minus, F1 * G1)

    @symbolic
    def test_doubling(machine):
        cross = Y1 * Y1 - X1 * X1 - 1  # d x^2 y^2, on the curve
        law = (2 * X1 * Y1, cross - 1, 1 + cross, -Y1 * Y1 - X1 * X1)
        assert machine.in_place("point_double", P) == [-((F1 * G1) ** 2) * c for c in law]


def decompress(machine, answers, sign=0):
    """Decompresses y twice over, with u = y^2 - 1 and v = d y^2 + 1: the curve is v x^2 = u."""
    machine.names = [(U, Y1 * Y1 - 1), (V, D * Y1 * Y1 + 1)]
    machine.answers, machine.differences = iter(answers * 2), []
    x, y, encoding = [RING(0)] * 2, [RING(0)] * 2, machine.encode(Y1, sign)
    accepted = machine.call("decompress_pair_var", x, y, (ctypes.c_char_p * 2)(encoding, encoding))
    assert y == [Y1, Y1]
    return accepted, x


class Compression(unittest.TestCase):
    @symbolic
    def test_compression_is_y_and_the_parity_of_x(machine):
        for odd_x, odd_y in itertools.product((0, 1), repeat=2):
            machine.parity = lambda value, odd=(odd_x, odd_y): odd[value == Y1]
            out = ctypes.create_string_buffer(32)
            machine.call("compress", out, b"".join(machine.encode(c * F1) for c in (X1, Y1, 1)))
            sign, code = divmod(int.from_bytes(out.raw, "little"), SIGN)
            assert machine.known[code] == Y1 and sign == odd_x
            assert [*machine.known.values()][-2:] in ([X1, Y1], [Y1, X1])

    @proof(CurvesMachine, most_faults=8)
    def test_what_decompresses_is_on_the_curve_and_has_the_sign(machine):
        root = U * (U * V) ** ((PRIME - 5) // 8)
        for (answers, turn), parity, sign in itertools.product(
            [([1], 1), ([0, 1], IMAGINARY)], (0, 1), (0, 1)
        ):
            machine.parity = lambda _, parity=parity: parity
            accepted, x = decompress(machine, answers, sign)
            assert accepted and x == [root * turn * (1 if parity == sign else -1)] * 2
            # The comparison that came out equal is the curve's equation.
            for difference in machine.differences[len(answers) - 1 :: len(answers)]:
                assert difference * turn * turn == V * x[0] * x[0] - U

    @proof(CurvesMachine, most_faults=1)
    def test_what_is_refused_has_no_square_root(machine):
        accepted, _ = decompress(machine, [0, 0])
        first, second = machine.differences
        assert not accepted and first * second == U * U * ((U * V) ** (PRIME // 2) - 1)  # Euler's criterion
