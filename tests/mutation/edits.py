"""Small changes to the hand-written arithmetic, each of one line, in an order that a seed decides."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# An operator between spaces, or a piece of a name, and what it may become.
OPERATORS = {
    "+": "- ^",
    "-": "+",
    "*": "+",
    "^": "| +",
    "|": "&",
    "&": "|",
    "<<": ">>",
    ">>": "<<",
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "==": "!=",
    "!=": "==",
    "&&": "||",
    "||": "&&",
    "+=": "-= =",
    "-=": "+=",
    "^=": "|= =",
    "|=": "&= =",
    "&=": "|=",
    "<<=": ">>=",
    ">>=": "<<=",
}
OPPOSITES = "adc add, add sub, lo hi, low high, x0 x1, srai srli, slli srli, sar shr, cmovc cmovnc, even odd"
PIECES = {a: b for pair in OPPOSITES.split(", ") for a, b in (pair.split(), pair.split()[::-1])}

COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# What states a fact about the code, or clears up after it, computes nothing.
NOT_ARITHMETIC = re.compile(
    r"\b(?:CTF_ASSERT\w*|_Static_assert)\((?s:.*?)\);"
    r"|\bCTF_WITH_SECRETS\([^,]*"
    r"|^[ \t]*#(?!define).*"
    r"|^.*(?:wipe|_BYTES =|stack_bytes|STACK|clear_registers|_Pragma|_Alignas).*",
    re.MULTILINE,
)
TOKEN = re.compile(
    r"(?<= )[-+*^|&<>=!]+(?= |$)|\b0x[0-9A-Fa-f]+|(?<![\w.])\d+|[A-Za-z][A-Za-z0-9]*|[~!](?!=)"
)
CALL_STATEMENT = re.compile(r"(?<=^    ) *(?!return|for|if|while)\w+\([^;]*\);")
ARRAY_LENGTH = re.compile(r"\w \**\w+(?:\[[^]]*\])*\[$")


class Mutant(NamedTuple):
    path: str
    number: int  # of the line, from 0
    old: str
    new: str
    earlier: int  # how many lines before it have the same text

    @property
    def name(self) -> str:
        """It stays the same while other lines change."""
        text = "\0".join((self.path, self.old.strip(), self.new.strip(), str(self.earlier)))
        return hashlib.sha256(text.encode()).hexdigest()[:10]

    def __str__(self) -> str:
        return f"{self.name} {self.path}:{self.number + 1}\n  - {self.old.strip()}\n  + {self.new.strip()}"


def replacements(token: str, before: str) -> list[str]:
    if token.startswith("0x"):
        value = int(token, 16)
        return [hex(value ^ bit) for bit in sorted({1, 1 << max(value.bit_length() - 1, 0)})]
    if token.isdigit():
        return (
            []
            if ARRAY_LENGTH.search(before)
            else [str(n) for n in (int(token) - 1, int(token) + 1) if n >= 0]
        )
    return [""] if token in ("~", "!") else (OPERATORS.get(token) or PIECES.get(token, "")).split()


def edits(code: str) -> Iterator[tuple[int, int, str]]:
    """For one line: the start and end of some text, and what replaces it."""
    for token in TOKEN.finditer(code):
        for new in replacements(token[0], code[: token.start()]):
            yield token.start(), token.end(), new
    if call := CALL_STATEMENT.search(code):
        yield call.start(), call.end(), ";"


def mutants_of(path: str, text: str) -> Iterator[Mutant]:
    code = text
    for ignored in COMMENT, NOT_ARITHMETIC:
        code = ignored.sub(lambda found: re.sub(r".", " ", found[0]), code)
    lines = text.split("\n")
    for number, (line, blanked) in enumerate(zip(lines, code.split("\n"))):
        for start, end, new in edits(blanked):
            yield Mutant(path, number, line, line[:start] + new + line[end:], lines[:number].count(line))


def shuffled(root: Path, folders: list[str], seed: int) -> list[Mutant]:
    """All mutants of the hand-written C below the folders. Their order outlives edits to other lines."""
    paths = [path for folder in folders for path in (root / folder).rglob("*.[ch]")]
    found = [
        mutant
        for path in paths
        if "generated" not in path.relative_to(root).parts and path.name != "config.h"
        for mutant in mutants_of(str(path.relative_to(root)), path.read_text())
    ]
    return sorted(found, key=lambda mutant: hashlib.sha256(f"{seed} {mutant.name}".encode()).digest())
