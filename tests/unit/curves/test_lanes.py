"""Proves the four-lane fields with the checker of ctfield-gen, which reads scalar C.

No operation of theirs moves data between lanes. So the preprocessor turns the shipped header into the program
of one lane, by the definitions below; those are trusted to match asm/x86_64/fields/lanes.h.
"""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "core/fieldgen"))

from ctfield_gen.check import Rejected, declarations, spec, unit  # noqa: E402
from ctfield_gen.check.body import Function  # noqa: E402
from ctfield_gen.check.tokens import Tokens  # noqa: E402

PRIMES = {"p25519": 2**255 - 19, "p448": 2**448 - 2**224 - 1}

ONE_LANE = """
#define CTF_INLINE
#define ctf_u64x4 uint64_t
#define w32 w64
#define ctf_splat(x) (uint64_t)(x)
#define ctf_first_lane(x) (uint32_t)(x)
#define ctf_pin(x) (x)
#define ctf_mul32x4(a, b) ((uint64_t)(uint32_t)(a) * (uint32_t)(b))
#define ctf_alternate(a, b) (%s)
"""


def specifications(sign):
    wanted = {name: spec.SPECS[name] for name in ("zero", "one", "loose_mul", "loose_sqr")}
    wanted["loose_mul_add"] = spec.Spec(
        [spec.T_OUT, spec.L, spec.L, spec.T, spec.WORD], lambda _, r, a, b, c, k: r - a * b - c * k
    )
    wanted["add_sub_lazy"] = spec.SPECS["add_lazy" if sign == "+" else "sub_lazy"]
    return {**wanted, "reduce": spec.SPECS["reduce"], "encode": spec.SPECS["encode"]}


def read_lane(name, text, sign):
    """The header as an even lane runs it, where `sign` is "+", or as an odd one does."""
    source = re.sub(r"(?m)^#include .*", "", text).replace("ctf_u64x4 k)", "uint32_t k)")
    scalar = subprocess.run(
        [os.environ.get("CC", "cc"), "-E", "-P", "-C", "-ffreestanding", "-xc", "-"],
        input=ONE_LANE % ("a" if sign == "+" else "b") + source,
        capture_output=True,
        check=True,
        text=True,
    ).stdout
    prefix, tokens, functions = f"ctf_{name}_x4", Tokens.of(name, scalar), {}
    field = declarations.make_field(PRIMES[name], prefix, 64, declarations.read_types(tokens, prefix), False)
    tokens.expect(unit.BEGIN)
    for suffix, wanted in specifications(sign).items():
        tokens.expect(f"void {prefix}_{suffix}")
        parameters = declarations.read_parameters(tokens, prefix, wanted)
        functions[suffix] = Function(suffix, wanted, parameters, tokens.copy())
        tokens.pass_block()
    tokens.expect(unit.FINISH)
    tokens.finish()
    return unit.Unit(field, functions, [])


def shipped(name):
    return (ROOT / f"asm/x86_64/fields/generated/{name}_x4.h").read_text()


class Lanes(unittest.TestCase):
    def test_every_function_is_right_in_every_lane(self):
        for name in PRIMES:
            for sign in "+-":
                with self.subTest(name=name, sign=sign):
                    self.assertEqual(len(read_lane(name, shipped(name), sign).prove_all().proved), 8)

    def test_planted_faults_are_rejected(self):
        faults = {
            "a wrong fold": ("ctf_splat(19u)", "ctf_splat(18u)"),
            "a lost bit of a limb": ("& 0x3ffffffu", "& 0x3fffffeu"),
            "a factor that is cut to 32 bits": ("a0 = a->w32[0];", "a0 = a->w32[0] << 8;"),
        }
        for fault, (right, wrong) in faults.items():
            with self.subTest(fault), self.assertRaisesRegex(Rejected, "loose_mul"):
                text = shipped("p25519").replace(right, wrong, 1)
                read_lane("p25519", text, "-").prove("loose_mul")


if __name__ == "__main__":
    unittest.main()
