"""Runs clang's IR on words whose bits are polynomials: a domain for symbolic/llvm.py, and the x86-64
instructions that the binary fields use, as the Intel SDM defines them."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, Union

from symbolic import llvm

from . import polynomials as p
from .polynomials import ONE, ZERO, Bit


class Unproved(Exception):
    """The code does something that polynomials of degree two cannot follow."""


class Symbols(NamedTuple):
    bits: list[Bit]  # the lowest first


Word = Union[int, Symbols]
Vector = list[Any]  # of bytes, as symbolic/memory.py has them


def bits_of(x: Word, count: int) -> list[Bit]:
    return x.bits if isinstance(x, Symbols) else [ONE if x >> i & 1 else ZERO for i in range(count)]


def word_of(bits: list[Bit]) -> Word:
    if all(bit in (ZERO, ONE) for bit in bits):
        return sum((bit == ONE) << i for i, bit in enumerate(bits))
    return Symbols(bits)


def constant(x: Word) -> int:
    if isinstance(x, Symbols):
        raise Unproved("a count, a condition or an address depends on the input")
    return x


def pieces(bits: list[Bit], size: int) -> list[list[Bit]]:
    return [bits[i : i + size] for i in range(0, len(bits), size)]


class Domain:
    @staticmethod
    def binary(opcode: str, flags: Sequence[str], count: int, x: Word, y: Word) -> Word:
        if flags:
            raise Unproved("signed arithmetic on the input may overflow")
        a = bits_of(x, count)
        if opcode in ("shl", "lshr", "ashr"):
            if (n := constant(y)) >= count:
                raise Unproved("a shift is too long")
            fill = [a[-1] if opcode == "ashr" else ZERO] * n
            return word_of(fill + a[: count - n] if opcode == "shl" else a[n:] + fill)
        b = bits_of(y, count)
        if opcode == "mul":
            return word_of(p.integer_product(a, b)[:count])
        if opcode == "add":
            return word_of(p.integer_sum(a, b))
        if opcode == "sub":
            return word_of(p.integer_sum(a, [p.total(bit, ONE) for bit in b], ONE))
        if opcode == "or":
            return word_of([p.total(u, v, p.product(u, v)) for u, v in zip(a, b)])
        return word_of(list(map({"and": p.product, "xor": p.total}[opcode], a, b)))  # type: ignore[arg-type]

    @staticmethod
    def compare(predicate: str, count: int, x: Word, y: Word) -> Word:
        if predicate != "sgt" or x != 0:
            raise Unproved("a comparison of the input is not of its sign")
        return word_of(bits_of(y, count)[-1:])

    @staticmethod
    def cast(opcode: str, x: Symbols, count: int, new_count: int) -> Word:
        return word_of(x.bits[:new_count] + [x.bits[-1] if opcode == "sext" else ZERO] * (new_count - count))

    @staticmethod
    def known(x: Word, _: int) -> int:
        return constant(x)


# Each of these gives the bits of one 128-bit lane of the result, from the same lane of each operand.


def pclmulqdq(a: list[Bit], b: list[Bit], selector: int) -> list[Bit]:
    return p.carryless_product(pieces(a, 64)[selector & 1], pieces(b, 64)[selector >> 4 & 1])


def pshufb(table: list[Bit], indices: list[Bit]) -> list[Bit]:
    return [
        p.choose(index[7], p.look_up(table[i::8], index[:4]), ZERO)
        for index in pieces(indices, 8)
        for i in range(8)
    ]


def pternlog(a: list[Bit], b: list[Bit], c: list[Bit], table: int) -> list[Bit]:
    return [p.look_up(bits_of(table, 8), list(index)) for index in zip(c, b, a)]


def gf2p8affineqb(x: list[Bit], matrices: list[Bit], addend: int) -> list[Bit]:
    return [
        p.total(*map(p.product, byte, row), bit)
        for word, matrix in zip(pieces(x, 64), pieces(matrices, 64))
        for byte in pieces(word, 8)
        for row, bit in zip(reversed(pieces(matrix, 8)), bits_of(addend, 8))
    ]


def require_zero(bits: list[Bit]) -> None:
    if any(bit != ZERO for bit in bits):
        raise Unproved("an instruction may saturate")


def pmaddubsw(a: list[Bit], b: list[Bit]) -> list[Bit]:
    """For factors in b that are not negative."""
    require_zero(b[7::8])
    products = list(map(p.integer_product, pieces(a, 8), pieces(b, 8)))
    sums = list(map(p.integer_sum, products[::2], products[1::2]))
    require_zero([word[15] for word in products + sums])
    return [bit for word in sums for bit in word]


def packuswb(a: list[Bit], b: list[Bit]) -> list[Bit]:
    halves = pieces(a + b, 8)
    require_zero([bit for high in halves[1::2] for bit in high])
    return [bit for low in halves[::2] for bit in low]


LANEWISE = {
    "pclmulqdq": pclmulqdq,
    "pshuf.b": pshufb,
    "pternlog": pternlog,
    "vgf2p8affineqb": gf2p8affineqb,
    "pmadd.ub.sw": pmaddubsw,
    "pmaddubs.w": pmaddubsw,
    "packuswb": packuswb,
}


class MaskFrame(llvm.Frame):
    """Adds what clang makes of AVX-512's masks: a number becomes a vector of single bits, which selects."""

    def as_mask(self) -> Vector:
        (kind, x), _, new = self.typed(), self.line.take(), self.line.type()
        number = constant(self.program.join(self.program.to_bytes(kind, x)))
        return self.program.vector([number >> i & 1 for i in range(len(new.members))], 1)

    def value(self, kind: Any) -> Any:
        if not self.line.skip("bitcast"):
            return super().value(kind)
        _, mask, _ = self.line.take(), self.as_mask(), self.line.take()
        return mask

    def execute(self, opcode: str) -> Any:
        tokens = self.line.tokens
        if opcode == "bitcast" and tokens[-3:-1] == ["i1", ">"]:
            return self.as_mask()
        if opcode == "select" and self.line.peek() == "<":
            (_, mask), (kind, a), (_, b) = self.operands(3)
            chosen = [constant(x) for x in self.program.lanes(mask, 1)]
            return [x if chosen[i // kind.lane.size] else y for i, (x, y) in enumerate(zip(a, b))]
        if opcode == "freeze":  # what is undefined stays so, and using it is an error
            return self.typed()[1]
        return None if "@llvm.experimental.noalias.scope.decl" in tokens else super().execute(opcode)


class Machine(llvm.Program):
    def __init__(self, text: str) -> None:
        super().__init__(text, Domain)

    def run(self, name: str, *arguments: Any) -> Any:
        return MaskFrame(self, name, arguments).run()

    def bits(self, data: Vector) -> list[Bit]:
        return [bit for word, size, i in data for bit in bits_of(word, 8 * size)[8 * i : 8 * i + 8]]

    def data(self, bits: list[Bit]) -> Vector:
        return self.vector([word_of(piece) for piece in pieces(bits, 64)], 64)

    def intrinsic(self, name: str, kind: Any, arguments: list[Any]) -> Any:
        for fragment, function in LANEWISE.items():
            if re.match(rf"llvm\.x86\.(\w+\.)?{re.escape(fragment)}\b", name):
                lanes = zip(*(pieces(self.bits(x), 128) for x in arguments if isinstance(x, list)))
                immediate = [x for x in arguments if isinstance(x, int)]
                return self.data([bit for lane in lanes for bit in function(*lane, *immediate)])  # type: ignore[operator]
        if shift := re.match(r"llvm\.x86\.\w+\.ps(ll|rl)v\.", name):  # a long shift gives 0
            size, opcode = kind.lane.bits, {"ll": "shl", "rl": "lshr"}[shift[1]]
            pairs = zip(*(self.lanes(vector, size) for vector in arguments))
            return self.vector(
                [self.binary(opcode, size, x, n) if constant(n) < size else 0 for x, n in pairs], size
            )
        return super().intrinsic(name, kind, arguments)
