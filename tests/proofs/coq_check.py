"""Compiles Coq files in order, and succeeds only if every theorem in them rests on no assumption.

Each `Theorem` and `Corollary` is put to `Print Assumptions`, which sees through lemmas, imports, admitted
goals and disabled kernel checks. The sources are also searched for the commands that assume things, so that
none hides in a lemma that no theorem uses yet.
"""

from __future__ import annotations

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

LIBRARY = "Proofs"
CLOSED = "Closed under the global context"
THEOREM = re.compile(r"\b(?:Theorem|Corollary)\s+([\w']+)")
ASSUMING = re.compile(r"\b(?:Admitted|Admit|admit|give_up|Abort|Axioms?|Parameters?|Conjectures?)\b")


class Refused(Exception):
    """The files do not prove what they state."""


def compile_file(coqc: str, source: Path) -> str:
    """Compiles one file of the library in its folder, and returns what it printed."""
    command = [coqc, "-q", "-noglob", "-Q", ".", LIBRARY, source.name]
    run = subprocess.run(command, cwd=source.parent, capture_output=True, text=True)
    if run.returncode != 0:
        raise Refused(f"{source.name} does not compile:\n{run.stderr}")
    return run.stdout


def audit(coqc: str, folder: Path, modules: Sequence[str], theorems: Sequence[str]) -> None:
    source = folder / "Audit.v"
    lines = [f"From {LIBRARY} Require {' '.join(modules)}."]
    lines += [f"Print Assumptions {theorem}." for theorem in theorems]
    source.write_text("\n".join(lines) + "\n")
    verdicts = re.split(rf"^(?={CLOSED}|Axioms:)", compile_file(coqc, source), flags=re.MULTILINE)[1:]
    if len(verdicts) != len(theorems):
        raise Refused(f"{len(theorems)} theorems, but {len(verdicts)} answers from Print Assumptions")
    for theorem, verdict in zip(theorems, verdicts):
        if verdict.strip() != CLOSED:
            raise Refused(f"{theorem} rests on assumptions:\n{verdict}")


def check(coqc: str, sources: Sequence[Path]) -> list[str]:
    """Returns the theorems that the files prove, or raises Refused. Nothing is written beside the sources."""
    texts = {source.stem: source.read_text() for source in sources}
    theorems = [f"{module}.{name}" for module, text in texts.items() for name in THEOREM.findall(text)]
    if not theorems:
        raise Refused("the files state no theorem")
    with tempfile.TemporaryDirectory() as folder:
        for source in sources:
            compile_file(coqc, Path(shutil.copy(source, folder)))
        audit(coqc, Path(folder), list(texts), theorems)
    for module, text in texts.items():
        if found := ASSUMING.search(text):
            raise Refused(f"{module}.v contains `{found[0]}`")
    return theorems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("coqc", help="the Coq compiler")
    parser.add_argument("sources", nargs="+", type=Path, help=".v files, each after those that it imports")
    args = parser.parse_args()
    try:
        for theorem in check(args.coqc, args.sources):
            print("proved", theorem)
    except Refused as refusal:
        sys.exit(f"refused: {refusal}")


if __name__ == "__main__":
    main()
