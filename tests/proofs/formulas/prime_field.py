"""The operations of prime_field.h, on rational functions."""

import ctypes
import operator

from .machine import Machine
from .rational import Ring

RING = Ring(0)


def harness(source, curve):
    """The compiler's arguments for a file of this folder, over prime_field.h and a curve's parameters."""
    return (
        "-Icore/include",
        "-Itests/proofs/formulas",
        '-DCTC_BACKEND_CONFIG="prime_field.h"',
        f'-DCTC_CURVE_HEADER="curves/generated/{curve}/curve.h"',
        f"tests/proofs/formulas/{source}",
    )


class CurvesMachine(Machine):
    """`size` bytes stand for the elements in `known`, which starts with `constants`. A test sets the parity
    of all elements, and the answers that comparisons get, and reads what was compared from `differences`.
    `names` abbreviates results."""

    size, constants = 32, {}

    def __init__(self, fault=None):
        super().__init__(fault)
        self.known = {1: RING(1), **self.constants}
        self.parity, self.answers, self.differences, self.names = lambda _: 0, iter(()), [], []

    def encode(self, value):
        code = 2 * len(self.known) + self.parity(value)
        self.known[code] = value
        return code.to_bytes(self.size, "little")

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
        return self.store(self.known[int.from_bytes(ctypes.string_at(data, self.size), "little")])

    def op_to_bytes(self, a, _b, data):
        ctypes.memmove(data, self.encode(self.read(a)), self.size)
        return 0
