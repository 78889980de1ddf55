"""Picks how a prime's elements are held."""

from __future__ import annotations

from collections.abc import Sequence

from . import solinas
from .adx import Adx
from .errors import Refused
from .field import Field
from .folded import Folded
from .multiword import Arithmetic
from .reduced import Barrett, Montgomery

NAMES = ("auto", "solinas", "montgomery", "barrett")
TARGETS = {"portable": Arithmetic, "x86_64-adx": Adx}


def _folded(p: int, word: int, target: type[Arithmetic]) -> Field:
    solinas.require_shape(p)
    field = Folded(p, word, target)
    field.functions()
    return field


def _products(field: Field) -> int:
    """The word products in a field product, whatever the target."""
    return field.build("loose_mul", Arithmetic).count("mul")


def choose(
    p: int,
    word: int,
    name: str = "auto",
    target: str = "portable",
    limbs: Sequence[int] | None = None,
    carries: Sequence[int] | None = None,
) -> Field:
    """The representation `name`. "auto" is Solinas where that needs no more products than Montgomery."""
    arithmetic, portable = TARGETS[target], target == "portable"
    if not portable and word != 64:
        raise Refused(f"--target {target} needs --word 64")
    if limbs or carries:
        if name not in ("auto", "solinas") or not portable:
            raise Refused(
                "--limbs and --carries shape the solinas representation of the portable target only"
            )
        name = "solinas"
    if name in ("montgomery", "barrett"):
        return (Montgomery if name == "montgomery" else Barrett)(p, word, arithmetic)
    try:
        field = solinas.choose(p, word, limbs, carries) if portable else _folded(p, word, arithmetic)
        count = -(-p.bit_length() // word)
        if name == "solinas" or _products(field) <= 2 * count * count + count:
            return field
    except Refused:
        if name == "solinas":
            raise
    return Montgomery(p, word, arithmetic)
