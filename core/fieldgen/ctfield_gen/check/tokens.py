"""C source as tokens. Whatever could make a compiler split the text differently is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from .errors import Place, Rejected

END = "the end of the file"
END_OF_DIRECTIVE = "\n"

_LEXEME = re.compile(
    r"""[ \t\f\v]*(?:
        (?P<token>[A-Za-z_]\w*|\.?\d(?:[eEpP][-+]|[\w.])*|"(?:[^"\\\n]|\\.)*"|->|\+\+|--|&&|\|\||\#\#
            |(?:<<|>>|[-+*%&|^<>=!])=?|/(?![*/])=?|[][(){};,.~?:\#])
        |(?P<newline>\n)
        |(?P<comment>/\*(?s:.*?)\*/|//.*)
        |(?P<splice>(?<=[ \t])\\\n)
        |(?P<stray>.))""",
    re.ASCII | re.VERBOSE,
)
# The comments that speak to the checker are tokens too.
_ANNOTATION = re.compile(r"/\* (?:layout:|exact:|ctfield-begin|ctfield-end) ")
_TRAP = re.compile(r"\?\?[=/'()!<>-]|\0")
_JOINED_LINE = re.compile(r"\\[ \t\f\v]*(?:\n|$)")


class Tokens:
    """A cursor in the tokens of a file."""

    def __init__(self, file: str, words: Sequence[str], lines: Sequence[int], position: int = 0) -> None:
        self.file = file
        self.words = words
        self.lines = lines
        self.position = position

    @classmethod
    def of(cls, file: str, text: str, line: int = 1) -> Tokens:
        text = re.sub(r"\r\n?", "\n", text).rstrip(" \t\f\v") + "\n"
        if trap := _TRAP.search(text):
            raise Rejected(Place(file, line + text.count("\n", 0, trap.start())), f"stray {trap[0]!a}")
        words: list[str] = []
        lines: list[int] = []
        fresh_line, directive = True, False
        for match in _LEXEME.finditer(text):
            kind = match.lastgroup
            word = match[kind or 0]
            if kind == "stray":
                raise Rejected(Place(file, line), f"stray {word!a}")
            if kind == "comment" and _JOINED_LINE.search(word):
                raise Rejected(Place(file, line), "a backslash joins two lines of this comment")
            if kind == "token" or _ANNOTATION.match(word) or kind == "newline" and directive:
                words.append(word)
                lines.append(line)
            if kind == "token":
                fresh_line, directive = False, directive or fresh_line and word == "#"
            elif kind == "newline":
                fresh_line, directive, line = True, False, line + 1
            else:
                line += word.count("\n")
        return cls(file, [*words, END], [*lines, line - 1])

    def copy(self) -> Tokens:
        return Tokens(self.file, self.words, self.lines, self.position)

    def seen_from(self, place: Place) -> Tokens:
        """A copy in which every token is said to stand at one place."""
        return Tokens(place.file, self.words, [place.line] * len(self.lines), self.position)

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
        """Passes the tokens of a piece of C if they come next."""
        wanted = _words(text)
        found = self.words[self.position : self.position + len(wanted)] == wanted
        self.position += found * len(wanted)
        return found

    def expect(self, text: str) -> None:
        for word in _words(text):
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
        """A decimal or hexadecimal literal of at most 64 bits, with no suffix or with u."""
        match = re.fullmatch(r"(0|[1-9]\d{0,19}|0[xX][0-9a-fA-F]{1,16})[uU]?", self.peek())
        if not match or int(match[1], 0) >> 64:
            raise self.unexpected("a decimal or hexadecimal number of at most 64 bits")
        self.position += 1
        return int(match[1], 0)

    def numbers(self) -> list[int]:
        """An initialiser such as {1, 2, 3}."""
        self.expect("{")
        numbers = [self.number()]
        while self.skip(",") and self.peek() != "}":
            numbers.append(self.number())
        self.expect("}")
        return numbers


@cache
def _words(text: str) -> Sequence[str]:
    return Tokens.of("", text).words[:-1]


def describe(word: str) -> str:
    return {END: END, END_OF_DIRECTIVE: "the end of the line"}.get(word, f"`{word[:60]}`")
