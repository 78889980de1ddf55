"""Right code is proved: all that is shipped, and standalone output of every kind."""

import unittest

from support import ADX, LONG, PRIMES, check_edited, generate

from ctfield_gen.check import prove_printed  # isort: skip
from ctfield_gen.check.spec import SPECS  # isort: skip
from ctfield_gen.errors import Refused  # isort: skip

TARGETS = [(64, "portable"), (32, "portable"), (64, ADX)]
# Each sits on an edge: of a word, of Barrett's estimate, or of a carry that is only just zero.
EDGES = [
    2**63 + 29,
    2**64 - 59,
    0x9FF63C0179E58215,
    2**158 - 0x4312B9,
    0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFDFFFFFFEF,
    0xEA107B75677F6CBDCC22AF58BE6521CC3E2434E650000001,
    0x926F949F8A0AE7855266100000000000000000000000000000000001,
]


class Accepts(unittest.TestCase):
    def prove_every_form(self, p, targets=TARGETS):
        for word, target in targets:
            for form in "solinas", "montgomery", "barrett":
                try:
                    _, files = generate(p, word, form, target)
                except Refused:
                    self.assertEqual(form, "solinas")
                    continue
                with self.subTest(p=hex(p), word=word, form=form, target=target):
                    self.assertEqual(len(prove_printed("f", p, files).proved), len(SPECS))

    def test_primes_on_edges(self):
        for p in EDGES:
            self.prove_every_form(p)

    def test_rows_in_pieces(self):
        self.prove_every_form(2**640 - 305, [(64, ADX)])

    def test_built_in_primes_in_every_form(self):
        for p in [*PRIMES.values(), 2**1024 - 105] if LONG else [PRIMES["p25519"]]:
            self.prove_every_form(p)

    def test_looping_functions_are_listed(self):
        report = prove_printed("f", 2**61 - 1, generate(2**61 - 1)[1])
        self.assertLessEqual({"ctf_f_inv", "ctf_f_sqrt", "ctf_f_pow", "ctf_f_pow_cube"}, set(report.looping))
        self.assertFalse(set(report.looping) & set(report.proved))
        self.assertIn("looping, not proved here: ctf_f_inv\n", str(report))

    def test_harmless_edits(self):
        """It is a proof, not a comparison with the generator."""
        options = 2**127 - 1, 64, "solinas"
        files = generate(*options)[1]
        for old, new in [
            ("\n", "\r\n"),
            ("    ", "\t"),
            (";\n    const", "; // déjà vu\n    const"),
            ("a0 + b0", "b0 + (a0 - 5) + 5"),
        ]:
            with self.subTest(new):
                self.assertIn(old, files["f.c"])
                check_edited(options, {name: text.replace(old, new) for name, text in files.items()})


if __name__ == "__main__":
    unittest.main()
