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
PATHS = {"64": "core/fields/{}/fe64.h", "32": "core/fields/{}/fe32.h", "adx": "asm/x86_64/fields/{}.h"}


def prove(modules):
    """The theorems that Coq accepts, given the text of each module."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in modules.items():
            Path(folder, f"{name}.v").write_text(export.PREAMBLE + text)
        return check(os.environ["COQC"], THEORY + [Path(folder, f"{name}.v") for name in modules])


class Products(unittest.TestCase):
    def test_shipped(self):
        modules = {}
        for name in PRIMES:
            if unit := shipped_units(name).get(PATHS[os.environ["TARGET"]].format(name)):
                modules[name] = export.theorem(unit, "loose_mul") + export.theorem(unit, "loose_sqr")
        theorems = prove(modules)
        print(*(f"proved {theorem}" for theorem in theorems), sep="\n")
        self.assertEqual(theorems[:2], ["Soundness.method_sound", "Product.check_sound"])
        self.assertEqual(len(theorems), 2 + 2 * len(modules))
        self.assertGreater(len(modules), 1)


class PlantedFaults(unittest.TestCase):
    """Each fault keeps the shape of the program, so the right program's script is the best one for it."""

    def refuse(self, name, old, new):
        path, files = PATHS["64"].format(name), shipped_files(name)
        head, mark, tail = files[path].partition("_loose_mul(")
        self.assertIn(old, tail[: tail.index("\n}\n")])
        faulty = built_in_units(name, PRIMES[name], {**files, path: head + mark + tail.replace(old, new, 1)})
        with self.assertRaisesRegex(Refused, r'(?s)Faulty.v does not compile.*"true = true"'):
            prove({"Faulty": export.theorem(faulty[path], "loose_mul", witness=shipped_units(name)[path])})

    def test_a_wrong_fold(self):
        self.refuse("p25519", "* 19u", "* 18u")

    def test_a_wrong_final_subtraction(self):
        self.refuse("k256", "0xfffffffefffffc2fu, &", "0xfffffffefffffc2eu, &")


if __name__ == "__main__":
    unittest.main()
