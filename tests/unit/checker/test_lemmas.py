"""The word-level lemmas of the checker, proved by z3 for all inputs.

The bodies of the helpers are read from the shipped headers into bit vectors, by a reader of their own, and
compared with the instructions that the checker puts in their place.
"""

import operator
import re
import sys
import unittest

from support import ROOT

from ctfield_gen.check.errors import Place  # isort: skip
from ctfield_gen.check.machine import BYTE, U32, U64, U128, Machine, Memory, Pointer, Type, Value  # isort: skip
from ctfield_gen.check.program import CLAIMS, Program  # isort: skip

try:
    import z3
except ImportError:
    print("skipped: this test needs z3")
    sys.exit(77)

HEADERS = "".join((ROOT / "core" / path).read_text() for path in ("common/ct.h", "fields/words.h"))
WIDTHS = {"uint32_t": 32, "uint64_t": 64, "ctf_u128": 128}
WIDE = 260  # no register of these programs comes near this many bits
OPERATORS = {
    "|": (1, operator.or_),
    "&": (2, operator.and_),
    ">>": (3, z3.LShR),
    "+": (4, operator.add),
    "-": (4, operator.sub),
}
INSTRUCTIONS = {
    "const": lambda a, b, n: z3.BitVecVal(n, WIDE),
    "add": lambda a, b, n: a + b,
    "sub": lambda a, b, n: a - b,
    "mul": lambda a, b, n: a * b,
    "and": lambda a, b, n: a & b,
    "or": lambda a, b, n: a | b,
    "low": lambda a, b, n: a & (1 << n) - 1,
    "high": lambda a, b, n: a >> n,
    "is_zero": lambda a, b, n: z3.If(a == 0, z3.BitVecVal(1, WIDE), z3.BitVecVal(0, WIDE)),
}


def resize(x, bits):
    return z3.ZeroExt(bits - x.size(), x) if bits > x.size() else z3.Extract(bits - 1, 0, x)


class Helper:
    """Runs a helper's C. Every operator in them has an unsigned operand of 32 bits or more."""

    def __init__(self, name, *arguments, headers=HEADERS):
        self.headers = headers
        returns, parameters, body = re.search(rf"(\w+) {name}\((.*)\)\n{{\n((?:.+\n)+?)}}", headers).groups()
        declared = (parameter.split() for parameter in parameters.split(", "))
        self.variables = {name: resize(x, WIDTHS[kind]) for (kind, name), x in zip(declared, arguments)}
        for line in body.splitlines():
            if re.fullmatch(r' *__asm__\("" : "\+r"\(\w+\)\);', line):
                continue
            kind, target, text = re.fullmatch(
                r" *(?:const (\w+) )?(return|\S+(?= =))(?: =)? (.*);", line
            ).groups()
            bits = WIDTHS[kind or returns] if kind or target == "return" else self.variables[target].size()
            self.tokens = re.findall(r">>|\*?\w+|\S", text) + [";"]
            self.variables[target] = resize(self.expression(), bits)
            assert self.tokens == [";"], line
        self.result = self.variables["return"]

    def expression(self, above=0):
        x = self.operand()
        while OPERATORS.get(self.tokens[0], (0,))[0] > above:
            precedence, operation = OPERATORS[self.tokens.pop(0)]
            y = self.expression(precedence)
            bits = x.size() if operation is z3.LShR else max(x.size(), y.size())
            x = operation(resize(x, bits), resize(y, bits))
        return x

    def operand(self):
        word = self.tokens.pop(0)
        if word == "(" and self.tokens[0] in WIDTHS:
            bits, self.tokens = WIDTHS[self.tokens[0]], self.tokens[2:]
            return resize(self.operand(), bits)
        if word == "(":
            x = self.expression()
            assert self.tokens.pop(0) == ")"
            return x
        if word == "~":
            return ~self.operand()
        if word.startswith("ctf_"):
            return Helper(word, self.operand(), headers=self.headers).result
        return z3.BitVecVal(int(word), 32) if word.isdigit() else self.variables[word]


class Model:
    """The checker's machine, with its registers as signed bit vectors."""

    def __init__(self):
        self.program = Program(Place("", 0))
        self.machine = Machine(self.program)
        self.inputs = {}

    def word(self, bits):
        register = self.program.input((1 << bits) - 1)
        self.inputs[register] = z3.BitVec(f"x{register}", bits)
        return register, self.inputs[register]

    def equals(self, register, x):
        values = {}
        for r, i in enumerate(self.program.code):
            if i.op == "input":
                values[r] = resize(self.inputs[r], WIDE)
            elif i.op not in CLAIMS:
                values[r] = INSTRUCTIONS[i.op](values.get(i.a), values.get(i.b), i.n)
        return values[register] == resize(x, WIDE)


