"""The C interface of every field. In this text, @ stands for its prefix and $ for that in capitals."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple


class Group(NamedTuple):
    comment: str
    prototypes: Sequence[str]


STRAIGHT_LINE = [
    Group("r = in, and 1; or, if in >= p, r = 0 and 0.", ["int @_decode(@ *r, const uint8_t *in)"]),
    Group("The canonical bytes of a.", ["void @_encode(uint8_t *out, const @ *a)"]),
    Group("Whether in < p.", ["int @_is_canonical(const uint8_t *in)"]),
    Group(
        "r = in mod p, for any $_BYTES bytes, or twice as many for _wide.",
        ["void @_reduce(@ *r, const uint8_t *in)", "void @_reduce_wide(@ *r, const uint8_t *in)"],
    ),
    Group(
        "Constants and arithmetic.",
        [
            "void @_zero(@ *r)",
            "void @_one(@ *r)",
            "void @_add(@ *r, const @ *a, const @ *b)",
            "void @_sub(@ *r, const @ *a, const @ *b)",
            "void @_neg(@ *r, const @ *a)",
            "void @_mul(@ *r, const @ *a, const @ *b)",
            "void @_sqr(@ *r, const @ *a)",
            "void @_mul_small(@ *r, const @ *a, uint32_t k)",
        ],
    ),
    Group("r = a if k is 0, else b.", ["void @_select(@ *r, const @ *a, const @ *b, uint32_t k)"]),
    Group("Exchanges a and b unless k is 0.", ["void @_swap(@ *a, @ *b, uint32_t k)"]),
    Group("1 or 0.", ["int @_is_zero(const @ *a)", "int @_equal(const @ *a, const @ *b)"]),
    Group(
        "Sums that may skip their reduction, and the functions that take them.",
        [
            "void @_add_lazy(@_loose *r, const @ *a, const @ *b)",
            "void @_sub_lazy(@_loose *r, const @ *a, const @ *b)",
            "void @_carry(@ *r, const @_loose *a)",
            "void @_loose_mul(@ *r, const @_loose *a, const @_loose *b)",
            "void @_loose_sqr(@ *r, const @_loose *a)",
            "void @_loose_mul_small(@ *r, const @_loose *a, uint32_t k)",
        ],
    ),
]

LOOPING = [
    Group("-1, 0 or 1 as the canonical a is below, at or above b.", ["int @_cmp(const @ *a, const @ *b)"]),
    Group(
        "r = 1/a, or 0 when a is 0. _fermat takes the power p - 2, which is slower.",
        ["void @_inv(@ *r, const @ *a)", "void @_inv_fermat(@ *r, const @ *a)"],
    ),
    Group(
        "r[i] = 1/a[i], or 0 where a[i] is 0, for a public count. r is a, or does not overlap it.",
        ["void @_batch_inv(@ *r, const @ *a, size_t count)"],
    ),
    Group(
        "r = the even square root of a, and 1; or, if there is none, r = 0 and 0.",
        ["int @_sqrt(@ *r, const @ *a)"],
    ),
    Group("1 for a square, -1 for a non-square, 0 for 0.", ["int @_legendre(const @ *a)"]),
    Group(
        "r = a^e, for a secret little-endian e of a public length; 0^0 is 1.",
        ["void @_pow(@ *r, const @ *a, const uint8_t *e, size_t e_len)"],
    ),
]

LIBRARY_ONLY = [
    Group(
        "As @_inv, by the given method, and 1; or, if the method is unknown, r = 0 and 0.",
        ["int @_inv_with(ctf_modinv_method method, @ *r, const @ *a)"],
    ),
    Group("As @_inv, for a public a: its time depends on a.", ["void @_inv_var(@ *r, const @ *a)"]),
]

PROTOTYPES = {re.split(r"@_|\(", text)[1]: text for group in STRAIGHT_LINE for text in group.prototypes}

HEADER = """\
{banner}
/* Arithmetic modulo the {bits}-bit prime
{prime}
 * Bytes are little-endian, $_BYTES of them. Results may alias inputs, and any sequence of calls
 * is correct. Time and addresses depend on no argument, unless a comment says so. */
#ifndef CTFIELD_{name}_H
#define CTFIELD_{name}_H

#include <stddef.h>
#include <stdint.h>
{opening}
#define $_BITS {bits}
#define $_BYTES {length}

{types}
#ifdef __cplusplus
extern "C" {{
#endif

{declarations}
#ifdef __cplusplus
}}
#endif
{closing}
#endif
"""

TYPES = """\
/* A lazily reduced element. For an element a, &a.loose is one to read, never to write. */
{loose_layout}typedef union {{
{members}}} @_loose;

/* An element. Its limbs are private, and all-zero bytes are the element 0. */
{tight_layout}typedef union {{
{members}    @_loose loose;
}} @;
"""


def expand(text: str, prefix: str) -> str:
    return text.replace("@", prefix).replace("$_", prefix.upper() + "_")


def types(limb_counts: dict[int, int], tight_layout: str = "", loose_layout: str = "") -> str:
    """The element types, with room for the limbs of each word size."""
    members = "".join(f"    uint{word}_t w{word}[{count}];\n" for word, count in limb_counts.items())
    return TYPES.format(members=members, tight_layout=tight_layout, loose_layout=loose_layout)


def header(name: str, p: int, banner: str, element_types: str, groups: Sequence[Group], library: bool) -> str:
    declarations = "\n".join(
        f"/* {group.comment} */\n" + "".join(f"{prototype};\n" for prototype in group.prototypes)
        for group in [*STRAIGHT_LINE, *LOOPING, *groups]
    )
    text = HEADER.format(
        banner=banner,
        name=name,
        bits=p.bit_length(),
        length=-(-p.bit_length() // 8),
        prime=textwrap.fill(f"p = {p:#x}", 104, initial_indent=" *   ", subsequent_indent=" *   "),
        opening="\n#include <ctfield/modinv.h>\n\n#pragma GCC visibility push(default)\n" if library else "",
        closing="\n#pragma GCC visibility pop\n" if library else "",
        types=element_types,
        declarations=declarations,
    )
    return expand(text, f"ctf_{name}")
