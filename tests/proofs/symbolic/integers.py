"""Words as polynomials in integer unknowns: for code that multiplies, where bit-vectors are hopeless.

A word's polynomial is congruent to it, modulo 2^bits. Cutting x at bit k makes two unknowns, a quotient q and
a remainder that is defined as x - 2^k q. Equations and congruences are shown by expanding such definitions.
Inequalities are shown by intervals, or else by z3 in rational numbers, with each monomial as one variable.
"""

import re
from fractions import Fraction

import z3
from ctfield_gen.check import algebra

from . import llvm
from .paths import Domain, expect

FEW = 4  # so many values are worth a case each, or a question to z3


class Number:
    """A polynomial of algebra.py, with operators."""

    def __init__(self, terms):
        self.terms = terms

    def __add__(self, other):
        return Number(algebra.add(self.terms, terms_of(other)))

    def __sub__(self, other):
        return Number(algebra.add(self.terms, terms_of(other), -1))

    def __rsub__(self, other):
        return -self + other

    def __neg__(self):
        return self * -1

    def __mul__(self, other):
        return Number(algebra.multiply(self.terms, terms_of(other)))

    def __lshift__(self, count):
        return self * (1 << count)

    __radd__, __rmul__ = __add__, __mul__


def terms_of(x):
    return algebra.constant(x) if isinstance(x, int) else x.terms


def number_of(terms):
    return Number(terms) if terms.keys() - {()} else terms.get((), 0)


def identity(x):
    return frozenset(terms_of(x).items())


def value(limbs, bits):
    return sum(limb << bits * i for i, limb in enumerate(limbs))


