"""The committed fields are what the generator writes today."""

import tempfile
import unittest
from pathlib import Path

from oracle import ROOT  # isort: skip
from ctfield_gen import builtin  # isort: skip


class Drift(unittest.TestCase):
    def test_committed_files_are_current(self):
        advice = "run `python3 -m ctfield_gen.builtin` in core/fieldgen"
        wanted = builtin.files()
        self.assertEqual(builtin.stale(ROOT, wanted) + builtin.orphans(ROOT, wanted), [], advice)

    def test_an_edited_or_missing_file_is_noticed(self):
        with tempfile.TemporaryDirectory() as folder:
            for name in "kept", "edited":
                Path(folder, name).write_text("19")
            wanted = {"kept": "19", "edited": "18", "missing": "19"}
            self.assertEqual(builtin.stale(Path(folder), wanted), ["edited", "missing"])

    def test_a_file_that_nothing_makes_is_noticed(self):
        with tempfile.TemporaryDirectory() as folder:
            path = f"{builtin.PORTABLE}/old.h"
            Path(folder, path).parent.mkdir(parents=True)
            Path(folder, path).touch()
            self.assertEqual(builtin.orphans(Path(folder), {}), [path])
            self.assertEqual(builtin.orphans(Path(folder), {path: ""}), [])


if __name__ == "__main__":
    unittest.main()
