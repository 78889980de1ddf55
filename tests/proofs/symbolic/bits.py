"""Words as z3's bit-vectors: for code that moves bits, and multiplies little."""

import z3

from . import llvm
from .paths import Domain, expect

BINARY = {**llvm.ARITHMETIC, **llvm.LOGIC, "ashr": lambda a, b: a >> b, "lshr": z3.LShR}
BINARY.update(udiv=z3.UDiv, urem=z3.URem, sdiv=lambda a, b: a / b, srem=z3.SRem)
UNSIGNED = {"ult": z3.ULT, "ule": z3.ULE, "ugt": z3.UGT, "uge": z3.UGE}


def term(x, bits):
    return z3.BitVecVal(x, bits) if isinstance(x, int) else x


def widen(x, bits, signed=True):
    return (z3.SignExt if signed else z3.ZeroExt)(bits - x.size(), x)


def whole(limbs, size, word, signed=True):
    """The number that limbs of this size stand for, in a vector with a word to spare."""
    bits = size * len(limbs) + word
    return sum(widen(term(limb, word), bits, signed) << size * i for i, limb in enumerate(limbs))


def joined(words, bits):
    """Full words, lowest first, as one vector."""
    return z3.Concat([term(word, bits) for word in reversed(words)]) if words[1:] else term(words[0], bits)


def within(bound, *values):
    return z3.And([z3.And(-bound <= x, x <= bound) for x in values])


class Bits(Domain):
    def __init__(self, trail):
        super().__init__(trail)
        self.given, self.defined, self.decided = [], [], {}

    @staticmethod
    def word(bits):
        return z3.FreshConst(z3.BitVecSort(bits))

    def model(self, *conditions):
        solver = z3.Then(z3.With("simplify", mul2concat=True), "solve-eqs", "bit-blast", "sat").solver()
        solver.add(*self.given, *conditions)
        verdict = solver.check()
        assert verdict != z3.unknown
        return solver.model() if verdict == z3.sat else None

    def possible(self, condition):
        return condition is True or self.model(condition) is not None

    def assume(self, *conditions):
        """What the code has done so far must be defined without them."""
        self.settle()
        self.given += conditions

    def prove(self, what, *claims):
        for claim in claims:
            expect(not self.possible(z3.Not(claim)), what)

    def settle(self):
        defined, self.defined = self.defined, []
        if defined:
            self.prove("nothing overflows, and no shift is too long", z3.And(defined))

    def finish(self):
        self.settle()
        assert self.model() is not None, "the premises contradict each other"

    # What llvm.py asks.

    def binary(self, opcode, flags, bits, a, b):
        function, a, b = BINARY[opcode], term(a, bits), term(b, bits)
        if "sh" in opcode:
            self.defined.append(z3.ULT(b, bits))
        if opcode[1:] in ("div", "rem"):
            self.defined.append(b > 0)
        for flag in flags:
            wide = [
                widen(x, 2 * bits if opcode == "mul" else bits + 1, flag == "nsw")
                for x in (a, b, function(a, b))
            ]
            self.defined.append(function(*wide[:2]) == wide[2])
        return function(a, b)

    def compare(self, predicate, bits, a, b):
        holds = UNSIGNED.get(predicate, llvm.relation(predicate))(term(a, bits), term(b, bits))
        return z3.If(holds, term(1, 1), term(0, 1))

    def cast(self, opcode, x, _, new_bits):
        return z3.Extract(new_bits - 1, 0, x) if opcode == "trunc" else widen(x, new_bits, opcode == "sext")

    def select(self, bits, condition, a, b):
        return z3.If(condition == 1, term(a, bits), term(b, bits))

    def zeros(self, x, bits, leading):
        self.defined.append(x != 0)
        count = term(bits, bits)
        for i in reversed(range(bits)):
            count = z3.If(x & 1 << (bits - 1 - i if leading else i) != 0, i, count)
        return count

    def known(self, x, bits):
        """Bit by bit."""
        x = z3.simplify(x)
        if z3.is_bv_value(x):
            return x.as_long()
        digits = [z3.simplify(z3.Extract(i, i, x)) for i in range(bits)]
        for digit in digits:
            if digit.get_id() not in self.decided:
                bit = digit.as_long() if z3.is_bv_value(digit) else self.branch(digit == 0, digit == 1)
                self.decided[digit.get_id()] = bit, digit  # kept alive, so that its id is not reused
        return sum(self.decided[digit.get_id()][0] << i for i, digit in enumerate(digits))