class Integers(Domain):
    """A condition is a list of numbers, none of which is negative."""

    def __init__(self, trail):
        super().__init__(trail)
        self.ranges, self.definitions, self.quotients, self.remainders = {}, {}, {}, {}
        self.cuts, self.xors = {}, {}
        self.solver, self.variables, self.untold = z3.SolverFor("QF_LRA"), {}, []

    def unknown(self, least, most):
        atom = -len(self.ranges)
        self.ranges[atom] = least, most
        return Number(algebra.unknown(atom))

    def word(self, bits):
        return self.unknown(0, (1 << bits) - 1)

    def named(self, terms, least, most):
        """An unknown that equals this polynomial, which is known to lie in this range."""
        name = self.unknown(least, most)
        self.definitions[1 - len(self.ranges)] = 0, terms
        return name

    # Algebra.

    def box(self, x):
        return algebra.box(terms_of(x), self.ranges)

    def expand(self, x, modulus=0):
        terms = algebra.normal_form(terms_of(x), self.definitions, modulus)
        return algebra.modulo(terms, modulus) if modulus else terms

    def suppose_zero(self, x):
        """Solves the equation for an unknown, if one occurs just once and without a factor."""
        self.assume([x, -x])
        terms = self.expand(x)
        for monomial, c in sorted(terms.items(), reverse=True):
            if len(monomial) == 1 and abs(c) == 1 and sum(monomial[0] in other for other in terms) == 1:
                self.definitions[monomial[0]] = 0, algebra.add({monomial: 1}, terms, -c)
                return

    def cut(self, x, k):
        """x mod 2^k and floor(x / 2^k)."""
        terms, (least, most) = terms_of(x), self.box(x)
        if k == 0:
            return 0, x
        key = identity(x), k
        if least >> k == most >> k and key not in self.cuts:
            return x - (least >> k << k), least >> k
        may_fit = (most >> k) - (least >> k) < FEW and least >> k <= 0 <= most >> k
        if key not in self.cuts and may_fit and self.holds(x, (1 << k) - 1 - x):
            self.cuts[key] = x, 0
        if key not in self.cuts:
            self.cuts[key] = (
                self.cut_bit(x, k) or self.cut_fields(terms, k) or self.cut_anew(x, k, least >> k, most >> k)
            )
        return self.cuts[key]

    def cut_bit(self, x, k):
        """A function of one bit is linear in it."""
        if len(unknowns := x.terms.keys() - {()}) == 1:
            bit = Number({min(unknowns): 1})
            if self.box(bit)[1] - (first := self.box(bit)[0]) == 1:
                ends = [(x.terms.get((), 0) + x.terms[min(unknowns)] * y) >> k for y in (first, first + 1)]
                quotient = ends[0] + (bit - first) * (ends[1] - ends[0])
                return x - (quotient << k), quotient
        return None

    def cut_fields(self, terms, k):
        """If x = low + 2^t high, and low lies in one window of 2^t, then only high needs cutting."""
        for t in sorted(
            {min(algebra.twos(c), k) for monomial, c in terms.items() if monomial} - {0}, reverse=True
        ):
            low = number_of({m: c for m, c in terms.items() if not m or algebra.twos(c) < t})
            least, most = self.box(low)
            if least >> t == most >> t:
                high = number_of({m: c >> t for m, c in terms.items() if m and algebra.twos(c) >= t}) + (
                    least >> t
                )
                remainder, quotient = self.cut(high, k - t)
                return low - (least >> t << t) + (remainder << t), quotient
        if high := {m: c >> k for m, c in terms.items() if algebra.twos(c) >= k}:
            remainder, quotient = self.cut(Number(terms) - (Number(high) << k), k)
            return remainder, quotient + Number(high)
        return None

    def cut_anew(self, x, k, least, most):
        plain = number_of(self.unwrapped(terms_of(x), k))
        if terms_of(plain) != terms_of(x):  # congruent numbers share a remainder
            remainder = self.cut(plain, k)[0]
            multiple = self.expand(x - remainder)
            assert not algebra.modulo(multiple, 1 << k)
            quotient = self.named({m: c >> k for m, c in multiple.items()}, least, most)
        else:
            quotient = self.unknown(least, most)
            remainder = self.named(terms_of(x - (quotient << k)), 0, (1 << k) - 1)
            self.remainders[min(remainder.terms)] = k
        self.quotients[min(quotient.terms)] = algebra.scaled(
            self.without_quotients(x - remainder), Fraction(1, 1 << k)
        )
        if len(x.terms) == 1:  # z3 cannot derive the range of a word's top bits
            self.untold.append(quotient - least)
        return remainder, quotient

    def unwrapped(self, terms, k):
        """Simpler terms that are congruent modulo 2^k. A lone remainder gives way to what it was cut from."""

        def can_give_way(monomial):
            return (terms[monomial] << self.remainders[monomial]) % (1 << k) == 0

        while newest := min(filter(can_give_way, terms.keys() & self.remainders), default=None):
            terms = algebra.add(
                terms, algebra.add(self.definitions[newest[0]][1], {newest: -1}), terms[newest]
            )
        return {m: llvm.signed(c % (1 << k), k) if m else c for m, c in terms.items() if c % (1 << k)}

    def divide(self, x, y):
        """The quotient and the remainder, for x that is not negative."""
        expect(self.holds(y - 1), "no divisor is 0")
        key = identity(x), identity(y)
        if key not in self.cuts:
            quotient = self.unknown(0, self.box(x)[1])
            self.cuts[key] = quotient, self.named(terms_of(x - quotient * y), 0, self.box(y)[1] - 1)
        return self.cuts[key]

    def unsigned(self, x, bits):
        return self.cut(x, bits)[0]

    def signed(self, x, bits):
        half = 1 << bits - 1
        return self.cut(x + half, bits)[0] - half

    # Inequalities.

    def without_quotients(self, x):
        """With (y - remainder) / 2^k for each lone quotient. The carries of a long number then cancel."""
        total = {}
        for monomial, c in terms_of(x).items():
            total = algebra.add(total, self.quotients.get(monomial, {monomial: 1}), c)
        return total

    def linear(self, terms):
        """For z3, which is told the range of each monomial when it first occurs."""
        for monomial in terms.keys() - self.variables.keys():
            least, most = algebra.monomial_range(monomial, self.ranges)
            quotient = self.quotients.get(monomial)
            x = self.variables[monomial] = z3.FreshReal() if quotient is None else self.linear(quotient)
            self.solver.add(least <= x, x <= most)
        return z3.Sum([z3.RealVal(0), *(z3.RealVal(c) * self.variables[m] for m, c in terms.items())])

    def possible(self, condition):
        if condition is True:
            return True
        if any(self.box(x)[1] < 0 or self.box(Number(self.without_quotients(x)))[1] < 0 for x in condition):
            return False
        while self.untold:
            self.solver.add(self.linear(terms_of(self.untold.pop())) >= 0)
        return self.solver.check(*[self.linear(terms_of(x)) >= 0 for x in condition]) != z3.unsat

    def assume(self, condition):
        for x in [] if condition is True else condition:
            self.untold.append(x)
            terms = terms_of(x)
            if len(unknowns := terms.keys() - {()}) == 1 and len(monomial := min(unknowns)) == 1:
                (least, most), c, rest = self.ranges[monomial[0]], terms[monomial], terms.get((), 0)
                narrowed = (max(least, -(rest // c)), most) if c > 0 else (least, min(most, rest // -c))
                self.ranges[monomial[0]] = narrowed

    def holds(self, *numbers):
        """Whether none of them can be negative."""
        return not any(self.possible([-1 - x]) for x in numbers)

    def prove_within(self, what, x, least, most):
        expect(self.holds(x - least, most - x), what)

    def prove_equal(self, what, x, y):
        expect(not self.expand(x - y) or self.holds(x - y, y - x), what)

    def prove_congruent(self, what, x, y, modulus):
        expect(not self.expand(x - y, modulus), what)

    def is_negative(self, x):
        least, most = self.box(x)
        return most < 0 or least < 0 and bool(self.branch([x], [-1 - x]))

    def settled(self, x):
        """x as an int, with a path for each value."""
        least, most = self.box(x)
        while least < most:
            middle = (least + most + 1) // 2
            least, most = (least, middle - 1) if self.is_negative(x - middle) else (middle, most)
        self.suppose_zero(x - least)
        return least

    def finish(self):
        assert self.possible([]), "the premises contradict each other"

    # What llvm.py asks.

    def with_constant(self, opcode, x, constant, bits):
        """Cuts x where the constant's bits change."""
        total, (least, most) = 0, self.box(x)
        if opcode == "xor" and max(~least, most) >> bits:  # so that x and its complement share a remainder
            x = self.unsigned(x, bits)
        for run in re.finditer("0+|1+", f"{constant % (1 << bits):0{bits}b}"[::-1]):
            field, x = self.cut(x, len(run[0])) if run.end() < bits else (x, 0)
            ones = (1 << len(run[0])) - 1 if run.end() < bits else -1
            by_bit = {"and": (0, field), "or": (field, ones), "xor": (field, ones - field)}[opcode]
            total += by_bit[int(run[0][0])] << run.start()
        return total

    def logic(self, opcode, a, b, bits):
        """Exact if one side has few values or the two share no bit. Otherwise the result is a new unknown."""
        pairs = (a, b), (b, a)
        for x, y in pairs:
            if isinstance(y := self.as_word(y, bits), int):
                return self.with_constant(opcode, x, y, bits)
        for x, y in pairs if opcode == "xor" else ():  # as in a selection, y ^ (mask & (y ^ z))
            if (key := (identity(x), identity(y))) in self.xors:
                return self.xors[key]
        for x, y in pairs:
            zeros = min(bits, *map(algebra.twos, terms_of(y).values()))
            if zeros and self.box(low := self.unsigned(x, bits))[1] >> zeros == 0:
                return 0 if opcode == "and" else low + y
        for x, y in pairs:
            for form in y, number_of(self.unwrapped(terms_of(y), bits)):
                least, most = self.box(form)
                if most - least < FEW:
                    return self.with_constant(opcode, x, self.settled(form), bits)
        return self.word(bits)

    def binary(self, opcode, flags, bits, a, b):
        a, b = (llvm.signed(x, bits) if isinstance(x, int) else x for x in (a, b))
        if opcode in llvm.LOGIC:
            result = self.as_word(self.logic(opcode, a, b, bits), bits)
            if opcode == "xor":
                self.xors.update({(identity(result), identity(a)): b, (identity(result), identity(b)): a})
        elif opcode == "lshr" and b == bits - 1 and self.box(a)[0] < 0:
            least, most = self.box(
                a := self.signed(a, bits)
            )  # a borrow, which is also a short number's quotient
            result = -self.cut(a, max(~least, most).bit_length())[1]
        elif "sh" in opcode:
            count = self.known(b, bits)
            expect(count < bits and not flags, "no shift is too long")
            exact = {"shl": lambda x, _: x, "lshr": self.unsigned, "ashr": self.signed}[opcode](a, bits)
            result = exact << count if opcode == "shl" else self.cut(exact, count)[1]
        elif opcode in ("udiv", "urem"):
            result = self.divide(self.unsigned(a, bits), self.unsigned(b, bits))[opcode == "urem"]
        elif flags:
            assert list(flags) == ["nsw"]
            result = llvm.ARITHMETIC[opcode](self.signed(a, bits), self.signed(b, bits))
            self.prove_within("no signed value overflows", result, -1 << bits - 1, (1 << bits - 1) - 1)
            raised = result + (1 << bits - 1)  # so that `signed` need not show this again
            self.cuts[identity(raised), bits] = raised, 0
        else:
            result = llvm.ARITHMETIC[opcode](a, b)
        return self.as_word(result, bits)

    def as_word(self, x, bits):
        """Unknowns that have only one value left give way to it."""
        ranges = ((atom, self.ranges[atom]) for monomial in terms_of(x) for atom in monomial)
        if fixed := {atom: (0, algebra.constant(least)) for atom, (least, most) in ranges if least == most}:
            x = Number(algebra.normal_form(x.terms, fixed))
        x = number_of(terms_of(x))
        return x % (1 << bits) if isinstance(x, int) else x

    def compare(self, predicate, bits, a, b):
        exact = self.signed if predicate[0] == "s" else self.unsigned
        difference = exact(a, bits) - exact(b, bits)
        if predicate[-2:] in ("lt", "ge"):
            order = -1 if self.is_negative(difference) else 0
        else:
            order = 1 if self.is_negative(-difference) else 0
            order = -1 if not order and predicate in ("eq", "ne") and self.is_negative(difference) else order
        return int(llvm.relation(predicate)(order, 0))

    def cast(self, opcode, x, bits, new_bits):
        exact = x if opcode == "trunc" else (self.signed if opcode == "sext" else self.unsigned)(x, bits)
        return self.as_word(exact, new_bits)

    def select(self, _, condition, a, b):
        return a if self.known(condition, 1) else b

    def known(self, x, bits):
        return self.settled(self.unsigned(x, bits))
