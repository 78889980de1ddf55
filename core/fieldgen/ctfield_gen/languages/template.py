"""Fills in the fixed code of a language: element.EXT.in and divsteps.EXT.in, where @key@ marks a gap."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from .. import chains, sections
from ..field import Field
from ..primes import odd_part, root_of_unity


class Syntax(NamedTuple):
    extension: str
    brackets: str  # of a list
    indent: str
    chain_prefix: str  # what stands before the links of a chain

    def table(self, items: Sequence[str], per_line: int, depth: int = 0) -> str:
        margin = self.indent * depth
        rows = (", ".join(items[i : i + per_line]) for i in range(0, len(items), per_line))
        lines = "".join(f"{margin}{self.indent}{row},\n" for row in rows)
        return f"{self.brackets[0]}\n{lines}{margin}{self.brackets[1]}"

    def chain(self, exponent: int, depth: int = 0) -> str:
        links = [", ".join(map(str, row)).join(self.brackets) for row in chains.rows(exponent)]
        return self.chain_prefix + self.table(links, 5, depth)

    def number(self, number: int, length: int) -> str:
        return self.table([f"{byte:#04x}" for byte in number.to_bytes(length, "little")], 16)


def describe(field: Field) -> str:
    return f"{field.description}; {field.word}-bit words"


def _fill(file: str, gaps: Mapping[str, object]) -> str:
    text = Path(__file__).with_name(file).read_text(encoding="utf-8")
    return re.sub(r"@(\w+)@", lambda match: str(gaps[match[1]]), text)


def fill(syntax: Syntax, name: str, field: Field, functions: Iterable[str], powers: Iterable[str]) -> str:
    p, (q, s) = field.p, odd_part(field.p - 1)
    marks = "// ctfield-begin straight-line\n", "// ctfield-end straight-line\n"
    gaps = {
        "name": name,
        "p": hex(p),
        "description": f"It uses {describe(field)}",
        "bits": field.bits,
        "bytes": field.length,
        "word": field.word,
        "wide": 2 * field.word,
        "limbs": len(field.weights),
        "loose_layout": sections.layout(field, field.loose).strip("/* \n"),
        "tight_layout": sections.layout(field, field.tight).strip("/* \n"),
        "two_adicity": s,
        "modulus": syntax.number(p, field.length),
        "root_of_unity": syntax.number(root_of_unity(p), field.length),
        "root_chain": syntax.chain(max(1, q >> 1)),
        "inverse_chain": syntax.chain(p - 2),
        "powers": "".join(powers),
        "straight_line": "\n".join([marks[0], *functions, marks[1]]),
    }
    gaps["inversion"] = _fill(f"divsteps.{syntax.extension}.in", gaps).rstrip()
    return _fill(f"element.{syntax.extension}.in", gaps)
