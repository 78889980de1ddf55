"""Bits as polynomials over GF(2), of degree two at most, in the bits of a function's inputs.

A function of bits has exactly one polynomial in which no variable is squared. So two bits are equal for all
inputs if and only if their polynomials are the same. For a product, the coefficients are its values on all
pairs of basis elements.

A polynomial is a dict that is never changed once made. Variables are numbered from 1, and number 0 stands for
the constant 1. Bit j of the value at key i is the coefficient of x_i x_j. There j > i, but for the constant
term, which is bit 0 at key 0. No value is zero.

UNKNOWN stands for a bit of which nothing is known. Only multiplying it by zero gets rid of it.
"""

from collections.abc import Iterable, Iterator
from typing import Optional

Bit = Optional[dict[int, int]]
ZERO: Bit = {}
ONE: Bit = {0: 1}
UNKNOWN: Bit = None


def variable(number: int) -> Bit:
    return {0: 1 << number}


def ones(x: int) -> Iterator[int]:
    """The positions of the bits that are set."""
    while x:
        top = x.bit_length() - 1
        yield top
        x ^= 1 << top


def accumulate(rows: dict[int, int], more: Iterable[tuple[int, int]]) -> None:
    for i, row in more:
        if row := rows.pop(i, 0) ^ row:
            rows[i] = row


def total(*bits: Bit) -> Bit:
    """Their sum: exclusive or."""
    terms = [bit for bit in bits if bit != ZERO]
    if len(terms) <= 1:
        return terms[0] if terms else ZERO
    rows: dict[int, int] = {}
    for term in terms:
        if term is None:
            return UNKNOWN
        if rows:
            accumulate(rows, term.items())
        else:
            rows = term.copy()
    return rows


def affine_terms(a: int, b: int) -> Iterator[tuple[int, int]]:
    """The rows of the product of two polynomials of degree one, each given as its row 0."""
    for i in ones(a):
        below = b & (1 << i) - 1
        if above := b >> i + 1 << i + 1:
            yield i, above
        if b >> i & 1:  # a bit is its own square
            yield 0, 1 << i
        for j in ones(below):
            yield j, 1 << i


def product(a: Bit, b: Bit) -> Bit:
    if a == ZERO or b == ZERO:
        return ZERO
    if a is None or b is None:
        return UNKNOWN
    if a == ONE or b == ONE or a == b:
        return b if a == ONE else a
    if a.keys() != {0} or b.keys() != {0}:
        return UNKNOWN
    rows: dict[int, int] = {}
    accumulate(rows, affine_terms(*sorted((a[0], b[0]))))  # this order makes for few and long rows
    return rows


def choose(condition: Bit, if_zero: Bit, if_one: Bit) -> Bit:
    return total(if_zero, product(condition, total(if_zero, if_one)))


def look_up(table: list[Bit], index: list[Bit]) -> Bit:
    """The entry at an index whose lowest bit comes first."""
    for bit in index:
        table = [choose(bit, *table[i : i + 2]) for i in range(0, len(table), 2)]
    return table[0]


def columns(a: list[Bit], b: list[Bit]) -> list[list[Bit]]:
    """Long multiplication before adding: entry k lists the products of weight 2^k that are not 0."""
    found: list[list[Bit]] = [[] for _ in a + b]
    present = [(j, y) for j, y in enumerate(b) if y != ZERO]
    for i, x in enumerate(a):
        for j, y in present if x != ZERO else ():
            found[i + j].append(product(x, y))
    return found


def carryless_product(a: list[Bit], b: list[Bit]) -> list[Bit]:
    """The sums of the columns. Nearly all of a proof's time goes here, so the usual case has a short cut:
    both operands are linear, and one has only variables that come before all those of the other."""
    if all(bit is not None and bit.keys() <= {0} for bit in a + b):
        first, second = sorted(([(bit or {}).get(0, 0) for bit in word] for word in (a, b)), key=max)
        if not any(x & 1 for x in first) and not any(y % (1 << max(first).bit_length()) for y in second):
            sums: list[dict[int, int]] = [{} for _ in a + b]
            for i, x in enumerate(first):
                for number in ones(x):
                    for rows, y in zip(sums[i:], second):
                        rows[number] = rows.get(number, 0) ^ y
            return [{number: row for number, row in rows.items() if row} for rows in sums]
    return [total(*column) for column in columns(a, b)]


def integer_product(a: list[Bit], b: list[Bit]) -> list[Bit]:
    """A bit of the product is the parity of its column if no carry can reach it, and is otherwise unknown.

    A column of n terms that receives a carry of at most c passes on at most (n + c) // 2. So the portable
    product is proved only if its masks drop every bit that a carry could reach, whatever the operands.
    """
    bits, most_carry = [], 0
    for column in columns(a, b):
        bits.append(total(*column) if most_carry == 0 else UNKNOWN)
        most_carry = (len(column) + most_carry) // 2
    return bits


def integer_sum(a: list[Bit], b: list[Bit], carry: Bit = ZERO) -> list[Bit]:
    bits = []
    for x, y in zip(a, b):
        differ = total(x, y)
        bits.append(total(differ, carry))
        carry = total(product(x, y), product(differ, carry))
    return bits
