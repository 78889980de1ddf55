"""Picks how a prime's elements are held."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from . import solinas
from .errors import Refused
from .field import Field
from .reduced import Barrett, Montgomery

NAMES = ("auto", "solinas", "montgomery", "barrett")


def choose(
    p: int,
    word: int,
    name: str = "auto",
    limbs: Sequence[int] | None = None,
    carries: Sequence[int] | None = None,
) -> Field:
    """The representation `name`. "auto" is Solinas where that needs no more products than Montgomery."""
    if limbs or carries:
        if name not in ("auto", "solinas"):
            raise Refused(f"--limbs and --carries shape the solinas representation, not {name}")
        name = "solinas"
    if name == "solinas":
        return solinas.choose(p, word, limbs, carries)
    if name == "barrett":
        return Barrett(p, word)
    montgomery = Montgomery(p, word)
    if name == "auto":
        count = len(montgomery.weights)
        with suppress(Refused):
            unsaturated = solinas.choose(p, word)
            if unsaturated.build("loose_mul").multiplications() <= 2 * count * count + count:
                return unsaturated
    return montgomery
