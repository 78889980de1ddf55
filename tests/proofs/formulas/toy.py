"""A GLS curve small enough to enumerate: over GF(2^10) = GF(2^5)[u], as GLS254 is over GF(2^127)[u].

A value is a whole list of field elements, bit-sliced, so one run of a formula covers every input.
"""

import functools
import operator
import struct

DEGREE = 5  # modulo 1 + z^2 + z^5
SIZE = 1 << 2 * DEGREE
DIGIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


def plus(a, b):
    return list(map(operator.xor, a, b))


def half_product(a, b):
    product = [0] * DEGREE
    for bit in reversed(b):
        product = [product[4], product[0], product[1] ^ product[4], product[2], product[3]]
        product = plus(product, (bit & x for x in a))
    return product


class Elements:
    """planes[i] holds bit i of every element. A constant's planes are 0 or -1, so it fits any length."""

    def __init__(self, planes):
        self.planes = planes

    @staticmethod
    def constant(element):
        return Elements([-(element >> i & 1) for i in range(2 * DEGREE)])

    @staticmethod
    def of(elements):
        """The last element repeats for ever."""
        data = struct.pack(f"<{len(elements)}H", *reversed(elements))
        planes = [int(data[i // 8 :: 2].translate(DIGIT[i % 8]), 2) for i in range(2 * DEGREE)]
        return Elements([plane - (plane >> (len(elements) - 1) << len(elements)) for plane in planes])

    def first(self):
        return sum((plane & 1) << i for i, plane in enumerate(self.planes))

    def zeros(self):
        """A bit for each element that is 0."""
        return ~functools.reduce(operator.or_, self.planes)

    def __add__(self, other):
        other = Elements.constant(other) if isinstance(other, int) else other
        return Elements(plus(self.planes, other.planes))

    def __mul__(self, other):
        (a0, a1), (b0, b1) = ((x.planes[:DEGREE], x.planes[DEGREE:]) for x in (self, other))
        low = half_product(a0, b0)
        return Elements(plus(low, half_product(a1, b1)) + plus(low, half_product(plus(a0, a1), plus(b0, b1))))

    def __pow__(self, exponent):
        if exponent == 1:
            return self
        return self * self ** (exponent - 1) if exponent % 2 else (self * self) ** (exponent // 2)

    def __truediv__(self, other):
        return self * other ** (SIZE - 2)

    def __eq__(self, other):
        return self.planes == other.planes


class ToyField:
    one, u = Elements.constant(1), Elements.constant(1 << DEGREE)

    def __init__(self, sqrt_b):
        self.sqrt_b = Elements.constant(sqrt_b)

    def frobenius(self, x):
        return x ** (1 << DEGREE)

    def group(self):
        """Every (x, s) of the curve with Tr(x) = 0, found by trying them all."""
        x = Elements.of([x for x in range(SIZE) for _ in range(SIZE)])
        s = Elements.of(list(range(SIZE)) * SIZE)
        trace = functools.reduce(operator.add, (x ** (1 << i) for i in range(2 * DEGREE)))
        equation = s * s + x * s + (x * x + self.u * x + self.sqrt_b**2) ** 2
        found = bin(trace.zeros() & equation.zeros() & (1 << SIZE * SIZE) - 1)[::-1]
        return {divmod(i, SIZE) for i, digit in enumerate(found) if digit == "1"}
