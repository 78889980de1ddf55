"""suite.py CTEST_OPTION...: runs ctest, and ends by listing what was skipped and why.

A test reports what it leaves out, whole or in part, by a line "skipped: WHAT needs NEED". Where the variable
CI is set, the only NEED that passes is a CPU feature. If every test was skipped the status is 77, so that a
suite which runs as one test of another is skipped there too, with its reasons.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

SKIPPED = 77
MOST_OUTPUT = 64 << 20  # ctest cuts a passing test's output to 1 KiB unless it is told otherwise
# Ours, and that of a verbose unittest.
REASON = re.compile(r"^skipped: (.+)$|\.\.\. skipped '(.+)'$", re.MULTILINE)


def was_skipped(case: ElementTree.Element) -> bool:
    return case.get("status") in ("notrun", "disabled")


def reasons(case: ElementTree.Element) -> list[str]:
    output = case.findtext("system-out") or ""
    found = list(dict.fromkeys(ours or theirs for ours, theirs in REASON.findall(output)))
    if not found and (was_skipped(case) or re.search(r"^OK \(skipped=", output, re.MULTILINE)):
        return ["no reason was given"]
    return found


def main(options: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.xml")
        command = ["ctest", "--output-on-failure", "--no-tests=error", "--output-junit", str(report)]
        command += ["--test-output-size-passed", str(MOST_OUTPUT), *options]
        status = subprocess.run(command, check=False).returncode
        cases = list(ElementTree.parse(report).iter("testcase")) if report.exists() else []
    skips = [f"{case.get('name')}: {reason}" for case in cases for reason in reasons(case)]
    print("\n" + ("\n".join(f"skipped: {skip}" for skip in skips) or "Nothing was skipped."))
    if status == 0 and os.environ.get("CI") and any("needs the CPU feature" not in skip for skip in skips):
        print("In CI, only a missing CPU feature may cause a skip.")
        return 1
    return SKIPPED if status == 0 and all(map(was_skipped, cases)) else status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
