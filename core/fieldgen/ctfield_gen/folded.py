"""Full words for p = 2^k - c with a short c, for targets whose carry chains are cheap."""

from __future__ import annotations

from .field import Bounds, SaturatedField
from .ir import Value, ones
from .multiword import Arithmetic, Number


class Folded(SaturatedField):
    """What passes 2^k, or the top word, comes back in at the bottom, times that power of two mod p.

    A tight element is below 2^k or barely past it. A loose one has two more bits, as far as the words do.
    """

    description = "saturated Solinas reduction"

    def __init__(self, p: int, word: int, target: type[Arithmetic] = Arithmetic) -> None:
        super().__init__(p, word, target)
        self.capacity = -(-self.bits // word) * word
        slack = min(((1 << self.bits) - p) << 36, 1 << (self.bits - 2))  # one fold of a 32-bit multiple fits
        loose = ones(min(self.bits + 2, self.capacity))
        self.set_bounds(min((1 << self.bits) + slack, loose), loose)

    def _scaled(self, m: Arithmetic, x: Value, factor: int) -> Number:
        """x * factor for one word x, by the cheapest means that its bound allows."""
        digits = m.constant(factor)
        if x.max == 1:
            return m.masked(factor, m.f.let(x.mask()))
        x = m.f.let(x)
        if any((x * digit).wide for digit in digits.words):
            return m.multiply(digits, Number([x], x.max))
        return Number([m.f.let(x * digit) for digit in digits.words], x.max * factor)

    def _add_multiple(self, m: Arithmetic, total: Number, x: Number, factor: int) -> Number:
        """total + x * factor, a row for each word of the factor that is not zero."""
        for i, digit in enumerate(m.constant(factor).words):
            if digit.max:
                upper = Number(total.words[i:], total.max >> self.word * i)
                upper = m.add(upper, x) if digit.equals(1) else m.multiply_add(upper, x, digit)
                total = m.number(
                    [*m.padded(total, i), *upper.words], total.max + (x.max * digit.max << self.word * i)
                )
        return total

    def _fold(self, m: Arithmetic, x: Number, at: int) -> Number:
        """(x mod 2^at) + (x >> at) * (2^at mod p)."""
        count, factor, top = len(self.weights), pow(2, at, self.p), x.max >> at
        low = Number([m.bit_field(x, i, min(self.word, at - i)) for i in self.weights], ones(at))
        # The low part can be all ones only if the high part is short of its maximum.
        at_top = (x.max & ones(at)) + top * factor
        bound = max(at_top, low.max + (top - 1) * factor)
        if m.size(top) > 1:
            return m.number(self._add_multiple(m, low, m.shift_right(x, at), factor).words, bound)
        high = x.words[count] if at == self.capacity else m.bit_field(x, at, self.word)
        addend = self._scaled(m, m.f.bounded(high, top), factor)
        if top == 1 and m.size(at_top) < count:
            # The addend is zero, or the low part is so small that no carry leaves its first words.
            short = m.size(at_top)
            words = m.chain("addc", low.words[:short], m.padded(addend, short), False)
            return Number([*words, *low.words[short:]], bound)
        return m.add(low, addend, bound)

    def _put_folded(self, m: Arithmetic, x: Number, bounds: Bounds) -> None:
        """Folds at the top word while that is enough or x is long, as it needs no shifts; then at 2^k."""
        for _ in range(8):
            if x.max <= bounds.value:
                break
            by_words = bounds.value == ones(self.capacity) or x.max.bit_length() > self.bits + self.word
            x = self._fold(m, x, self.capacity if by_words else self.bits)
        self.put_number(m, x, bounds)

    def _difference(self, m: Arithmetic, a: Number, b: Number) -> Number:
        """A loose number congruent to a - b."""
        if self.capacity - self.bits >= 2:
            return m.add(a, m.subtract_from(2 * self.p, b))
        # A borrow adds 2^capacity, so its residue is taken off again.
        residue = pow(2, self.capacity, self.p)
        x, borrow = m.sub(a, b)
        reach = len(x.words)
        if b.max + residue > 1 << self.capacity:
            # That can borrow too, and then leaves x within `residue` of the top: its first words can pay.
            x, borrow = m.sub(x, self._scaled(m, borrow, residue))
            reach = m.size(2 * residue)
        first = m.chain("subb", x.words[:reach], m.padded(self._scaled(m, borrow, residue), reach), False)
        return Number([*first, *x.words[reach:]], x.max)

    def canonical(self, m: Arithmetic) -> Number:
        return m.reduce_once(self.get(m, "a", self.tight), self.p)

    def add(self, m: Arithmetic) -> None:
        self._put_folded(m, m.add(*self.operands(m, self.tight)), self.tight)

    def add_lazy(self, m: Arithmetic) -> None:
        self._put_folded(m, m.add(*self.operands(m, self.tight)), self.loose)

    def sub(self, m: Arithmetic) -> None:
        self._put_folded(m, self._difference(m, *self.operands(m, self.tight)), self.tight)

    def sub_lazy(self, m: Arithmetic) -> None:
        self._put_folded(m, self._difference(m, *self.operands(m, self.tight)), self.loose)

    def neg(self, m: Arithmetic) -> None:
        self._put_folded(m, self._difference(m, m.constant(0), self.get(m, "a", self.tight)), self.tight)

    def carry(self, m: Arithmetic) -> None:
        self._put_folded(m, self.get(m, "a", self.loose), self.tight)

    def loose_mul(self, m: Arithmetic) -> None:
        self._put_folded(m, m.multiply(*self.operands(m, self.loose)), self.tight)

    def loose_sqr(self, m: Arithmetic) -> None:
        self._put_folded(m, m.square(self.get(m, "a", self.loose)), self.tight)

    def loose_mul_small(self, m: Arithmetic) -> None:
        self._put_folded(m, self.small_multiple(m), self.tight)

    def reduce(self, m: Arithmetic) -> None:
        self._put_folded(m, m.load_bytes("in", self.length), self.tight)
