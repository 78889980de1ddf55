"""Reads the headers of a built-in field from the first token to the last."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ..errors import Rejected
from ..layouts import Types, make_field, read_claim
from ..spec import SPECS, lane_specs
from ..tokens import END_OF_LINE, Tokens
from ..unit import Unit
from .assembly import PRELUDE
from .declarations import read_parameters, read_types
from .definitions import read_functions
from .lexer import CTokens


class Header(NamedTuple):
    types: Types
    others: list[str]  # the functions that it declares and that have no specification here


def _prototypes(tokens: Tokens, prefix: str) -> list[str]:
    missing, others = dict(SPECS), []
    while tokens.peek() in ("void", "int"):
        returns, place, name = tokens.take(), tokens.place, tokens.identifier()
        spec = missing.pop(name.removeprefix(f"{prefix}_"), None)
        if not name.startswith(f"{prefix}_") or spec and spec.returns != returns:
            raise Rejected(place, "this is not a function of the field", name)
        if spec:
            read_parameters(tokens, prefix, spec)
        else:
            others.append(name)
            tokens.expect("(")
            while not tokens.skip(")"):
                if not (tokens.skip("*") or tokens.skip(",")):
                    tokens.identifier()
        tokens.expect(";")
    if missing:
        raise Rejected(tokens.place, "this function is not declared", f"{prefix}_{min(missing)}")
    return others


def read_header(tokens: Tokens, name: str, p: int) -> Header:
    prefix = f"ctf_{name}"
    tokens.expect(
        f"#ifndef CTFIELD_{name}_H\n#define CTFIELD_{name}_H\n#include <stddef.h>\n#include <stdint.h>"
    )
    tokens.expect("#include <ctfield/modinv.h>\n#pragma GCC visibility push(default)")
    tokens.expect(f"#define {prefix.upper()}_BITS {p.bit_length()}")
    tokens.expect(f"#define {prefix.upper()}_BYTES {(p.bit_length() + 7) // 8}")
    types = read_types(tokens, prefix, claimed=False)
    tokens.expect('#ifdef __cplusplus\nextern "C" {\n#endif')
    others = _prototypes(tokens, prefix)
    tokens.expect("#ifdef __cplusplus\n}\n#endif")
    tokens.expect("#pragma GCC visibility pop\n#endif")
    tokens.finish()
    return Header(types, others)


def _aliases(tokens: Tokens, name: str, prefix: str, public: Types) -> Types:
    """The public element types under other names, each with a layout."""
    claims = []
    for suffix in ("_loose", ""):
        claims.append(read_claim(tokens))
        tokens.expect(f"typedef ctf_{name}{suffix} {prefix}{suffix};")
    return Types(public.room, claims)


def read_built_in(name: str, p: int, word: int, public: Tokens, tokens: Tokens) -> Unit:
    """<ctfield/NAME.h>, and one header of the field's inline functions."""
    header = read_header(public, name, p)
    prefix = f"ctf_{name}_fe"
    guard = f"CTF_FIELDS_{name}_{'ADX' if tokens.peek(2).endswith('_ADX_H') else 'FE'}_H"
    tokens.expect(f'#ifndef {guard}\n#define {guard}\n#include "ctfield/{name}.h"\n#include "fields/words.h"')
    assembly = tokens.accept(PRELUDE)
    count = tokens.copy()
    while tokens.take() != END_OF_LINE:
        pass
    types = (
        read_types(tokens, prefix)
        if tokens.peek(2) == "union"
        else _aliases(tokens, name, prefix, header.types)
    )
    field = make_field(p, prefix, word, types, assembly)
    count.expect(f"#define {prefix.upper()}_LIMBS {field.cells('tight')}")
    functions = read_functions(tokens, prefix, "CTF_FE_INLINE", SPECS)
    tokens.expect("#endif")
    tokens.finish()
    return Unit(field, functions, header.others)


def read_lane(name: str, p: int, lane: int, tokens: Tokens) -> Unit:
    """One lane of the functions on four elements at once."""
    prefix, guard = f"ctf_{name}_x4", f"CTF_FIELDS_{name}_X4_H"
    tokens.expect(f'#ifndef {guard}\n#define {guard}\n#include "x86_64/fields/lanes.h"')
    field = replace(make_field(p, prefix, 32, read_types(tokens, prefix, limb="ctf_u64x4")), lane=lane)
    functions = read_functions(tokens, prefix, "CTF_INLINE", lane_specs(lane))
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
        path: read_built_in(name, p, word, CTokens.of(public, files[public]), CTokens.of(path, files[path]))
        for path, word in words.items()
    }
    if (vector := f"asm/x86_64/fields/generated/{name}_x4.h") in files:
        tokens = CTokens.of(vector, files[vector])
        units.update({f"{vector}, lane {lane}": read_lane(name, p, lane, tokens.copy()) for lane in range(4)})
    return units
