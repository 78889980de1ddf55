"""The operations of prime_field.h, on rational functions."""

import ctypes
import operator

from .machine import Machine
from .rational import Ring

PRIME = 2**255 - 19
D_VALUE = -121665 * pow(121666, -1, PRIME) % PRIME
I_VALUE = pow(2, (PRIME - 1) // 4, PRIME)

RING = Ring(0)
D, IMAGINARY = RING.variables("d i")
RING.relate("i", RING(-1))
SIGN = 1 << 255


class CurvesMachine(Machine):
    """Bytes stand for the elements in `known`. A test sets the parity of all elements, and the answers that
    comparisons get, and reads what was compared from `differences`. `names` abbreviates results."""

    harness = ("tests/proofs/formulas/curves.c", "core/curves/generated/tables.c")

    def __init__(self, fault=None):
        super().__init__(fault)
        self.known = {1: RING(1), D_VALUE: D, I_VALUE: IMAGINARY}
        self.parity, self.answers, self.differences, self.names = lambda _: 0, iter(()), [], []

    def encode(self, value, sign=0):
        code = 2 * len(self.known) + self.parity(value)
        self.known[code] = value
        return (code + sign * SIGN).to_bytes(32, "little")

    def store(self, value):
        return super().store(next((name for name, x in self.names if x == value), value))

    def op_integer(self, n, _b, _):
        return self.store(RING(n))

    def op_divide(self, a, b, _):
        return self.arithmetic(operator.truediv, a, b)

    def op_equal(self, a, b, _):
        self.differences.append(self.read(a) - self.read(b))
        return next(self.answers)

    def op_from_bytes(self, _a, _b, data):
        return self.store(self.known[int.from_bytes(ctypes.string_at(data, 32), "little")])

    def op_to_bytes(self, a, _b, data):
        ctypes.memmove(data, self.encode(self.read(a)), 32)
        return 0
