"""Proves the C of a field right, from its text and its prime alone. See docs/checker.md.

Nothing here imports the generator. The stages are:

    tokens, declarations, library, looping, unit   account for every token of the files
    body, assembly, machine                        turn a function into a program (program.py)
    spec, obligations                              add what it may assume and must achieve
    prover, knowledge, algebra                     prove that, by intervals and polynomials
    edits                                          improve the message when it fails
"""

from __future__ import annotations

from collections.abc import Mapping

from .edits import locate
from .errors import Rejected
from .unit import Report, built_in_units, read_standalone

__all__ = ["Rejected", "Report", "check_built_in", "check_field", "locate"]


def check_field(name: str, p: int, files: Mapping[str, str]) -> Report:
    """Proves NAME.h and NAME.c, given by file name, for the odd prime p; or raises Rejected."""
    return read_standalone(name, p, files).prove_all()


def check_built_in(name: str, p: int, files: Mapping[str, str]) -> None:
    """Proves the inline functions of a built-in field, given the project's files by path."""
    for unit in built_in_units(name, p, files).values():
        unit.prove_all()
