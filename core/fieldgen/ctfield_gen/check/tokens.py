"""A cursor in the tokens of a source file. Each language has a subclass that splits its text."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from .errors import Place, Rejected

END = "the end of the file"
END_OF_LINE = "\n"
BEGIN = "/* ctfield-begin straight-line */"
FINISH = "/* ctfield-end straight-line */"

_ANNOTATION = re.compile(r"layout:|exact:|power: |ctfield-(?:begin|end) |r = a\^0x")


def annotation(comment: str) -> str | None:
    """A comment that speaks to the checker, in one form however a formatter has wrapped it; else None."""
    text = " ".join(comment[2:].lstrip("/").removesuffix("*/").replace("*", " ").split())
    return f"/* {text} */" if _ANNOTATION.match(text) else None


class Tokens:
    NUMBER = re.compile(r"(0|[1-9]\d{0,19}|0x[0-9a-fA-F]{1,16})")

    def __init__(self, file: str, words: Sequence[str], lines: Sequence[int], position: int = 0) -> None:
        self.file = file
        self.words = words
        self.lines = lines
        self.position = position

    @staticmethod
    def split(file: str, text: str, line: int) -> list[tuple[str, int]]:
        """The tokens of a text that starts at this line, each with its line."""
        raise NotImplementedError

    @classmethod
    def of(cls, file: str, text: str, line: int = 1) -> Tokens:
        text = text.replace("\r\n", "\n")
        words, lines = zip(*cls.split(file, text, line), (END, line + text.rstrip().count("\n")))
        return cls(file, words, lines)

    def renamed(self, names: Mapping[str, str]) -> Tokens:
        words = tuple(names.get(word, word) for word in self.words)
        return type(self)(self.file, words, self.lines, self.position)

    def copy(self) -> Tokens:
        return type(self)(self.file, self.words, self.lines, self.position)

    def seen_from(self, place: Place) -> Tokens:
        """A copy in which every token is said to stand at one place."""
        return type(self)(place.file, self.words, [place.line] * len(self.lines), self.position)

    @property
    def place(self) -> Place:
        return Place(self.file, self.lines[self.position])

    @property
    def previous_place(self) -> Place:
        return Place(self.file, self.lines[self.position - 1])

    def peek(self, ahead: int = 0) -> str:
        position = self.position + ahead
        return self.words[position] if position < len(self.words) else END

    def take(self) -> str:
        word = self.words[self.position]
        if word == END:
            raise Rejected(self.place, "the file ends too soon")
        self.position += 1
        return word

    def skip(self, word: str) -> bool:
        """Passes one token if it is this one."""
        found = self.words[self.position] == word
        self.position += found
        return found

    def accept(self, text: str) -> bool:
        """Passes the tokens of a piece of source if they come next."""
        wanted = _words(self.split, text)
        found = self.words[self.position : self.position + len(wanted)] == wanted
        self.position += found * len(wanted)
        return found

    def expect(self, text: str) -> None:
        for word in _words(self.split, text):
            if not self.skip(word):
                raise self.unexpected(describe(word))

    def finish(self) -> None:
        if self.peek() != END:
            raise self.unexpected(END)

    def pass_block(self) -> None:
        self.expect("{")
        depth = 1
        while depth:
            word = self.take()
            depth += (word == "{") - (word == "}")

    def unexpected(self, wanted: str) -> Rejected:
        return Rejected(self.place, f"expected {wanted}, and found {describe(self.peek())}")

    def identifier(self) -> str:
        if not self.peek().isidentifier():
            raise self.unexpected("a name")
        return self.take()

    def number(self) -> int:
        match = self.NUMBER.fullmatch(self.peek())
        if not match or int(match[1], 0) >> 64:
            raise self.unexpected("a decimal or hexadecimal number of at most 64 bits")
        self.position += 1
        return int(match[1], 0)

    def numbers(self, brackets: str = "{}") -> list[int]:
        """A list such as {1, 2, 3}."""
        self.expect(brackets[0])
        numbers = [self.number()]
        while self.skip(",") and self.peek() != brackets[1]:
            numbers.append(self.number())
        self.expect(brackets[1])
        return numbers


@cache
def _words(split: Callable[[str, str, int], list[tuple[str, int]]], text: str) -> Sequence[str]:
    """The tokens of the checker's own text. There, @ and $ may stand for the prefix of a field."""
    at, dollar = "a" * 80, "d" * 80  # longer than any name that a user may choose
    tokens = split("", text.replace("@", at).replace("$_", dollar), 0)
    return tuple(word.replace(at, "@").replace(dollar, "$_") for word, _ in tokens)


def describe(word: str) -> str:
    return {END: END, END_OF_LINE: "the end of the line"}.get(word, f"`{word[:60]}`")
