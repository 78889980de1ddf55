"""Reads an integer written as decimal, hex or arithmetic, such as 2^255 - 19. Nothing is run as code."""

from __future__ import annotations

import re

from .errors import Refused

MAX_LENGTH = 4096
MAX_BITS = 8192  # of any value on the way
MAX_DEPTH = 64
TOKEN = re.compile(r"0[xX][0-9a-fA-F]+|[0-9]+|\*\*|<<|>>|\S")


class _Parser:
    """Descends through sums, shifts, products, and signs or powers; ^ binds tightest, and to the right."""

    def __init__(self, text: str, what: str, p: int | None) -> None:
        self.what = what
        self.p = p
        # Text pasted from a paper has a typographic minus.
        self.tokens = [
            "^" if token == "**" else token for token in TOKEN.findall(text.replace("\u2212", "-"))
        ]
        self.tokens.reverse()

    def fail(self, why: str) -> Refused:
        return Refused(f"cannot read {self.what}: {why}")

    def too_large(self) -> Refused:
        return Refused(f"{self.what} is too large: a value in it exceeds {MAX_BITS} bits (the limit is 1024)")

    def unexpected(self, wanted: str) -> Refused:
        found = ascii(self.tokens[-1][:20]) if self.tokens else "the end"
        return self.fail(f"expected {wanted}, found {found}")

    def take(self, *options: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in options else ""

    def limited(self, value: int) -> int:
        if value.bit_length() > MAX_BITS:
            raise self.too_large()
        return value

    def ambiguous(self) -> Refused:
        return self.fail("languages differ on how tightly a shift binds here, so add parentheses")

    def sum(self, depth: int) -> int:
        """C and Python would read 1<<255 - 19 as a power of two, which is no prime. So that is read as Go
        reads it, and any other sum with a bare shift in it is refused."""
        value, shifts = self.shift(depth)
        while operator := self.take("+", "-"):
            term, more = self.shift(depth)
            if shifts + more and (depth or self.p or ">>" in shifts + more):
                raise self.ambiguous()
            value += term if operator == "+" else -term
        return value

    def shift(self, depth: int) -> tuple[int, str]:
        """Returns the operators that it met, too."""
        value, operators = self.product(depth), ""
        while operator := self.take("<<", ">>"):
            count = self.signed(depth)
            if self.take("*", "/"):
                raise self.ambiguous()
            if count < 0:
                raise self.fail("a shift is by a negative count")
            if count > MAX_BITS:
                raise self.too_large()
            value = self.limited(value << count) if operator == "<<" else value >> count
            operators += operator
        return value, operators

    def product(self, depth: int) -> int:
        value = self.signed(depth)
        while operator := self.take("*", "/"):
            factor = self.signed(depth)
            if operator == "/" and (factor == 0 or value % factor):
                raise self.fail("a division is not exact")
            value = self.limited(value * factor) if operator == "*" else value // factor
        return value

    def signed(self, depth: int) -> int:
        if depth > MAX_DEPTH:
            raise self.fail(f"it nests more than {MAX_DEPTH} deep")
        if self.take("-"):
            return -self.signed(depth + 1)
        base = self.atom(depth)
        if not self.take("^"):
            return base
        exponent = self.signed(depth + 1)
        if exponent < 0:
            raise self.fail("an exponent is negative")
        if exponent > MAX_BITS or (base.bit_length() - 1) * exponent > MAX_BITS:
            raise self.too_large()
        return self.limited(base**exponent)

    def atom(self, depth: int) -> int:
        if self.take("("):
            value = self.sum(depth + 1)
            if not self.take(")"):
                raise self.unexpected("')'")
            return value
        if self.p and self.take("p"):
            return self.p
        if not self.tokens or self.tokens[-1][0] not in "0123456789":
            raise self.unexpected("a number or p" if self.p else "a number")
        digits = self.tokens.pop()
        return self.limited(int(digits, 16 if digits[1:2] in ("x", "X") else 10))


def parse(text: str, what: str, p: int | None = None) -> int:
    """The value of `text`; messages call it `what`. If a prime is given, the text may call it p."""
    if len(text) > MAX_LENGTH:
        raise Refused(f"{what} is too long: {len(text)} characters, and the limit is {MAX_LENGTH}")
    parser = _Parser(text, what, p)
    value = parser.sum(0)
    if parser.tokens:
        raise parser.unexpected("one of + - * / ^ << >>")
    return value
