"""Rational functions of several variables, modulo relations of the form variable^2 = polynomial.

A monomial is a sorted tuple of (variable, exponent), and a polynomial a frozenset of (monomial, coefficient).
Two functions compare equal only if their difference reduces to 0 by the relations, so equality is sound.
"""

from collections import Counter

ONE = frozenset({((), 1)})


def monomial_product(a, b):
    powers = dict(a)
    for variable, exponent in b:
        powers[variable] = powers.get(variable, 0) + exponent
    return tuple(sorted(item for item in powers.items() if item[1]))


class Ring:
    """Coefficients are integers, modulo `characteristic` unless that is 0."""

    def __init__(self, characteristic):
        self.characteristic = characteristic
        self.squares = {}

    def __call__(self, integer):
        return Rational(self, self.collect([((), integer)]))

    def variables(self, names):
        return [Rational(self, frozenset({(((name, 1),), 1)})) for name in names.split()]

    def relate(self, name, square):
        """From now on name^2 = square, a polynomial of degree at most 1 in name."""
        assert not square.factors
        self.squares[name] = square.top

    def collect(self, terms):
        total = Counter()
        for monomial, coefficient in terms:
            total[monomial] += coefficient
        if self.characteristic:
            total = {monomial: c % self.characteristic for monomial, c in total.items()}
        return frozenset(term for term in total.items() if term[1])

    def product(self, a, b):
        terms = self.collect((monomial_product(m, n), c * d) for m, c in a for n, d in b)
        while any(name in self.squares and power > 1 for m, _ in terms for name, power in m):
            terms = self.collect(new for term in terms for new in self.rewrite(*term))
        return terms

    def rewrite(self, monomial, coefficient):
        for name, power in monomial:
            if name in self.squares and power > 1:
                rest = monomial_product(monomial, ((name, -2),))
                return [(monomial_product(rest, m), coefficient * c) for m, c in self.squares[name]]
        return [(monomial, coefficient)]


class Rational:
    """A polynomial over a product of polynomials, none of which is 0."""

    def __init__(self, ring, top, factors=()):
        self.ring, self.top, self.factors = ring, top, Counter(factors)

    def lift(self, other):
        return self.ring(other) if isinstance(other, int) else other

    def over(self, factors):
        """The numerator, given a denominator that is a multiple of its own."""
        top = self.top
        for factor in (factors - self.factors).elements():
            top = self.ring.product(top, factor)
        return top

    def __add__(self, other):
        other = self.lift(other)
        factors = self.factors | other.factors
        return Rational(self.ring, self.ring.collect([*self.over(factors), *other.over(factors)]), factors)

    def __mul__(self, other):
        other = self.lift(other)
        return Rational(self.ring, self.ring.product(self.top, other.top), self.factors + other.factors)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __truediv__(self, other):
        other = self.lift(other)
        assert other.top, "division by 0"
        return self * Rational(self.ring, Rational(self.ring, ONE).over(other.factors), [other.top])

    def __pow__(self, exponent):
        if exponent == 1:
            return self
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __eq__(self, other):
        return not (self - other).top

    def substitute(self, images):
        """The function with each variable that `images` names replaced by its image."""

        def image(polynomial):
            total = self.ring(0)
            for monomial, coefficient in polynomial:
                term = Rational(
                    self.ring, frozenset({(tuple(x for x in monomial if x[0] not in images), coefficient)})
                )
                for name, power in monomial:
                    term = term * images[name] ** power if name in images else term
                total += term
            return total

        result = image(self.top)
        for factor in self.factors.elements():
            result /= image(factor)
        return result
