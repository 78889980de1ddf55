"""Reads the headers of a built-in field from the first token to the last."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ..errors import Rejected
from ..exponents import two_adicity
from ..layouts import Types, make_field, read_claim
from ..spec import INLINE_SPECS, SPECS, Field, lane_specs
from ..tokens import END_OF_LINE, Tokens
from ..unit import Unit
from .assembly import PRELUDE
from .constants import Constants
from .declarations import read_parameters, read_types
from .definitions import read_functions
from .lexer import CTokens

CONSTANTS = ("modulus", "scale", "root_of_unity", "root_chain", "inverse_chain")
ENDING = """\
#define FIELD {prefix}
#define FIELD_FN(name) {prefix}_##name
#define FIELD_CONSTANT(name) {prefix}_##name
#define FIELD_API static inline
#define FIELD_BITS {PREFIX}_BITS
#define FIELD_BYTES {PREFIX}_BYTES
#include "fields/linked.h"
#undef FIELD
#undef FIELD_FN
#undef FIELD_CONSTANT
#undef FIELD_API
#undef FIELD_BITS
#undef FIELD_BYTES
#endif"""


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


def _read_ending(tokens: Tokens, field: Field) -> None:
    """The constants that follow the straight-line functions, and the looping functions that take them."""
    prefix, layout = field.prefix, field.tight
    saturated = list(layout.shifts) == list(range(0, field.p.bit_length(), field.word))
    if layout.montgomery and not (saturated and layout.most < field.p):
        raise Rejected(tokens.place, "the inversion cannot take this layout")
    tokens.expect(
        f"enum {{ {prefix}_montgomery_bits = {layout.montgomery}, {prefix}_saturated = {saturated:d}, "
        f"{prefix}_two_adicity = {two_adicity(field.p)}, }};"
    )
    names = {f"{prefix}_{name}{end}": f"field_{name}{end}" for name in CONSTANTS for end in ("", "_links")}
    general, constants = tokens.renamed(names), Constants(field)
    general.position = tokens.position
    for name in CONSTANTS:
        if general.peek(3).removesuffix("_links") != f"field_{name}" or not constants.read(general):
            raise general.unexpected(f"the definition of {prefix}_{name}")
    tokens.position = general.position
    tokens.expect(ENDING.format(prefix=prefix, PREFIX=prefix.upper()))
    tokens.finish()


def read_built_in(name: str, p: int, word: int, public: Tokens | None, tokens: Tokens) -> Unit:
    """One header of a field's inline functions, and <ctfield/NAME.h> if the field is public."""
    header = read_header(public, name, p) if public else None
    prefix = f"ctf_{name}_fe"
    guard = f"CTF_FIELDS_{name}_{'ADX' if tokens.peek(2).endswith('_ADX_H') else 'FE'}_H"
    tokens.expect(f"#ifndef {guard}\n#define {guard}")
    for path in [f"ctfield/{name}.h"] * bool(header) + ["fields/chain.h", "fields/words.h"]:
        tokens.expect(f'#include "{path}"')
    assembly = tokens.accept(PRELUDE)
    tokens.expect(f"#define {prefix.upper()}_BITS {p.bit_length()}")
    tokens.expect(f"#define {prefix.upper()}_BYTES {(p.bit_length() + 7) // 8}")
    count = tokens.copy()
    while tokens.take() != END_OF_LINE:
        pass
    shared = header and tokens.peek(2) != "union"
    types = _aliases(tokens, name, prefix, header.types) if header and shared else read_types(tokens, prefix)
    field = make_field(p, prefix, word, types, assembly)
    count.expect(f"#define {prefix.upper()}_LIMBS {field.cells('tight')}")
    specs = INLINE_SPECS if f"{prefix}_half" in tokens.words else SPECS
    functions = read_functions(tokens, prefix, "CTF_FE_INLINE", specs)
    _read_ending(tokens, field)
    return Unit(field, functions, header.others if header else [])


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
    header = f"core/include/ctfield/{name}.h"
    public = CTokens.of(header, files[header]) if header in files else None
    words = {f"core/fields/generated/{name}/fe{word}.h": word for word in (64, 32)}
    if (tuned := f"asm/x86_64/fields/generated/{name}.h") in files:
        words[tuned] = 64
    units = {
        path: read_built_in(name, p, word, public and public.copy(), CTokens.of(path, files[path]))
        for path, word in words.items()
    }
    if (vector := f"asm/x86_64/fields/generated/{name}_x4.h") in files:
        tokens = CTokens.of(vector, files[vector])
        units.update({f"{vector}, lane {lane}": read_lane(name, p, lane, tokens.copy()) for lane in range(4)})
    return units
