"""The fixed code that standalone files embed. It is not proved here, but must be the library's own."""

from __future__ import annotations

import re
from pathlib import Path

from .errors import Rejected
from .tokens import END, END_OF_DIRECTIVE, Tokens, describe

CORE = Path(__file__).resolve().parents[3]


class Library:
    """Matches headers of the core token by token, with those that they include pasted in once each."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.seen: set[str] = set()

    def expect(self, path: str, prefix: str = "") -> list[str]:
        """Returns the functions that the header defines. `prefix` fills in a template such as looping.h."""
        if path in self.seen:
            return []
        self.seen.add(path)
        text = (CORE / path).read_text(encoding="utf-8")
        if prefix:
            text = re.sub(r"\bFIELD_FN\((\w+)\)", rf"{prefix}_\1", text)
            text = re.sub(r"\bFIELD_(?=BITS\b|BYTES\b)", f"{prefix.upper()}_", text)
            text = re.sub(r"\bFIELD\b", prefix, text)
        return self._match(Tokens.of(path, text))

    def _match(self, original: Tokens) -> list[str]:
        functions, current, depth = [], "", 0
        while original.peek() != END:
            if original.peek(1) == "include" and original.peek(2).startswith('"') and original.skip("#"):
                original.expect("include")
                self.expect(original.take().strip('"'))
                original.skip(END_OF_DIRECTIVE)
                continue
            word = original.take()
            if depth == 0 and original.peek() == "(":
                current = word
            if not self.tokens.skip(word):
                reason = f"{original.file} has {describe(word)} here, not {describe(self.tokens.peek())}"
                raise Rejected(self.tokens.place, reason, current)
            if depth == 0 and word == "{" and current:
                functions.append(current)
            depth += (word in ("{", "(")) - (word in ("}", ")"))
            if depth == 0 and word in ("}", ";", END_OF_DIRECTIVE):
                current = ""
        return functions