def valid(*claims):
    solver = z3.SolverFor("QF_BV")
    solver.add(z3.Not(z3.And(*claims)))
    return solver.check() == z3.unsat


def chain_lemma(name, bits, headers=HEADERS):
    m = Model()
    (a, x), (b, y), (c, flag) = m.word(bits), m.word(bits), m.word(1)
    operation = m.machine.add_with_carry if name == "addc" else m.machine.subtract_with_borrow
    low, carry = operation(a, b, c, bits)
    helper = Helper(f"ctf_{name}{bits}", x, y, flag, headers=headers)
    out = helper.variables["*carry" if name == "addc" else "*borrow"]
    return valid(m.equals(low, helper.result), m.equals(carry, out), z3.ULE(out, 1))


class Lemmas(unittest.TestCase):
    def test_carries_and_borrows(self):
        for name in "addc", "subb":
            for bits in 32, 64:
                self.assertTrue(chain_lemma(name, bits), (name, bits))

    def test_a_wrong_helper_has_no_lemma(self):
        self.assertFalse(chain_lemma("addc", 64, HEADERS.replace("(ctf_u128)a + b", "(ctf_u128)(a + b)")))
        self.assertFalse(chain_lemma("subb", 32, HEADERS.replace(">> 32) & 1", ">> 32)")))

    def test_masks(self):
        for bits in 32, 64:
            m = Model()
            (b, bit), (a, x) = m.word(1), m.word(bits)
            mask = Helper(f"ctf_mask{bits}", bit).result
            register = m.machine.mask(b, bits)
            low_bit = m.machine.binary("&", Value(register, Type(bits)), Value(m.program.const(1), U32))
            self.assertTrue(valid(m.equals(register, mask), m.equals(low_bit.register, mask & 1)))
            self.assertTrue(
                valid(m.equals(m.machine.zero_mask(a, bits), Helper(f"ctf_zero_mask{bits}", x).result))
            )

    def test_words_as_bytes(self):
        for bits in 32, 64:
            m = Model()
            a, x = m.word(bits)
            pointer = Pointer(Memory("bytes", BYTE, [None] * (bits // 8), True), "bytes")
            m.machine.store_word(pointer, a, bits)
            digits = (
                m.equals(r, z3.Extract(8 * i + 7, 8 * i, x)) for i, r in enumerate(pointer.memory.cells)
            )
            self.assertTrue(valid(*digits, m.equals(m.machine.load_word(pointer, bits), x)))

    def test_shifts_and_low_masks(self):
        for kind in U32, U64, U128:
            for k in range(kind.bits):
                m = Model()
                a, x = m.word(kind.bits)
                whole, count = Value(a, kind), Value(m.program.const(k), U32)
                ones = (1 << min(k, 64)) - 1
                narrowed = m.machine.binary(
                    "&", m.machine.cast(whole, U32), Value(m.program.const(ones), U64)
                )
                claims = [
                    (m.machine.binary("<<", whole, count), x << k),
                    (m.machine.binary(">>", whole, count), z3.LShR(x, k)),
                    (m.machine.complement(whole), ~x),
                    (narrowed, resize(resize(x, 32), 64) & ones),
                ]
                self.assertTrue(valid(*(m.equals(got.register, want) for got, want in claims)), (kind, k))

    def test_one_wrap_serves_a_whole_sum(self):
        for kind in U32, U64, U128:
            m = Model()
            (a, x), (b, y), (c, z) = (m.word(kind.bits) for _ in range(3))
            total = m.machine.binary(
                "+", m.machine.binary("-", Value(a, kind), Value(b, kind)), Value(c, kind)
            )
            self.assertTrue(valid(m.equals(m.machine.exact(total), x - y + z)))

    def test_or_and_and_as_arithmetic(self):
        """The rules by which the prover turns bit operations into polynomials."""
        x, y, k = z3.BitVecs("x y k", 130)
        ones = (z3.BitVecVal(1, 130) << k) - 1
        self.assertTrue(valid(z3.Implies(z3.And(z3.ULE(x, ones), y & ones == 0), x | y == x + y)))
        self.assertTrue(valid(z3.Implies(z3.ULE(x, ones), x & ones == x)))
        self.assertTrue(valid(z3.Implies(z3.And(z3.ULE(x, ones), z3.ULE(y, ones)), z3.ULE(x | y, ones))))
        self.assertTrue(valid((x | y == 0) == z3.And(x == 0, y == 0)))


if __name__ == "__main__":
    unittest.main()
