"""All that follows the straight-line functions: the library's loops, and the constants that they take."""

from __future__ import annotations

from collections.abc import Sequence

from .errors import Rejected
from .library import Library
from .spec import Field

INVERSIONS = {
    "modinv/jump.h": ("ctf_half_delta_invert", "ctf_jump_invert"),
    "modinv/divstep.h": ("ctf_divstep_invert",),
    "modinv/bingcd.h": ("ctf_bingcd_invert",),
}
CHAIN_REGISTERS = 32
MOST_EXPONENT_BITS = 1 << 11

WRAPPERS = """
static void field_invert(ctf_limb *x)
{{
    ctf_slimb work[CTF_MODINV_WORK({bits})];
    METHOD(x, x, field_modulus, field_scale, {bits}, work);
    ctf_wipe(work, sizeof work);
}}
static int field_jacobi(const ctf_limb *x)
{{
    ctf_slimb work[CTF_MODINV_WORK({bits})];
    const int symbol = ctf_jacobi_symbol(x, field_modulus, {bits}, work);
    ctf_wipe(work, sizeof work);
    return symbol;
}}"""
POWER = "void {name}({T} *r, const {T} *a) {{ field_power(r, a, &{chain}); }}"


class Looping:
    def __init__(self, library: Library, field: Field) -> None:
        self.library = library
        self.tokens = library.tokens
        self.field = field

    def read(self, declared: Sequence[str]) -> None:
        """Reads to the end of the file, which must define exactly the declared functions."""
        prefix = self.field.prefix
        methods = self._inversion()
        self.library.expect("modinv/jacobi.h")
        self.library.expect("fields/chain.h")
        self._inversion_constants()
        self._root_constants()
        before, after = WRAPPERS.format(bits=f"{prefix.upper()}_BITS").split("METHOD")
        self.tokens.expect(before)
        if not any(map(self.tokens.skip, methods)):
            raise self.tokens.unexpected("an inversion")
        self.tokens.expect(after)
        defined = self.library.expect("fields/looping.h", prefix)
        for name in declared:
            if name.startswith(f"{prefix}_pow_"):
                chain = "field_chain_" + name.removeprefix(f"{prefix}_pow_")
                self._chain(chain)
                self.tokens.expect(POWER.format(name=name, T=prefix, chain=chain))
            elif name not in defined:
                raise Rejected(self.tokens.place, "this function is declared, but is none of a field's", name)
        for name in defined:
            if name.startswith(f"{prefix}_") and name not in declared:
                raise Rejected(self.tokens.place, "this function is not declared", name)
        self.tokens.finish()

    def _inversion(self) -> Sequence[str]:
        for path, methods in INVERSIONS.items():
            if self.tokens.peek(2) == "CTF_" + path.upper().replace("/", "_").replace(".", "_"):
                self.library.expect(path)
                return methods
        raise self.tokens.unexpected("the code of an inversion")

    def _array(self, name: str, bits: int) -> int:
        """The little-endian number in an array with room for p."""
        count = -(-self.field.p.bit_length() // bits)
        self.tokens.expect(f"static const uint{bits}_t {name}[{count}] =")
        digits = self.tokens.numbers()
        self._confirm(len(digits) == count and not max(digits) >> bits, name, f"{count} words of {bits} bits")
        self.tokens.expect(";")
        return sum(digit << bits * i for i, digit in enumerate(digits))

    def _confirm(self, holds: bool, name: str, meaning: str) -> None:
        if not holds:
            raise Rejected(self.tokens.previous_place, f"this is not {meaning}", name)

    def _inversion_constants(self) -> None:
        p, word, layout = self.field.p, self.field.word, self.field.tight
        if layout.most < p and list(layout.shifts) == list(range(0, p.bit_length(), word)):
            self.tokens.expect(f"#define FIELD_CANONICAL_LIMBS w{word}")
        else:
            self._confirm(layout.montgomery == 0, self.field.prefix, "a layout that the inversion can take")
        self._confirm(self._array("field_modulus", word) == p, "field_modulus", "p")
        scale = self._array("field_scale", word)
        right = scale == pow(4, layout.montgomery, p) and layout.montgomery % 2 == 0
        self._confirm(right, "field_scale", "the square of the Montgomery factor")

    def _root_constants(self) -> None:
        p, prefix = self.field.p, self.field.prefix
        s = (p - 1 & 1 - p).bit_length() - 1
        self.tokens.expect(f"#define FIELD_TWO_ADICITY {s}")
        root = self._array("field_root_of_unity", 8)
        self._confirm(pow(root, 1 << s - 1, p) == p - 1, "field_root_of_unity", f"of order 2^{s}")
        for name, exponent in ((f"{prefix}_root_chain", p >> s + 1), (f"{prefix}_inverse_chain", p - 2)):
            self._confirm(self._chain(name) == exponent, name, f"a chain for the power {exponent:#x}")

    def _chain(self, name: str) -> int:
        """The power that an addition chain of fields/chain.h computes."""
        tokens = self.tokens
        tokens.expect(f"static const ctf_chain_link {name}_links[] = {{")
        powers, count, target = {0: 1}, 0, 0
        while tokens.skip("{"):
            target, source, factor, squarings = self._link()
            right = source in powers and target < CHAIN_REGISTERS and squarings < MOST_EXPONENT_BITS
            if factor is None:
                right &= squarings > 0 or source == target
            else:
                right &= factor in powers and (factor != target or squarings == 0)
            self._confirm(right and not powers[source] >> MOST_EXPONENT_BITS, name, "a link of a chain")
            powers[target] = (powers[source] << squarings) + (0 if factor is None else powers[factor])
            count += 1
        tokens.expect(f"}}; static const ctf_chain {name} = {{{name}_links, {count}, {max(powers) + 1}}};")
        return powers[target]

    def _link(self) -> tuple[int, int, int | None, int]:
        def number(then: str) -> int:
            value = self.tokens.number()
            self.tokens.expect(then)
            return value

        target, source = number(","), number(",")
        factor = None if self.tokens.accept("CTF_CHAIN_NO_FACTOR,") else number(",")
        return target, source, factor, number("},")
