"""tests/support/suite.py on small suites of planted skips."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SUITE = Path(__file__).resolve().parents[2] / "support/suite.py"
NO_TOOL = "echo 'skipped: it needs valgrind'"
NO_FEATURE = "echo 'skipped: it needs the CPU feature AVX2'"


class Skips(unittest.TestCase):
    def folder(self, *scripts):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        Path(folder.name, "CTestTestfile.cmake").write_text(
            "".join(
                f"add_test(t{i} sh -c [==[{script}]==])\n"
                f"set_tests_properties(t{i} PROPERTIES SKIP_RETURN_CODE 77)\n"
                for i, script in enumerate(scripts)
            )
        )
        return folder.name

    def run_suite(self, *scripts, ci=""):
        command = [sys.executable, SUITE, "--test-dir", self.folder(*scripts)]
        result = subprocess.run(command, env={**os.environ, "CI": ci}, capture_output=True, text=True)
        return result.returncode, result.stdout

    def test_a_skip_is_listed_with_its_reason(self):
        status, output = self.run_suite("true", f"{NO_TOOL}; exit 77")
        self.assertEqual(status, 0)
        self.assertTrue(output.endswith("skipped: t1: it needs valgrind\n"), output)

    def test_in_ci_only_a_cpu_feature_may_skip(self):
        self.assertEqual(self.run_suite("true", f"{NO_FEATURE}; exit 77", NO_FEATURE, ci="true")[0], 0)
        late = f"seq 100000; {NO_TOOL}"
        for script in (f"{NO_TOOL}; exit 77", NO_TOOL, late, "exit 77", "echo 'OK (skipped=1)'"):
            self.assertEqual(self.run_suite("true", script, ci="true")[0], 1, script)

    def test_a_nested_suite_that_only_skips_does_not_pass(self):
        inner = self.folder(f"{NO_FEATURE}; exit 77")
        status, output = self.run_suite(f"'{sys.executable}' '{SUITE}' --test-dir '{inner}'", ci="true")
        self.assertEqual(status, 77)
        self.assertIn("skipped: t0: t0: it needs the CPU feature AVX2", output)

    def test_a_failure_or_an_empty_suite_fails(self):
        self.assertNotIn(self.run_suite("true", "false")[0], (0, 77))
        self.assertNotIn(self.run_suite()[0], (0, 77))


if __name__ == "__main__":
    unittest.main()
