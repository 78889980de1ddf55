"""The header of a field, its element types and their layouts."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from .errors import Place, Rejected
from .spec import SPECS, Field, Layout, Spec, element_type
from .tokens import Tokens

MOST_LIMBS = 128
_NUMBER = r"(?:0x[0-9a-f]{1,300}|[1-9]\d{0,300}|0)"
_LAYOUT = re.compile(
    rf"/\* layout: shifts(?P<shifts>(?: \d{{1,4}})+)(?:; max(?P<max>(?: {_NUMBER})+))?"
    rf"(?:; below (?P<below>p|{_NUMBER}))?(?:; montgomery (?P<montgomery>\d{{1,4}}))? \*/"
)


class Claim(NamedTuple):
    """A layout comment."""

    place: Place
    text: str


class Types(NamedTuple):
    room: Mapping[int, int]  # how many limbs an element holds, by word size
    claims: list[Claim]  # on the loose type and the tight one, unless these are the library's public types


class Header(NamedTuple):
    types: Types
    others: list[str]  # the functions that it declares and that have no specification here


def read_claim(tokens: Tokens) -> Claim:
    if not tokens.peek().startswith("/* layout:"):
        raise tokens.unexpected("a layout comment")
    return Claim(tokens.place, tokens.take())


def _layout(claim: Claim, p: int, word: int, room: int) -> Layout:
    match = _LAYOUT.fullmatch(claim.text)
    if not match:
        raise Rejected(claim.place, "cannot read this layout")
    shifts = [int(shift) for shift in match["shifts"].split()]
    maxima = (
        [int(most, 0) for most in match["max"].split()] if match["max"] else [(1 << word) - 1] * len(shifts)
    )
    if len(maxima) != len(shifts) or max(maxima) >> word or len(shifts) > min(room, MOST_LIMBS):
        raise Rejected(claim.place, f"this layout does not fit the type's {room} limbs of {word} bits")
    most = sum(maximum << shift for maximum, shift in zip(maxima, shifts))
    if match["below"]:
        most = min(most, (p if match["below"] == "p" else int(match["below"], 0)) - 1)
    if most < p - 1:
        raise Rejected(claim.place, f"this layout cannot hold every residue of p = {p:#x}")
    maxima = [min(maximum, most >> shift) for maximum, shift in zip(maxima, shifts)]
    return Layout(shifts, maxima, most, int(match["montgomery"] or 0))


def make_field(p: int, prefix: str, word: int, types: Types, assembly: bool = False) -> Field:
    claims = types.claims
    loose, tight = (_layout(claim, p, word, types.room.get(word, 0)) for claim in claims)
    same_meaning = (tight.shifts, tight.montgomery) == (loose.shifts, loose.montgomery)
    if not same_meaning or tight.most > loose.most or any(t > m for t, m in zip(tight.maxima, loose.maxima)):
        raise Rejected(claims[0].place, "an element, viewed as a loose one, may not keep this layout")
    return Field(p, prefix, word, tight, loose, assembly and word == 64)


def read_parameters(tokens: Tokens, prefix: str, spec: Spec) -> list[str]:
    """The names in a parameter list, whose types must be those of the specification."""
    names: list[str] = []
    for parameter in spec.parameters:
        tokens.expect("," if names else "(")
        if parameter.is_word:
            tokens.expect("ctf_u64x4" if parameter.type.vector else "uint32_t")
        else:
            pointee = element_type(prefix, parameter.kind) if parameter.is_element else "uint8_t"
            tokens.expect(f"{'' if parameter.written else 'const'} {pointee} *")
        names.append(tokens.identifier())
    tokens.expect(")")
    return names


def _members(tokens: Tokens, limb: str) -> dict[int, int]:
    tokens.expect("typedef union {")
    room = {}
    for word in (64, 32):
        if tokens.accept(f"{limb.format(word)} w{word}["):
            room[word] = tokens.number()
            tokens.expect("];")
    return room


def read_types(tokens: Tokens, prefix: str, claimed: bool = True, limb: str = "uint{}_t") -> Types:
    claims = [read_claim(tokens)] if claimed else []
    room = _members(tokens, limb)
    tokens.expect(f"}} {prefix}_loose;")
    claims += [read_claim(tokens)] if claimed else []
    if _members(tokens, limb) != room:
        raise Rejected(tokens.place, "the two element types differ in their limbs")
    tokens.expect(f"{prefix}_loose loose; }} {prefix};")
    return Types(room, claims)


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


def read_header(tokens: Tokens, name: str, p: int, library: bool) -> Header:
    prefix = f"ctf_{name}"
    tokens.expect(
        f"#ifndef CTFIELD_{name}_H\n#define CTFIELD_{name}_H\n#include <stddef.h>\n#include <stdint.h>"
    )
    if library:
        tokens.expect("#include <ctfield/modinv.h>\n#pragma GCC visibility push(default)")
    tokens.expect(f"#define {prefix.upper()}_BITS {p.bit_length()}")
    tokens.expect(f"#define {prefix.upper()}_BYTES {(p.bit_length() + 7) // 8}")
    types = read_types(tokens, prefix, claimed=not library)
    tokens.expect('#ifdef __cplusplus\nextern "C" {\n#endif')
    others = _prototypes(tokens, prefix)
    tokens.expect("#ifdef __cplusplus\n}\n#endif")
    tokens.expect("#pragma GCC visibility pop\n#endif" if library else "#endif")
    tokens.finish()
    return Header(types, others)
