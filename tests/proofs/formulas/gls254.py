"""GLS254 over any field: the textbook group law, and the shipped formulas as maps of points (x, s).

The curve is y^2 + xy = x^3 + ax^2 + bx with s = y + x^2 + ax + b, and a = u. N = (0, 0) has order 2, and the
group law is P + Q + N. A field offers `u`, `sqrt_b`, `one` and `frobenius(x)`.
"""

import ctypes

from .machine import Machine

ALL_ONES = 0xFFFFFFFF


def textbook_sum(field, p, q, tangent):
    """The chord or the tangent through two points, and then the translation by N."""
    a, b = field.u, field.sqrt_b**2
    (x1, y1), (x2, y2) = ((x, s + x * x + a * x + b) for x, s in (p, q))
    slope = (x1 * x1 + b + y1) / x1 if tangent else (y1 + y2) / (x1 + x2)
    x3 = slope * slope + slope + a + x1 + x2
    y3 = slope * (x1 + x3) + x3 + y1
    x = b / x3
    y = x * (y3 + x3) / x3
    return x, y + x * x + a * x + b


class GlsMachine(Machine):
    """The methods take points (x, s), and z, from which each gets its denominator."""

    harness = ("tests/proofs/formulas/gls254.c",)

    def __init__(self, field, fault=None):
        super().__init__(fault)
        self.field, self.b = field, field.sqrt_b**2

    def op_load(self, _a, _b, data):
        one = self.field.one
        constants = {
            0: one + one,
            1: one,
            1 << 128: self.field.u,
            1 | 1 << 128: self.field.u + one,
            1 | 1 << 27: self.field.sqrt_b,
            1 | 1 << 54: self.b,
            1 | 1 << 108: self.b**2,
        }
        return self.store(constants[int.from_bytes(ctypes.string_at(data, 32), "little")])

    def op_mul_u(self, a, _b, _):
        return self.arithmetic(lambda x: x * self.field.u, a)

    def op_mul_binomial(self, a, n, _):
        return self.arithmetic(lambda x: x * {27: self.field.sqrt_b, 54: self.b}[n], a)

    def op_frobenius(self, a, _b, _):
        return self.arithmetic(self.field.frobenius, a)

    def point(self, p, z, scaled=False):
        x, s = (c / self.b for c in p) if scaled else p
        return [x * z, s * z * z, z, x * z * z]

    def expect(self, point, p, scaled=False):
        """Returns Z, which the caller must show not to be 0."""
        assert point == self.point(p, point[2], scaled), "a wrong point"
        return point[2]

    def additions(self, p, z1, q, z2):
        """For each form: its result, whether that is scaled, and the c with Z = (c (x1 x2 + b))^2."""
        first, second = self.point(p, z1), self.point(q, z2, True)
        yield self.in_place("point_add", first, second), False, z1 * z2 / self.b
        self.call("point_add", second, first, second)
        yield second, False, z1 * z2 / self.b
        yield self.in_place("point_add_mixed", self.point(p, z1, True), list(q)), False, z1 / self.b
        yield self.result(4, "point_add_affine", list(p), list(q)), True, self.field.one

    def expect_negation(self, p, z, negative):
        for scaled in (False, True):
            point, affine = self.point(p, z, scaled), list(p)
            for mask, expected in ((0, p), (ALL_ONES, negative)):
                self.call("point_negate_if", point, mask)
                self.call("affine_negate_if", affine, mask)
                assert self.expect(point, expected, scaled) == z and affine == list(expected)

    def expect_zeta(self, p, z, image):
        assert self.in_place("affine_zeta", p) == list(image)
        for scaled in (False, True):
            point = self.in_place("point_zeta", self.point(p, z, scaled))
            assert self.expect(point, image, scaled) == self.field.frobenius(z)
