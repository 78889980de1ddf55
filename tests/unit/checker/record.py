"""Records this version of the generator, so that every later one can check its output.

Run it after a change to any code that generated fields embed. It adds the fingerprint of each frame to
check/releases/VERSION.txt, and writes samples/VERSION.tar.xz if there is none. It removes nothing; while
VERSION is not released, delete those two files first.
"""

import io
import itertools
import shlex
import tarfile
from pathlib import Path

import support  # noqa: F401
from ctfield_gen import __version__, check, cli, expression, standalone
from ctfield_gen.check.frames import RELEASES

SAMPLES = Path(__file__).with_name("samples")
TARGETS = ["--word 64", "--word 32", "--target x86_64-adx"]
LANGUAGES = [f"--lang {language} --word {word}" for language in ("rust", "go") for word in (64, 32)]
# Only these options may change a frame. test_releases.py tries others, and other primes.
VARIANTS = [
    *LANGUAGES,
    *(
        f"{target} --inversion {inversion} {form}"
        for target, inversion, form in itertools.product(
            TARGETS, standalone.INVERSIONS, ["", "--header-only"]
        )
    ),
]
SAMPLE_COMMANDS = [
    "p25519 2^255-19 --power root=(p-5)/8",
    "bn254 2^64-2^32+1 --target x86_64-adx --inversion jump",
    "f 2^130-5 --target x86_64-adx --header-only --power cube=3",
    "limb 3329 --word 32 --repr barrett --inversion bingcd",
    "f 2^130-5 --lang rust --power cube=3",
    "f 2^61-1 --lang rust --word 32 --repr barrett",
    "f 2^127-1 --lang go --repr barrett --power cube=3",
    "f 2^89-1 --lang go --word 32",
]


def generate(command):
    """The name, the prime and the files."""
    args = cli.parser().parse_args([*shlex.split(command), "--out=."])
    p = expression.parse(args.prime, "PRIME")
    return args.name, p, cli.generate(args, p)[1]


def fingerprint(command):
    return check.read_field(*generate(command)).frame.fingerprint


def add_fingerprints(version, found):
    path = RELEASES / f"{version}.txt"
    heading = f"# The frames that version {version} prints, as tests/unit/checker/record.py found them."
    lines = path.read_text().splitlines()[1:] if path.exists() else []
    path.write_text("".join(f"{line}\n" for line in [heading, *sorted({*lines, *found})]))


def write_samples(version, samples):
    """Each sample is a folder, with its files and the arguments that made them."""
    with tarfile.open(SAMPLES / f"{version}.tar.xz", "x:xz") as archive:
        for i, (command, files) in enumerate(samples.items()):
            for name, text in {"command": command, **files}.items():
                entry = tarfile.TarInfo(f"{i}/{name}")
                entry.size = len(text.encode())
                archive.addfile(entry, io.BytesIO(text.encode()))


if __name__ == "__main__":
    add_fingerprints(__version__, (fingerprint(f"f 3329 {options}") for options in VARIANTS))
    if not (SAMPLES / f"{__version__}.tar.xz").exists():
        write_samples(__version__, {command: generate(command)[2] for command in SAMPLE_COMMANDS})
