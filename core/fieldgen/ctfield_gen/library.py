"""Finds the project's files that generated code embeds."""

from __future__ import annotations

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# An installation has copies in `embedded`. In a checkout, the package lies in core/fieldgen.
INSTALLED = PACKAGE / "embedded"
FOLDERS = [INSTALLED] if INSTALLED.is_dir() else [PACKAGE.parents[1], PACKAGE.parents[2] / "asm"]


def read(path: str) -> str:
    """A file of core/ or asm/, by the path that an #include gives."""
    folder = next((folder for folder in FOLDERS if (folder / path).exists()), FOLDERS[0])
    return (folder / path).read_text(encoding="utf-8")
