"""Points a rejection at the edit that caused it. This changes a message, never a verdict."""

from __future__ import annotations

from collections.abc import Mapping

from .errors import Place, Rejected
from .tokens import END, Tokens
from .unit import BEGIN


def _definition(file: str, text: str, function: str) -> Tokens | None:
    """A cursor at the name of a straight-line function."""
    tokens = Tokens.of(file, text)
    if BEGIN not in tokens.words or function not in tokens.words[tokens.words.index(BEGIN) :]:
        return None
    tokens.position = tokens.words.index(function, tokens.words.index(BEGIN))
    return tokens


def locate(rejection: Rejected, files: Mapping[str, str], printed: Mapping[str, str]) -> Rejected:
    """A proof fails where a fault shows, which may be lines from where it is. Given what the generator
    prints, this names the first line of the function that differs from that."""
    (file, line), function = rejection.place, rejection.function
    if not function:
        return rejection
    ours, theirs = (_definition(file, texts[file], function) for texts in (files, printed))
    if ours is None or theirs is None:
        return rejection
    depth = 0
    while ours.peek() == theirs.peek() != END:
        word = ours.take()
        theirs.take()
        depth += (word == "{") - (word == "}")
        if word == "}" and depth == 0:
            return rejection
    if ours.place.line == line:
        return rejection
    reason = f"this is not what the generator prints, and the proof stops at line {line}: {rejection.reason}"
    return Rejected(Place(file, ours.place.line), reason, function)
