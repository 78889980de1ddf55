"""The AVX2 target: four elements side by side, each in its own 64-bit lane, in limbs that VPMULUDQ can take.

The programs are those of unsaturated Solinas for 32-bit words, in the order that suits the vector unit.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from . import api, sections
from .errors import OutOfBounds
from .ir import Function, Let, Step, Value, ones
from .multiword import Arithmetic
from .printer import Body, literal
from .solinas import Solinas, even_widths

LANE_WISE = {
    **{name: api.PROTOTYPES[name] for name in ("zero", "one", "loose_mul", "loose_sqr")},
    "loose_mul_add": (
        "void @_loose_mul_add(@ *r, const @_loose *a, const @_loose *b, const @ *c, ctf_u64x4 k)"
    ),
    "add_sub_lazy": "void @_add_sub_lazy(@_loose *r, const @ *a, const @ *b)",
}

HEADER = """\
{banner}
/* Four elements of {name} at once: {description}.
 * Lane by lane, the contracts are those of <ctfield/{name}.h>. _reduce fills every lane, and _encode reads
 * lane 0. _loose_mul_add gives a b + c k, for k below 2^32. _add_sub_lazy gives a + b in lanes 0 and 2, and
 * a - b in lanes 1 and 3. */
#ifndef CTF_FIELDS_{name}_X4_H
#define CTF_FIELDS_{name}_X4_H

#include "x86_64/fields/lanes.h"

