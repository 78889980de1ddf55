"""The command line of ctfield-gen."""

from __future__ import annotations

import argparse
import io
import re
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from . import expression, primes, representation, sections, standalone
from .check import Rejected, Report, check_field, locate
from .errors import Refused
from .field import Field

MAX_NAME = 64
MAX_FILE_BYTES = 16 << 20
KEYWORDS = """
auto break case char const continue default do double else enum extern float for goto if inline int long
register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while
_Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary _Noreturn _Static_assert _Thread_local
""".split()


def _numbers(text: str) -> list[int]:
    if not re.fullmatch(r" *[0-9]{1,4}([ ,]+[0-9]{1,4}){0,511} *", text):
        raise argparse.ArgumentTypeError("expected numbers separated by commas")
    return [int(number) for number in text.replace(",", " ").split()]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ctfield-gen",
        description="Writes constant-time C for a prime field, and proves its straight-line functions right.",
        epilog="example: ctfield-gen p25519 '2^255 - 19' --out gen",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("name", metavar="NAME", help="a C identifier; the functions are ctf_NAME_mul and so on")
    add("prime", metavar="PRIME", help="an odd prime of 61 to 1024 bits: decimal, hex or an expression")
    action = parser.add_mutually_exclusive_group(required=True).add_argument
    action("--out", metavar="DIR", type=Path, help="write DIR/NAME.h and DIR/NAME.c")
    action("--check", metavar="DIR", type=Path, help="read those files back and prove them")
    add("--word", type=int, choices=(32, 64), default=64, help="the word size (default: 64)")
    add("--repr", choices=representation.NAMES, default="auto", help="the representation (default: auto)")
    add("--target", choices=representation.TARGETS, default="portable", help="the code (default: portable)")
    add(
        "--limbs", metavar="N|W,W,...", type=_numbers, help="solinas: the number of limbs, or each one's bits"
    )
    add(
        "--carries",
        metavar="I,I,...",
        type=_numbers,
        help="solinas: the limbs that a product carries, in order",
    )
    add(
        "--inversion",
        choices=standalone.INVERSIONS,
        default="half-delta",
        help="the method (default: half-delta)",
    )
    add("--power", metavar="LABEL=E", action="append", default=[], help="add ctf_NAME_pow_LABEL, giving a^E")
    return parser


def _require_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise Refused(f"NAME is too long: {len(name)} characters, and the limit is {MAX_NAME}")
    if not (name.isascii() and name.isidentifier()):
        raise Refused(f"NAME {name!a} is not a C identifier: use letters, digits and _, and no digit first")
    if name in KEYWORDS:
        raise Refused(f"NAME '{name}' is a keyword, not a C identifier")
    if name in ("stddef", "stdint"):
        raise Refused(f"NAME '{name}' is reserved: its header would hide <{name}.h>")


def _powers(options: Sequence[str]) -> dict[str, int]:
    powers: dict[str, int] = {}
    for label, _, text in (option.partition("=") for option in options):
        if not re.fullmatch(rf"\w{{1,{MAX_NAME}}}", label, re.ASCII) or label in powers or not text:
            raise Refused("--power takes LABEL=E, with a LABEL of letters, digits and _ that is used once")
        powers[label] = expression.parse(text, f"the exponent of {label}")
        if not 0 < powers[label] < 1 << primes.MAX_BITS:
            raise Refused(f"the exponent of {label} must be positive, and of at most {primes.MAX_BITS} bits")
    return powers


def _command(args: argparse.Namespace, p: int, powers: Mapping[str, int]) -> str:
    """The command that makes the same files, rebuilt from parsed values so that it is safe in a comment."""
    words = [f"ctfield-gen {args.name} {p:#x} --out DIR --word {args.word}"]
    for option in ("repr", "target", "limbs", "carries", "inversion"):
        value = getattr(args, option)
        if value != _parser().get_default(option):
            words.append(f"--{option} {','.join(map(str, value)) if isinstance(value, list) else value}")
    return " ".join(words + [f"--power {label}={e:#x}" for label, e in powers.items()])


def _write(directory: Path, files: Mapping[str, str]) -> None:
    """Replaces no file until all of them are on the disk."""
    if directory.exists() and not directory.is_dir():
        raise Refused(f"{directory} is not a directory")
    for name in files:
        if (directory / name).is_dir():
            raise Refused(f"{directory / name} is a directory")
    directory.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".ctfield-gen-", dir=directory) as staging:
        for name, text in files.items():
            Path(staging, name).write_text(text, encoding="utf-8")
        for name in files:
            Path(staging, name).replace(directory / name)


def _read(path: Path) -> str:
    """The text of a C file, however an editor saved it: only comments can hold more than ASCII."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise Refused(f"{path} is too large: the limit is {MAX_FILE_BYTES >> 20} MiB")
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _generate(args: argparse.Namespace, p: int) -> tuple[Field, dict[str, str]]:
    powers = _powers(args.power)
    field = representation.choose(p, args.word, args.repr, args.target, args.limbs, args.carries)
    return field, standalone.files(args.name, field, _command(args, p, powers), args.inversion, powers)


def _regenerate(name: str, p: int, source: str) -> dict[str, str] | None:
    """The files that the command in the first line of `source` makes, if it is one for this field."""
    command = re.match(rf"/\* Generated by `ctfield-gen ({name} {p:#x} [\w ,=-]+)`", source)
    if command:
        with suppress(SystemExit, Refused), redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            return _generate(_parser().parse_args(command[1].split()), p)[1]
    return None


def _check(name: str, p: int, directory: Path) -> Report:
    """The verdict rests on the files alone; the generator only helps to point at an edited line."""
    files = {file: _read(directory / file) for file in (f"{name}.h", f"{name}.c")}
    try:
        return check_field(name, p, files)
    except Rejected as rejection:
        printed = _regenerate(name, p, files[f"{name}.c"])
        raise locate(rejection, files, printed) if printed else rejection from None


def _run(args: argparse.Namespace) -> str:
    _require_name(args.name)
    p = expression.parse(args.prime, "PRIME")
    primes.require_prime(p)
    if args.check:
        return str(_check(args.name, p, args.check))
    field, files = _generate(args, p)
    report = check_field(args.name, p, files)
    _write(args.out, files)
    return (
        f"wrote {' and '.join(str(args.out / name) for name in files)}\n"
        f"{field.bits} bits, {sections.describe(field)}\n"
        f"proved {len(report.proved)} straight-line functions"
    )


def main(argv: Sequence[str] | None = None) -> None:
    args = _parser().parse_args(argv)
    try:
        print(_run(args))
    except Refused as error:
        sys.exit(f"ctfield-gen: {error}")
    except Rejected as error:
        sys.exit(f"ctfield-gen: not proved: {error}")
    except OSError as error:
        path = args.out or error.filename
        sys.exit(f"ctfield-gen: cannot {'write to' if args.out else 'read'} {path}: {error.strerror}")
