"""Coq proves the method sound, and then runs it on the shipped products and squares.

TARGET names the headers to take: 64, 32 or adx.
"""

import os
import tempfile
import unittest
from pathlib import Path

from support import PRIMES, built_in_units, shipped_files, shipped_units

import export  # isort: skip
from coq_check import Refused, check  # isort: skip

THEORY = [
    Path(__file__).with_name(f"{name}.v") for name in ("Program", "Algebra", "Method", "Soundness", "Product")
]
PATHS = {
    "64": "core/fields/generated/{}/fe64.h",
    "32": "core/fields/generated/{}/fe32.h",
    "adx": "asm/x86_64/fields/generated/{}.h",
}


def prove(text):
    """The theorems that Coq accepts."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Fields.v").write_text(text)
        return check(os.environ["COQC"], [*THEORY, Path(folder, "Fields.v")])


class Products(unittest.TestCase):
    def test_shipped(self):
        proofs = {}
        for name in PRIMES:
            if unit := shipped_units(name).get(PATHS[os.environ["TARGET"]].format(name)):
                functions = (f"{unit.field.prefix}_loose_{operation}" for operation in ("mul", "sqr"))
                proofs.update({function: unit.proof(function) for function in functions})
        theorems = prove(export.theorem(proofs))
        self.assertEqual(theorems, ["Soundness.method_sound", "Product.check_sound", "Fields.products"])
        print(*(f"proved {function}" for function in proofs), sep="\n")


class PlantedFaults(unittest.TestCase):
    """Each fault keeps the shape of the program, so the right program's script is the best one for it."""

    def refuse(self, name, old, new):
        path, files = PATHS["64"].format(name), shipped_files(name)
        head, mark, tail = files[path].partition("_loose_mul(")
        self.assertIn(old, tail[: tail.index("\n}\n")])
        faulty = built_in_units(name, PRIMES[name], {**files, path: head + mark + tail.replace(old, new, 1)})
        function = f"ctf_{name}_fe_loose_mul"
        guide = shipped_units(name)[path].proof(function)
        with self.assertRaisesRegex(Refused, r'(?s)Fields.v does not compile.*"true = true"'):
            prove(export.theorem({function: faulty[path].proof(function)}, [guide]))

    def test_a_wrong_fold(self):
        self.refuse("p25519", "* 19u", "* 18u")

    def test_a_wrong_final_subtraction(self):
        self.refuse("k256", "0xfffffffefffffc2fu, &", "0xfffffffefffffc2eu, &")


if __name__ == "__main__":
    unittest.main()