{types}
{straight_line}
#endif
"""


class Term(NamedTuple):
    """x * y * 2^doublings, which is ready once `wait` limbs of the operands are."""

    x: Value
    y: Value
    doublings: int
    wait: int


def _pinned(f: Function, value: Value) -> Value:
    return f.let(Value(value.word, "pin", value.max, (value,)))


def _total(f: Function, terms: Sequence[Term]) -> Value:
    """Doubles the running sum rather than a factor, which would take a register."""
    total = f.const(0)
    for doublings in reversed(range(1 + max((term.doublings for term in terms), default=0))):
        total = f.let(total << 1)
        for term in sorted(terms, key=lambda term: term.wait):
            if term.doublings == doublings:
                total = _pinned(f, total + term.x * term.y)
    return total


class Lanes(Solinas):
    """Sums one column at a time and carries it at once, so that the carries hide behind later products."""

    @property
    def order(self) -> list[int]:
        """The columns as they are summed. Starting near the top hides the slow carry around the end too."""
        count = len(self.widths)
        return [i % count for i in range(-4, count - 4)]

    def _columns(self, f: Function, a: Sequence[Value], b: Sequence[Value]) -> list[list[Term]]:
        """The terms of a product, by column; or those of a square, if b is a."""
        count = len(self.widths)
        # The last carries come round to the first two columns again.
        wait = (self.order[2:] + self.order[:2]).index
        folded = cache(lambda j: f.let(b[j] * ((1 << self.bits) - self.p)))
        pairs = combinations_with_replacement(range(count), 2) if b is a else product(range(count), repeat=2)
        columns: list[list[Term]] = [[] for _ in range(2 * count)]
        for i, j in pairs:
            y, weight = b[j], self.weights[i] + self.weights[j]
            if self.fold == "operand" and weight >= self.bits:
                y, weight = folded(j), weight - self.bits
            column, shift = self._place(weight)
            columns[column].append(Term(a[i], y, shift + (b is a and i != j), max(wait(i), wait(j))))
        return columns

    def _put_columns(self, f: Function, columns: Sequence[Sequence[Term]]) -> None:
        count = len(self.widths)
        sums = [f.const(0)] * len(columns)
        for i in reversed(range(count, len(columns))):
            sums[i] += _total(f, columns[i])
            self._fold_column(f, sums, i)
        limbs = sums[:count]
        for i in self.order:
            limbs[i] = _total(f, columns[i]) + limbs[i]
            self._carry_limb(f, limbs, i)
            limbs[i] = _pinned(f, limbs[i])
        self._carry_limb(f, limbs, self.order[0])
        self.put(f, self._settle(f, limbs, self.tight), self.tight)

    def _product(self, f: Function) -> list[list[Term]]:
        return self._columns(f, f.load("a->", self.loose.limbs), f.load("b->", self.loose.limbs))

    def loose_mul(self, m: Arithmetic) -> None:
        self._put_columns(m.f, self._product(m.f))

    def loose_sqr(self, m: Arithmetic) -> None:
        a = m.f.load("a->", self.loose.limbs)
        self._put_columns(m.f, self._columns(m.f, a, a))

    def loose_mul_add(self, m: Arithmetic) -> None:
        columns, k = self._product(m.f), m.f.read("k", ones(32))
        for column, limb in zip(columns, m.f.load("c->", self.tight.limbs)):
            column.append(Term(limb, k, 0, len(columns)))
        self._put_columns(m.f, columns)

    def add_sub_lazy(self, m: Arithmetic) -> None:
        a, b = m.f.load("a->", self.tight.limbs), m.f.load("b->", self.tight.limbs)
        signed = [Value(self.word, "alternate", bias, (x, bias - x)) for x, bias in zip(b, self.balance)]
        self._put_sum(m.f, [x + y for x, y in zip(a, signed)], self.loose)


class LaneBody(Body):
    """Every value is a ctf_u64x4, whatever its bound."""

    def _step(self, step: Step) -> list[str]:
        if isinstance(step, Let):
            return [f"const ctf_u64x4 {self._define(step.variable)} = {self._text(step.value)};"]
        return super()._step(step)

    def _text(self, value: Value) -> str:
        return f"ctf_splat({literal(value.max)})" if value.op == "const" else super()._text(value)

    def _expression(self, value: Value) -> tuple[str, str]:
        if not value.args:
            return super()._expression(value)
        x = value.args[0]
        if value.op in ("pin", "alternate"):
            return f"ctf_{value.op}({', '.join(map(self._text, value.args))})", ""
        if value.op == "mul":
            return self._product(x, value.args[1])
        if value.op == "low":
            return f"{self._operand(x)} & {literal(ones(value.amount))}", "&"
        if value.op in ("shl", "shr"):
            operator = "<<" if value.op == "shl" else ">>"
            return f"{self._operand(x)} {operator} {value.amount}", operator
        operator = {"add": "+", "sub": "-"}[value.op]
        return f"{self._operand(x, '+')} {operator} {self._operand(value.args[1])}", operator

    def _product(self, x: Value, y: Value) -> tuple[str, str]:
        if y.op == "const" and x.wide:
            name = self._operand(x)
            bits = [bit for bit in range(y.max.bit_length()) if y.max >> bit & 1]
            return " + ".join(f"({name} << {bit})" if bit else name for bit in bits), "+"
        if x.wide or y.wide:
            raise OutOfBounds("a factor may not fit the 32 bits that VPMULUDQ reads")
        return f"ctf_mul32x4({self._text(x)}, {self._text(y)})", ""


def _definition(prototype: str, body: Body) -> str:
    return "\n".join([f"CTF_INLINE {prototype}", "{", *body.lines(), "}\n"])


def _definitions(field: Lanes) -> list[str]:
    """Bytes are converted one element at a time, by the ordinary programs."""
    reduce, encode = (_definition(api.PROTOTYPES[x], Body(field.build(x))) for x in ("reduce", "encode"))
    return [
        *(_definition(prototype, LaneBody(field.build(name))) for name, prototype in LANE_WISE.items()),
        re.sub(r"(r->\S+) = (.*);", r"\1 = ctf_splat(\2);", reduce),
        re.sub(r"(a->\S+);", r"ctf_first_lane(\1);", encode),
    ]


def choose(p: int) -> Lanes:
    """The fewest limbs whose bounds hold with no carry in the middle of a product."""
    bits = p.bit_length()
    counts = range(-(-bits // 30), bits // 16)
    for count, lazy_sub, fold in product(counts, (True, False), ("operand", "column")):
        with suppress(OutOfBounds):
            field = Lanes(p, 32, even_widths(bits, count), fold, lazy_sub)
            _definitions(field)
            return field
    raise OutOfBounds("no layout in lanes suits this prime")


def header(name: str, p: int, banner: str) -> str:
    field = choose(p)
    text = HEADER.format(
        banner=banner,
        name=name,
        description=field.description,
        types=sections.own_types(field).replace("uint32_t", "ctf_u64x4"),
        straight_line=sections.marked(_definitions(field)),
    )
    return api.expand(text, f"ctf_{name}_x4")
