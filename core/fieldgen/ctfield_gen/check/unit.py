"""Reads a field's files from the first token to the last, and proves the straight-line functions in them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import takewhile

from .assembly import PRELUDE
from .body import Function
from .declarations import Types, make_field, read_claim, read_header, read_parameters, read_types
from .errors import Place, Rejected
from .library import Library
from .looping import Looping
from .obligations import Proof
from .spec import SPECS, Field, Spec, lane_specs
from .tokens import END_OF_DIRECTIVE, Tokens

BEGIN = "/* ctfield-begin straight-line */"
FINISH = "/* ctfield-end straight-line */"


@dataclass(frozen=True)
class Report:
    proved: Sequence[str]
    looping: Sequence[str]

    def __str__(self) -> str:
        return "\n".join(
            [f"proved {name}" for name in self.proved]
            + [f"looping, not proved here: {name}" for name in self.looping]
        )


@dataclass(frozen=True)
class Unit:
    """The straight-line functions of one representation, in their order: read, but not yet proved."""

    field: Field
    functions: Mapping[str, Function]
    looping: Sequence[str]

    def proof(self, name: str) -> Proof:
        """A function may rely on those above it, and on no others."""
        above = dict(takewhile(lambda item: item[0] != name, self.functions.items()))
        return Proof(self.field, self.functions[name], above)

    def prove(self, name: str) -> None:
        with _inside(name, self.functions[name].body.place):
            for _ in self.proof(name).cases():
                pass

    def prove_all(self) -> Report:
        for name in self.functions:
            self.prove(name)
        return Report(list(self.functions), self.looping)


@contextmanager
def _inside(function: str, place: Place) -> Iterator[None]:
    try:
        yield
    except Rejected as rejection:
        rejection.function = function
        raise
    except RecursionError:
        raise Rejected(place, "an expression is nested too deeply", function) from None


def _functions(
    tokens: Tokens, prefix: str, specifier: str, specs: Mapping[str, Spec] = SPECS
) -> dict[str, Function]:
    functions: dict[str, Function] = {}
    missing = {f"{prefix}_{suffix}": spec for suffix, spec in specs.items()}
    tokens.expect(BEGIN)
    while not tokens.accept(FINISH):
        tokens.expect(specifier)
        if tokens.peek() not in ("void", "int"):
            raise tokens.unexpected("a straight-line function")
        returns, place, name = tokens.take(), tokens.place, tokens.identifier()
        with _inside(name, place):
            spec = missing.pop(name, None)
            if spec is None or spec.returns != returns:
                raise Rejected(place, "no function of a field is like this, or it is defined twice")
            functions[name] = Function(name, spec, read_parameters(tokens, prefix, spec), tokens.copy())
            tokens.pass_block()
    if missing:
        raise Rejected(tokens.previous_place, "this function is missing", min(missing))
    return functions


def read_standalone(name: str, p: int, files: Mapping[str, str]) -> Unit:
    """NAME.h and NAME.c, as ctfield-gen writes them."""
    header = read_header(Tokens.of(f"{name}.h", files[f"{name}.h"]), name, p, library=False)
    tokens = Tokens.of(f"{name}.c", files[f"{name}.c"])
    tokens.expect(f'#include "{name}.h"\n#undef CTF_WORD')
    word = 32 if tokens.peek(3) == "32" else 64
    tokens.expect(f"#define CTF_WORD {word}")
    library = Library(tokens)
    library.expect("fields/words.h")
    field = make_field(p, f"ctf_{name}", word, header.types, tokens.accept(PRELUDE))
    functions = _functions(tokens, field.prefix, "")
    Looping(library, field).read(header.others)
    return Unit(field, functions, header.others)


def _aliases(tokens: Tokens, name: str, prefix: str, public: Types) -> Types:
    """The public element types under other names, each with a layout."""
    claims = []
    for suffix in ("_loose", ""):
        claims.append(read_claim(tokens))
        tokens.expect(f"typedef ctf_{name}{suffix} {prefix}{suffix};")
    return Types(public.room, claims)


def read_built_in(name: str, p: int, word: int, public: Tokens, tokens: Tokens) -> Unit:
    """<ctfield/NAME.h>, and one header of the field's inline functions."""
    header = read_header(public, name, p, library=True)
    prefix = f"ctf_{name}_fe"
    guard = f"CTF_FIELDS_{name}_{'ADX' if tokens.peek(2).endswith('_ADX_H') else 'FE'}_H"
    tokens.expect(f'#ifndef {guard}\n#define {guard}\n#include "ctfield/{name}.h"\n#include "fields/words.h"')
    assembly = tokens.accept(PRELUDE)
    count = tokens.copy()
    while tokens.take() != END_OF_DIRECTIVE:
        pass
    types = (
        read_types(tokens, prefix)
        if tokens.peek(2) == "union"
        else _aliases(tokens, name, prefix, header.types)
    )
    field = make_field(p, prefix, word, types, assembly)
    count.expect(f"#define {prefix.upper()}_LIMBS {field.cells('tight')}")
    functions = _functions(tokens, prefix, "CTF_FE_INLINE")
    tokens.expect("#endif")
    tokens.finish()
    return Unit(field, functions, header.others)


def read_lane(name: str, p: int, lane: int, tokens: Tokens) -> Unit:
    """One lane of the functions on four elements at once."""
    prefix, guard = f"ctf_{name}_x4", f"CTF_FIELDS_{name}_X4_H"
    tokens.expect(f'#ifndef {guard}\n#define {guard}\n#include "x86_64/fields/lanes.h"')
    field = replace(make_field(p, prefix, 32, read_types(tokens, prefix, limb="ctf_u64x4")), lane=lane)
    functions = _functions(tokens, prefix, "CTF_INLINE", lane_specs(lane))
    tokens.expect("#endif")
    tokens.finish()
    if lane:
        del functions[f"{prefix}_encode"]
    return Unit(field, functions, [])


def built_in_units(name: str, p: int, files: Mapping[str, str]) -> dict[str, Unit]:
    """Each header of inline functions that a built-in field has. Files go by their path in the project."""
    public = f"core/include/ctfield/{name}.h"
    words = {f"core/fields/generated/{name}/fe{word}.h": word for word in (64, 32)}
    if (tuned := f"asm/x86_64/fields/generated/{name}.h") in files:
        words[tuned] = 64
    units = {
        path: read_built_in(name, p, word, Tokens.of(public, files[public]), Tokens.of(path, files[path]))
        for path, word in words.items()
    }
    if (vector := f"asm/x86_64/fields/generated/{name}_x4.h") in files:
        tokens = Tokens.of(vector, files[vector])
        units.update({f"{vector}, lane {lane}": read_lane(name, p, lane, tokens.copy()) for lane in range(4)})
    return units
