"""The AVX2 target: four elements side by side, each in its own 64-bit lane, in limbs that VPMULUDQ can take.

The programs are those of unsaturated Solinas for 32-bit words, ordered for sixteen registers.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from . import api, sections
from .errors import OutOfBounds
from .ir import Function, Let, Step, Value, ones
from .multiword import Arithmetic
from .printer import Body, literal
from .solinas import Solinas, even_widths

SMALL_BITS = 17

OPERATIONS = (
    "zero one add_lazy sub_lazy carry add sub neg loose_mul loose_sqr loose_mul_small mul sqr".split()
)
PROTOTYPES = {
    **{name: api.PROTOTYPES[name] for name in OPERATIONS},
    "unpack": "void @_unpack(@ *r, const ctf_u64x4 *in)",
    "pack": "void @_pack(ctf_u64x4 *out, const @ *a)",
}

HEADER = """\
{banner}
/* Four elements of {name} at once: {description}.
 * Lane by lane, the contracts are those of <ctfield/{name}.h>, but that _loose_mul_small takes k mod 2^{small}.
 * _unpack takes the low {bits} bits of {words} words, and _pack gives $_DIGITS digits of 32 bits whose value is
 * congruent to a. Both put the least significant first. */
#ifndef CTF_X86_64_FIELDS_{name}_X4_H
#define CTF_X86_64_FIELDS_{name}_X4_H

#include "x86_64/fields/lanes.h"

#define $_LIMBS {count}
#define $_DIGITS {digits}

{types}
{straight_line}
#endif
"""


class Lanes(Solinas):
    """Sums one column at a time and carries it at once, so that the carries hide behind the next products."""

    def _multiply(self, f: Function, terms: Sequence[tuple[Value, Value, int, int]]) -> None:
        count = len(self.widths)
        products = defaultdict(list)
        for x, y, doubling, weight in terms:
            folded = self.fold == "operand" and weight >= self.bits
            column, shift = self._place(weight - self.bits * folded)
            products[column].append(
                ((x, 1 << shift + doubling), (y, (1 << self.bits) - self.p if folded else 1))
            )

        multiples: dict[tuple[Value, int], Value] = {}

        def total(column: int) -> Value:
            result = f.const(0)
            for left, right in products[column]:
                for x, factor in {left: None, right: None}:
                    if (x, factor) not in multiples:
                        multiples[x, factor] = f.let(x * factor)
                result = f.let(_pinned(result + multiples[left] * multiples[right]))
            return result

        columns = [f.const(0)] * 2 * count
        for i in reversed(range(count, 2 * count)):
            columns[i] += total(i)
            self._fold_column(f, columns, i)
        limbs = columns[:count]
        for i in range(count):
            limbs[i] = total(i) + limbs[i]
            self._carry_limb(f, limbs, i)
            limbs[i] = f.let(_pinned(limbs[i]))
        self.put(f, self._settle(f, limbs, self.tight), self.tight)

    def loose_mul_small(self, m: Arithmetic) -> None:
        k = m.f.let(m.f.read("ctf_splat(k)", ones(32)).low(SMALL_BITS))
        self._put_sum(m.f, [limb * k for limb in m.f.load("a->", self.loose.limbs)], self.tight)

    def unpack(self, m: Arithmetic) -> None:
        words = [m.f.read(f"in[{i}]", ones(64)) for i in range(-(-self.bits // 64))]
        limbs = []
        for weight, width in zip(self.weights, self.widths):
            i, start = divmod(weight, 64)
            limb = (words[i] >> start).low(width)
            if start + width > 64:
                limb += words[i + 1].low(start + width - 64) << 64 - start
            limbs.append(limb)
        self.put(m.f, limbs, self.tight)

    def pack(self, m: Arithmetic) -> None:
        for i, digit in enumerate(self.packed(m)):
            m.f.emit(f"out[{i}] = {{u0}};", digit)


def _pinned(value: Value) -> Value:
    return Value(value.word, "pin", value.max, (value,))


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
        if value.op == "pin":
            return f"ctf_pin({self._text(x)})", ""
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
        if y.op == "const" and (x.wide or y.max == 2):
            name = self._operand(x)
            bits = [bit for bit in range(y.max.bit_length()) if y.max >> bit & 1]
            return " + ".join(f"({name} << {bit})" if bit else name for bit in bits), "+"
        if x.wide or y.wide:
            raise OutOfBounds("a factor may not fit the 32 bits that VPMULUDQ reads")
        return f"ctf_mul32x4({self._text(x)}, {self._text(y)})", ""


def _definitions(field: Lanes) -> list[str]:
    return [
        "\n".join([f"CTF_INLINE {prototype}", "{", *LaneBody(field.build(name)).lines(), "}\n"])
        for name, prototype in PROTOTYPES.items()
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
        small=SMALL_BITS,
        bits=field.bits,
        words=-(-field.bits // 64),
        count=len(field.widths),
        digits=-(-field.tight.value.bit_length() // 32),
        types=sections.own_types(field).replace("uint32_t", "ctf_u64x4"),
        straight_line=sections.marked(_definitions(field)),
    )
    return api.expand(text, f"ctf_{name}_x4")
