"""Reads an integer written as decimal, hex or arithmetic, such as 2^255 - 19. Nothing is run as code."""

from __future__ import annotations

import re

from .errors import Refused

MAX_LENGTH = 4096
MAX_BITS = 8192  # of any value on the way
MAX_DEPTH = 64
TOKEN = re.compile(r"0[xX][0-9a-fA-F]+|[0-9]+|\*\*|\S")


class _Parser:
    """Descends through sums, products, and signs or powers; ^ binds tightest, and to the right."""

    def __init__(self, text: str, what: str) -> None:
        self.what = what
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

    def sum(self, depth: int) -> int:
        value = self.product(depth)
        while operator := self.take("+", "-"):
            term = self.product(depth)
            value += term if operator == "+" else -term
        return value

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
        if not self.tokens or self.tokens[-1][0] not in "0123456789":
            raise self.unexpected("a number")
        digits = self.tokens.pop()
        return self.limited(int(digits, 16 if digits[1:2] in ("x", "X") else 10))


def parse(text: str, what: str) -> int:
    """The value of `text`; messages call it `what`."""
    if len(text) > MAX_LENGTH:
        raise Refused(f"{what} is too long: {len(text)} characters, and the limit is {MAX_LENGTH}")
    parser = _Parser(text, what)
    value = parser.sum(0)
    if parser.tokens:
        raise parser.unexpected("one of + - * / ^")
    return value
