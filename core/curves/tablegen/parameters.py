"""The curves: those of curves.txt, and those of RFC 7748 and RFC 8032."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ctfield_gen.builtin import primes

from .groups import Edwards, Point, Weierstrass

FOLDER = Path(__file__).resolve().parents[1]


class Refused(Exception):
    """A curve that the arithmetic cannot serve."""


@dataclass(frozen=True)
class Layout:
    """The shape of a curve's tables, which tables.h describes."""

    window_bits: int
    passes: int
    naf_width: int
    montgomery: bool


@dataclass(frozen=True)
class Endomorphism:
    """(beta x, y) is `eigenvalue` times (x, y). Each (a, b) of the basis has a + b eigenvalue = 0 mod n."""

    beta: int
    eigenvalue: int
    basis: tuple[Point, Point]


@dataclass(frozen=True)
class WeierstrassCurve:
    """The standard's point (x, y) is (u^2 x, u^3 y) in `model`, where `generator` lies."""

    name: str
    field: str
    order_field: str
    openssl_name: str
    nist_name: str | None
    n: int
    u: int
    model: Weierstrass
    generator: Point
    endomorphism: Endomorphism | None
    layout: Layout


@dataclass(frozen=True)
class EdwardsCurve:
    """`model` has a = -1. It is the standard curve, or 4-isogenous to it."""

    name: str
    field: str
    n: int
    cofactor: int
    standard: Edwards
    model: Edwards
    base: Point  # in the model
    layout: Layout


@dataclass(frozen=True)
class MontgomeryCurve:
    name: str
    field: str
    bits: int
    a: int


def _model_scale(p: int, a: int) -> int:
    """u such that u^4 a is -3 or 0. For p = 3 mod 4, the power (p + 1)/4 is a root, and a square too."""
    if a in (0, p - 3):
        return 1
    u = pow(-3 * pow(a, -1, p), ((p + 1) // 4) ** 2, p)
    if (u**4 * a + 3) % p:
        raise Refused("it is isomorphic to no curve with a = -3")
    return u


def _cube_roots_of_one(p: int) -> list[int]:
    root = next(r for g in range(2, p) if (r := pow(g, (p - 1) // 3, p)) != 1)
    return sorted([root, root * root % p])


def _endomorphism(model: Weierstrass, n: int, generator: Point) -> Endomorphism:
    """Gallant, Lambert and Vanstone's, with a basis reduced by Lagrange's method."""
    eigenvalue = _cube_roots_of_one(n)[0]
    beta = model.divide(model.multiply(eigenvalue, generator)[0], generator[0])
    long, short = (n, 0), (-eigenvalue, 1)
    while (norm := short[0] ** 2 + short[1] ** 2) < long[0] ** 2 + long[1] ** 2:
        times = (2 * (long[0] * short[0] + long[1] * short[1]) + norm) // (2 * norm)
        long, short = short, (long[0] - times * short[0], long[1] - times * short[1])
    # split.h wants a1, -b1, a2 and b2 positive.
    vectors = [
        (i * long[0] + j * short[0], i * long[1] + j * short[1]) for i in (-1, 0, 1) for j in (-1, 0, 1)
    ]
    bases = [
        (v, w)
        for v in vectors
        for w in vectors
        if min(v[0], -v[1], *w) > 0 and v[0] * w[1] - w[0] * v[1] == n
    ]
    basis = min(bases, key=lambda pair: max(pair[0][0] + pair[1][0], pair[1][1] - pair[0][1]))
    return Endomorphism(beta, eigenvalue, basis)


def _layout(words: list[str], bits: int) -> Layout:
    window_bits, passes, naf_width = map(int, words[:3])
    if not 2 <= window_bits <= 7 or not 2 <= naf_width <= 10:
        raise Refused("a window has 2 to 7 bits, and the NAF width is 2 to 10")
    # See comb.h.
    lower_windows = (bits - 1) // window_bits
    if passes < 1 or lower_windows % passes:
        raise Refused(f"the passes must divide {lower_windows}, the number of windows less one")
    if words[3] not in ("montgomery", "plain"):
        raise Refused("the form is montgomery or plain")
    return Layout(window_bits, passes, naf_width, words[3] == "montgomery")


def _weierstrass_curve(words: list[str], fields: dict[str, int]) -> WeierstrassCurve:
    if len(words) != 13:
        raise Refused("a line has 13 columns")
    name, field, order_field, openssl_name, nist_name = words[:5]
    if missing := sorted({field, order_field} - set(fields)):
        raise Refused(f"core/fields/primes.txt lacks {' and '.join(missing)}")
    p, n = fields[field], fields[order_field]
    a, b, x, y = (int(number, 0) % p for number in words[9:])
    if p % 4 != 3 or n.bit_length() != p.bit_length():
        raise Refused("p must be 3 mod 4, and n must have as many bits as p")
    if (p + 1 - n) ** 2 > 4 * p:
        raise Refused("n is not the number of points, by Hasse's bound")
    u = _model_scale(p, a)
    model = Weierstrass(p, -3 if a else 0, b * u**6 % p)
    generator = x * u**2 % p, y * u**3 % p
    if not model.contains(generator) or model.multiply(n - 1, generator) != (generator[0], p - generator[1]):
        raise Refused("the generator is not a point of order n")
    # With a = 0 and a prime order, p = 1 mod 3, so the endomorphism exists. split.h is cut to 256 bits.
    endomorphism = _endomorphism(model, n, generator) if a == 0 and p.bit_length() == 256 else None
    layout = _layout(words[5:9], p.bit_length())
    nist = None if nist_name == "-" else nist_name
    return WeierstrassCurve(
        name, field, order_field, openssl_name, nist, n, u, model, generator, endomorphism, layout
    )


def weierstrass_curves() -> list[WeierstrassCurve]:
    curves, fields = [], primes()
    for line in (FOLDER / "curves.txt").read_text(encoding="utf-8-sig").splitlines():
        if words := line.partition("#")[0].split():
            try:
                curves.append(_weierstrass_curve(words, fields))
            except (Refused, ValueError) as error:
                raise Refused(f"curves.txt: {words[0]}: {error}") from error
    return curves


def edwards_curves() -> list[EdwardsCurve]:
    """RFC 8032, sections 5.1 and 5.2."""
    fields = primes()
    p = fields["p25519"]
    curve = Edwards(p, -1, -121665 * pow(121666, -1, p) % p)
    base = curve.point_with_y(curve.divide(4, 5))
    layout = Layout(window_bits=6, passes=1, naf_width=8, montgomery=False)
    ed25519 = EdwardsCurve("ed25519", "p25519", fields["ed25519_order"], 8, curve, curve, base, layout)

    p = fields["p448"]
    curve = Edwards(p, 1, -39081)
    x, y = curve.point_with_y(
        0x693F46716EB6BC248876203756C9C7624BEA73736CA3984087789C1E05A0C2D73AD3FF1CE67C39C4FDBD132C4ED7C8AD9808795BF230FA14
    )
    base = curve.divide(2 * x * y, y * y - x * x), curve.divide(y * y + x * x, 2 - y * y - x * x)
    layout = Layout(window_bits=5, passes=2, naf_width=8, montgomery=False)
    model = Edwards(p, -1, curve.d - 1)
    return [ed25519, EdwardsCurve("ed448", "p448", fields["ed448_order"], 4, curve, model, base, layout)]


def montgomery_curves() -> list[MontgomeryCurve]:
    """RFC 7748, section 4."""
    return [MontgomeryCurve("x25519", "p25519", 255, 486662), MontgomeryCurve("x448", "p448", 448, 156326)]
