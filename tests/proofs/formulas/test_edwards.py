"""The shipped formulas of Ed25519 and Ed448, as identities in d and in the coordinates of general points."""

import ctypes
import itertools
import unittest

from .machine import proof
from .prime_field import RING, CurvesMachine, harness

PRIME, PRIME_448, D_448 = 2**255 - 19, 2**448 - 2**224 - 1, -39081
D_VALUE = -121665 * pow(121666, -1, PRIME) % PRIME
I_VALUE = pow(2, (PRIME - 1) // 4, PRIME)

D, IMAGINARY = RING.variables("d i")
RING.relate("i", RING(-1))
X1, Y1, F1, G1, X2, Y2, F2, G2, U, V = RING.variables("x1 y1 f1 g1 x2 y2 f2 g2 u v")
P, Q = [X1 * G1, F1, G1, Y1 * F1], [X2 * G2, F2, G2, Y2 * F2]  # x = e/g and y = h/f


class Ed25519(CurvesMachine):
    harness = harness("edwards.c", "ed25519")
    constants, a, encoding_size = {D_VALUE: D, I_VALUE: IMAGINARY}, -1, 32


class Ed448(CurvesMachine):
    harness = harness("edwards.c", "ed448")
    size, constants, a, encoding_size = 56, {D_448 % PRIME_448: D}, 1, 57


symbolic = proof(Ed25519)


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


def affine(point):
    e, f, g, h = point
    return e / g, h / f


class Isogeny(unittest.TestCase):
    """A rational map between elliptic curves that keeps the neutral element is a homomorphism."""

    def test_no_denominator_is_zero(self):
        # x^2 + y^2 = 2 needs d x^2 y^2 = 1, and x^2 = y^2 needs d x^4 - 2 x^2 + 1 = 0.
        for value in D_448, 1 - D_448:
            self.assertEqual(pow(value, PRIME_448 // 2, PRIME_448), PRIME_448 - 1)

    @proof(Ed448)
    def test_the_formula_for_any_z(machine):
        for a in 1, -1:
            x, y = affine(machine.in_place("point_isogeny", P, a))
            h = Y1 * Y1 + a * X1 * X1
            assert x == 2 * X1 * Y1 / (Y1 * Y1 - a * X1 * X1) and y == h / (2 - h)

    @proof(Ed448, most_faults=4)
    def test_it_reaches_the_model_and_comes_back_times_four(machine):
        x, y, one = X1, Y1, RING(1)
        d = (x * x + y * y - 1) / (x * x * y * y)  # of the curve through (x, y)
        e, f, g, h = image = machine.in_place("point_isogeny", [x, one, one, y], 1)
        assert (h * g) ** 2 - (e * f) ** 2 == (f * g) ** 2 + (d - 1) * (e * h) ** 2
        back_e, back_f, back_g, back_h = machine.in_place("point_isogeny", image, -1)
        top_x, top_y, z = x, y, one
        for _ in range(2):  # the doubling of the curve with a = 1
            square = top_x * top_x + top_y * top_y
            rest = 2 * z * z - square
            top_x, top_y, z = (
                2 * top_x * top_y * rest,
                (top_y * top_y - top_x * top_x) * square,
                square * rest,
            )
        assert back_e * z == top_x * back_g and back_h * z == top_y * back_f

    @proof(Ed448, most_faults=1)
    def test_the_points_of_small_order_vanish(machine):
        for x, y in (0, 1), (0, -1), (1, 0), (-1, 0):
            assert affine(machine.in_place("point_isogeny", [RING(c) for c in (x, 1, 1, y)], 1)) == (0, 1)


def decompress(machine, answers, sign=0):
    """Decompresses y twice over, with u = y^2 - 1 and v = d y^2 - a: the curve is v x^2 = u."""
    machine.names = [(U, Y1 * Y1 - 1), (V, D * Y1 * Y1 - machine.a)]
    machine.answers, machine.differences = iter(answers * 2), []
    code = int.from_bytes(machine.encode(Y1), "little") + (sign << 8 * machine.encoding_size - 1)
    x, y, encoding = [RING(0)] * 2, [RING(0)] * 2, code.to_bytes(machine.encoding_size, "little")
    accepted = machine.call("decompress_pair_var", x, y, (ctypes.c_char_p * 2)(encoding, encoding))
    assert y == [Y1, Y1]
    return accepted, x


def expect_y_and_the_parity_of_x(machine):
    for odd_x, odd_y in itertools.product((0, 1), repeat=2):
        machine.parity = lambda value, odd=(odd_x, odd_y): odd[value == Y1]
        out = ctypes.create_string_buffer(b"\xff" * machine.encoding_size, machine.encoding_size)
        machine.call("compress", out, b"".join(machine.encode(c * F1).ljust(72, b"\0") for c in (X1, Y1, 1)))
        sign, code = divmod(int.from_bytes(out.raw, "little"), 1 << 8 * machine.encoding_size - 1)
        assert machine.known[code] == Y1 and sign == odd_x
        assert [*machine.known.values()][-2:] in ([X1, Y1], [Y1, X1])


def expect_root(machine, answers, root, turn, equation):
    """The comparison numbered `equation`, which came out equal, must be the curve's."""
    for parity, sign in itertools.product((0, 1), repeat=2):
        machine.parity = lambda _, parity=parity: parity
        accepted, x = decompress(machine, answers, sign)
        assert accepted and x == [root * turn * (1 if parity == sign else -1)] * 2
        for difference in machine.differences[equation :: len(answers)]:
            assert difference * turn * turn == V * x[0] * x[0] - U


class Compression(unittest.TestCase):
    test_compression = proof(Ed25519)(expect_y_and_the_parity_of_x)
    test_compression_448 = proof(Ed448)(expect_y_and_the_parity_of_x)

    @proof(Ed25519, most_faults=8)
    def test_what_decompresses_is_on_the_curve_and_has_the_sign(machine):
        for answers, turn in ([1], 1), ([0, 1], IMAGINARY):
            expect_root(machine, answers, U * (U * V) ** ((PRIME - 5) // 8), turn, len(answers) - 1)

    @proof(Ed448, most_faults=4)
    def test_what_decompresses_is_on_the_curve_and_has_the_sign_448(machine):
        expect_root(machine, [1, 0], U * (U * V) ** ((PRIME_448 - 3) // 4), 1, 0)

    @proof(Ed25519, most_faults=1)
    def test_what_is_refused_has_no_square_root(machine):
        accepted, _ = decompress(machine, [0, 0])
        first, second = machine.differences
        assert not accepted and first * second == U * U * ((U * V) ** (PRIME // 2) - 1)  # Euler's criterion
