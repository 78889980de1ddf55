"""Runs benchmarks several times, and prints the median of each figure.

With --publish, it also writes those medians into docs/performance.md, docs/chart.svg and the README. There,
the comment <!--NAME:T:R:C--> stands before the figure in row R and column C of table T of bench_NAME, all
counted from 1. With * for R and a list of columns for C, it stands before a table whose rows are those
columns.
"""

from __future__ import annotations

import argparse
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

from chart import chart

ROOT = Path(__file__).resolve().parents[2]
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?)")
Table = list[list[str]]


def median_of(forms: tuple[str, ...]) -> str:
    """Of an even count, the lower of the middle two, so that the figure is one that was measured."""
    return statistics.median_low((float(form), form) for form in forms)[1]


def merge(outputs: list[str]) -> str:
    """The text that all the runs printed, with the median in the place of each number."""
    pieces = [NUMBER.split(output) for output in outputs]
    if any(run[::2] != pieces[0][::2] for run in pieces):
        raise ValueError("the runs differ in more than their numbers")
    return "".join(median_of(forms) if i % 2 else forms[0] for i, forms in enumerate(zip(*pieces)))


def tables(text: str) -> list[Table]:
    """The rows of each Markdown table, without its two lines of heading."""
    found = re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE)
    return [[[cell.strip() for cell in row.split("|")[1:-1]] for row in t.splitlines()[2:]] for t in found]


def fill(page: str, results: dict[str, str]) -> str:
    """The page with the figures of these benchmarks. Those of others stay as they are."""

    def whole_table(match: re.Match[str]) -> str:
        if match["name"] not in results:
            return match[0]
        rows = tables(results[match["name"]])[int(match["table"]) - 1]
        columns = [int(column) - 1 for column in match["columns"].split(",")]
        return match["kept"] + "".join(f"| {' | '.join(row[c] for c in columns)} |\n" for row in rows)

    def one_figure(match: re.Match[str]) -> str:
        if match["name"] not in results:
            return match[0]
        rows = tables(results[match["name"]])[int(match["table"]) - 1]
        return match["kept"] + rows[int(match["row"]) - 1][int(match["column"]) - 1]

    start = r"(?P<kept><!--(?P<name>[\w.]+):(?P<table>\d+):"
    page = re.sub(start + r"\*:(?P<columns>[\d,]+)-->\n\n.*\n.*\n)(?:\|.*\n)*", whole_table, page)
    return re.sub(start + r"(?P<row>\d+):(?P<column>\d+)-->)[-+]?[\d.]*\d[×%]?", one_figure, page)


def publish(results: dict[str, str]) -> None:
    for path in ROOT / "README.md", ROOT / "docs/performance.md":
        path.write_text(fill(path.read_text(encoding="utf-8"), results), encoding="utf-8")
    if "gls254" in results:
        title, cpu = re.findall(r"^## (.*)\n\n(.*)", results["gls254"], re.MULTILINE)[0]
        rows = [(row[0], float(row[1]), float(row[2]), row[3]) for row in tables(results["gls254"])[0]]
        (ROOT / "docs/chart.svg").write_text(chart(title, cpu, rows), encoding="utf-8")


def forget_pages(files: list[Path]) -> None:
    """Drops the files from the page cache. Which physical pages hold a program can change its speed for as
    long as they do, so each run gets others."""
    for path in files:
        with path.open("rb") as file:
            os.fsync(file.fileno())
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("folder", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("name", nargs="?", default="", help="run those whose name contains this")
    parser.add_argument("--runs", type=int, choices=range(1, 100), default=5, metavar="N", help="default 5")
    parser.add_argument("--publish", action="store_true", help="write the figures into the manual")
    options = parser.parse_intermixed_args()
    programs = [path for path in sorted(options.folder.glob("bench_*")) if options.name in path.name]
    if not programs:
        parser.error(f"no benchmark's name contains '{options.name}'")
    outputs: dict[Path, list[str]] = {program: [] for program in programs}
    # Each benchmark's runs are spread over the whole time, so that no busy spell takes them all.
    for run in range(options.runs):
        print(f"run {run + 1} of {options.runs}", file=sys.stderr)
        forget_pages([*programs, *options.folder.parent.rglob("*.so")])
        for program in programs:
            outputs[program].append(
                subprocess.run([program], check=True, stdout=subprocess.PIPE, text=True).stdout
            )
    results = {program.name.removeprefix("bench_"): merge(runs) for program, runs in outputs.items()}
    print(*(f"# bench_{name}\n{text}" for name, text in results.items()), sep="\n")
    if options.publish:
        publish(results)


if __name__ == "__main__":
    main()
