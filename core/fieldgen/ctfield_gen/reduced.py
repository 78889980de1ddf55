"""The representations for any prime, which keep elements below p: Barrett's and Montgomery's."""

from __future__ import annotations

from .field import Bounds, SaturatedField
from .ir import ones
from .multiword import Arithmetic, Number


class Barrett(SaturatedField):
    """An element is its own residue. A loose one is below 2p where the top word has two bits to spare."""

    description = "Barrett reduction"

    def __init__(self, p: int, word: int, target: type[Arithmetic] = Arithmetic) -> None:
        super().__init__(p, word, target)
        self.lazy = -self.bits % word >= 2
        self.set_bounds(p - 1, 2 * p - 1 if self.lazy else p - 1)

    def reduce_product(self, m: Arithmetic, x: Number) -> Number:
        return m.barrett(x, self.p)

    def canonical(self, m: Arithmetic) -> Number:
        return self.get(m, "a", self.tight)

    def _sum(self, m: Arithmetic, bounds: Bounds) -> None:
        total = m.add(*self.operands(m, self.tight))
        self.put_number(m, total if total.max <= bounds.value else m.reduce_once(total, self.p), bounds)

    def _difference(self, m: Arithmetic, a: Number, b: Number) -> None:
        """a - b, plus p if that borrowed; the carry of that sum cancels the borrow."""
        difference, borrow = m.sub(a, b)
        correction = m.masked(self.p, m.f.let(borrow.mask()))
        self.put_number(m, m.add(difference, correction, self.p - 1), self.tight)

    def add(self, m: Arithmetic) -> None:
        self._sum(m, self.tight)

    def add_lazy(self, m: Arithmetic) -> None:
        self._sum(m, self.loose)

    def sub(self, m: Arithmetic) -> None:
        self._difference(m, *self.operands(m, self.tight))

    def sub_lazy(self, m: Arithmetic) -> None:
        if not self.lazy:
            self.sub(m)
            return
        a, b = self.operands(m, self.tight)
        self.put_number(m, m.add(a, m.subtract_from(self.p, b)), self.loose)

    def neg(self, m: Arithmetic) -> None:
        self._difference(m, m.constant(0), self.get(m, "a", self.tight))

    def carry(self, m: Arithmetic) -> None:
        self.put_number(m, m.reduce_once(self.get(m, "a", self.loose), self.p), self.tight)

    def loose_mul(self, m: Arithmetic) -> None:
        self.put_number(m, self.reduce_product(m, m.multiply(*self.operands(m, self.loose))), self.tight)

    def loose_sqr(self, m: Arithmetic) -> None:
        self.put_number(m, self.reduce_product(m, m.square(self.get(m, "a", self.loose))), self.tight)

    def loose_mul_small(self, m: Arithmetic) -> None:
        self.put_number(m, m.barrett(self.small_multiple(m), self.p), self.tight)

    def reduce(self, m: Arithmetic) -> None:
        self.put_number(m, m.barrett(m.load_bytes("in", self.length), self.p), self.tight)


class Montgomery(Barrett):
    """An element x is held as x * R mod p, with R = 2^(word * limbs). Only products and bytes differ."""

    description = "word-by-word Montgomery reduction"

    def __init__(self, p: int, word: int, target: type[Arithmetic] = Arithmetic) -> None:
        super().__init__(p, word, target)
        self.scale = word * len(self.weights)

    def _divide_by_word(self, m: Arithmetic, x: Number) -> Number:
        """(x + q * p) / 2^word, for the word q that makes the division exact."""
        factor = -pow(self.p, -1, 1 << self.word) % (1 << self.word)
        if factor == 1:
            # q is the low word of x, and x + q * p = (x - q) + q * (p + 1).
            rest = Number(x.words[1:], x.max >> self.word)
            return m.multiply_add(rest, m.constant(self.p + 1 >> self.word), m.f.let(x.words[0]))
        q, c = m.f.let(x.words[0].mul_wrap(factor)), m.constant((1 << self.scale) - self.p)
        if m.cheap_chains and 2 * len(c.words) <= len(self.weights):
            # p = R - c for a short c, and x + q * p = (x + q * R) - q * c.
            xs = [*m.padded(x, len(self.weights)), q]
            ys = m.padded(m.multiply(c, Number([q], q.max)), len(xs))
            total = Number(m.chain("subb", xs, ys, False), x.max + q.max * self.p)
        else:
            total = m.multiply_add(x, m.constant(self.p), q)
        return Number(total.words[1:], total.max >> self.word)

    def reduce_product(self, m: Arithmetic, x: Number) -> Number:
        """x / R mod p. The low half alone decides the quotient, so no carry runs through the high one."""
        count = len(self.weights)
        words = m.padded(x, 2 * count)
        low = Number(words[:count], ones(self.scale))
        for _ in range(count):
            low = self._divide_by_word(m, low)
        bound = x.max + ones(self.scale) * self.p >> self.scale
        return m.reduce_once(m.add(low, Number(words[count:], x.max >> self.scale), bound), self.p)

    def reduce(self, m: Arithmetic) -> None:
        self.declare_constant(m.f, "radix", 1 << self.scale)
        m.f.local("t")
        self.put_number(m, m.barrett(m.load_bytes("in", self.length), self.p), self.tight, "t")
        m.f.call("mul", "r", "t", "radix")

    def encode(self, m: Arithmetic) -> None:
        self.declare_constant(m.f, "inverse_radix", pow(2, -self.scale, self.p))
        m.f.local("t")
        m.f.call("mul", "t", "a", "inverse_radix")
        m.store_bytes("out", self.get(m, "t", self.tight), self.length)
