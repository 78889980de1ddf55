"""tests/bench/report.py takes medians, and puts them where the pages ask."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))
from report import fill, merge  # noqa: E402


def output(time, ratio):
    return f"## P-256\n\n| row | µs | gain |\n|---|---|---|\n| sign | {time} | {ratio}× |\n"


class Report(unittest.TestCase):
    def test_each_figure_is_its_own_median(self):
        runs = [output("10.5", "1.10"), output("9.50", "3.00"), output("100", "2.00")]
        self.assertEqual(merge(runs), output("10.5", "2.00"))

    def test_runs_that_differ_in_their_words_are_refused(self):
        with self.assertRaises(ValueError):
            merge([output(1, 1), output(1, 1).replace("sign", "verify")])

    def test_pages_get_tables_and_single_figures(self):
        page = (
            "<!--ec:1:*:1,3-->\n\n| a | b |\n|---|---|\n{}\nIt is <!--ec:1:1:3-->{}, not <!--other:1:1:1-->7."
        )
        filled = fill(page.format("| old | 0 |\n| older | 0 |\n", "0.5×"), {"ec": output(4, "2.5")})
        self.assertEqual(filled, page.format("| sign | 2.5× |\n", "2.5×"))


if __name__ == "__main__":
    unittest.main()
