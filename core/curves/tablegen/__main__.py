"""PYTHONPATH=core/fieldgen:core/curves python3 -m tablegen [--check]"""

from __future__ import annotations

import argparse
import sys

from . import sources
from .parameters import FOLDER, Refused


def main() -> None:
    parser = argparse.ArgumentParser(prog="tablegen", description="Writes core/curves/generated.")
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if anything would change"
    )
    check = parser.parse_args().check
    root = FOLDER / "generated"
    try:
        wanted = {root / name: text for name, text in sources.files().items()}
    except Refused as error:
        sys.exit(f"tablegen: {error}")
    found = {path: path.read_text() for path in root.rglob("*") if path.is_file()}
    stale = sorted(path for path in {*wanted, *found} if wanted.get(path) != found.get(path))
    if check and stale:
        sys.exit("tablegen: out of date: " + " ".join(str(path.relative_to(root)) for path in stale))
    for path in stale:
        if path in wanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(wanted[path])
        else:
            path.unlink()


if __name__ == "__main__":
    main()
