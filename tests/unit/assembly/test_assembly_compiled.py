"""Rust and Go with assembly, compiled: they agree with Python, pass the linters and leak nothing.

The first two arguments are the language and the target.
"""

import os
import random
import re
import shutil
import sys
import unittest
from pathlib import Path
from unittest import mock

from assembly_driver import (
    ADX,
    ARM,
    BN254,
    GOARCH,
    P384,
    RUST_FLAGS,
    TARGETS,
    assembly_file,
    build,
    skip_without_processor,
    span,
)
from languages_driver import GO, LONG, P256, P25519, STARK, InFolder, exercise, generate, lay_out, run
from languages_driver import build as build_for_host
from test_compiled import CLIPPY, GO_FOR_VALGRIND, GOFMT, RUSTFMT, STATICCHECK, VALGRIND, VALGRIND_ENVIRONMENT

from ctfield_gen.check import check_field  # isort: skip

FIELDS = [
    BN254,  # an element may exceed p
    P25519,
    f"{P384} --repr montgomery",  # fills its words, and spills registers
    "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001",  # has one bit to spare
    "2^521-1",  # passes through memory in Rust, and may exceed 2p
    "2^120-119 --repr barrett",  # fills the inversion's limbs
    "2^64-2^32+1 --repr solinas",
    "3 --repr montgomery",  # has only the inversion's short pass
]
if LONG:
    FIELDS += [P256, STARK, "2^448-2^224-1", "2^1024-105", "2^768-825 --repr montgomery", "2^61-1", "65537"]
TIMED = FIELDS if LONG else [BN254, "2^127-1"]


def with_targets(fields):
    return [f"{field} --target {','.join(TARGETS)}" for field in fields]


def planted(field, operation, pattern, replacement):
    """An edit of one routine of one field."""
    original = generate(LANGUAGE, field)[1][assembly_file(LANGUAGE, TARGET)]
    start, end = span(LANGUAGE, TARGET, original, operation)
    routine, count = re.subn(pattern, replacement, original[start:end], count=1)
    assert count == 1
    return lambda text: original[:start] + routine + original[end:] if text == original else text


def set_has_adx(folder, value):
    for package in folder.glob("f*/"):
        (package / "forced.go").write_text(f"package field\n\nfunc init() {{ hasADX = {value} }}\n")


def patterned_limbs(p, count):
    """Inputs whose limbs, in plain or in Montgomery's form, are near a power of two, p, or a simple part of
    p. The GCDs then have long runs of like steps, and numbers whose leading bits agree."""
    rng, bits = random.Random(p), p.bit_length()
    for i in range(count):
        near = rng.choice(
            [0, p, p >> rng.randrange(bits), p // rng.randrange(2, 9), 1 << rng.randrange(bits)]
        )
        limbs = near + rng.choice([-1, 1]) * (rng.randrange(4) << rng.choice([0, rng.randrange(bits)]))
        x = limbs * pow(2, i % 2 * 64 * (-bits // 64), p) % p
        yield x, rng.choice([x, p - 1 - x]), i


def lay_out_residue(folder, field, edit=lambda text: text):
    """The program residue.rs or residue.go, with one field."""
    home, extension = (folder / "field", "go") if LANGUAGE == "go" else (folder, "rs")
    home.mkdir(exist_ok=True)
    for name, text in generate(LANGUAGE, *with_targets([field]))[1].items():
        (home / name).write_text(edit(text))
    shutil.copy(Path(__file__).with_name(f"residue.{extension}"), folder / f"main.{extension}")
    (folder / "go.mod").write_text("module driver\ngo 1.17\n")


class Arithmetic(InFolder):
    def test_every_call_agrees_with_python(self):
        fields = with_targets(FIELDS)
        lay_out(LANGUAGE, fields, self.folder)
        command = build(LANGUAGE, TARGET, self.folder)
        exercise(LANGUAGE, fields, command, 300 if LONG else 25)
        with mock.patch("languages_driver.inputs", patterned_limbs):
            exercise(LANGUAGE, fields, command, 600 if LONG else 25)

    def test_the_assembly_runs_where_it_should_and_nowhere_else(self):
        """A fault in it must show, except where the portable code is to take over."""
        fields = with_targets([BN254])
        carry = r"(?i)adc" if TARGET == ARM else r"(?i)adc(?=q? )"
        edit = planted(fields[0], "loose_mul", carry, lambda match: "add" if match[0].islower() else "ADD")
        lay_out(LANGUAGE, fields, self.folder, edit)
        flags = ["-Copt-level=3"] if LANGUAGE == "rust" else []
        with self.assertRaisesRegex(AssertionError, "are wrong"):
            exercise(LANGUAGE, fields, build(LANGUAGE, TARGET, self.folder, *flags), 25)
        if LANGUAGE == "rust" and TARGET == ADX:
            exercise(LANGUAGE, fields, [build_for_host(LANGUAGE, self.folder)], 25)
        if LANGUAGE == "go":
            exercise(LANGUAGE, fields, build(LANGUAGE, TARGET, self.folder, "-tags=purego"), 25)
        if LANGUAGE == "go" and TARGET == ADX:
            if LONG:
                exercise(LANGUAGE, fields, [build_for_host(LANGUAGE, self.folder, GOARCH="386")], 25)
            program = build(LANGUAGE, TARGET, self.folder)
            for processor in ("Nehalem", "Haswell"):  # without AVX, and without ADX
                exercise(LANGUAGE, fields, [os.environ["QEMU_X86_64"], "-cpu", processor, *program], 25)


class Lint(InFolder):
    def test_the_program_that_looks_for_residue_is_clean(self):
        lay_out_residue(self.folder, "3329")
        if LANGUAGE == "go":
            run(GO, "vet", cwd=self.folder)
            self.assertEqual(run(GOFMT, "-d", "main.go", cwd=self.folder), "")
        else:
            run(RUSTFMT, "--edition=2021", "--check", "main.rs", cwd=self.folder)
            run(CLIPPY, "--edition=2021", "--emit=metadata", "-Dwarnings", "main.rs", cwd=self.folder)

    def test_linters_and_formatters_have_nothing_to_say(self):
        fields = with_targets(FIELDS if LONG else FIELDS[4:6])
        lay_out(LANGUAGE, fields, self.folder)
        if LANGUAGE == "go":
            environment = {**os.environ, "GOARCH": GOARCH[TARGET]}
            for tags in ("", "purego"):
                run(GO, "vet", f"-tags={tags}", "./f0", "./f1", cwd=self.folder, env=environment)
            if TARGET == ADX or LONG:  # it first reads Go's whole library for the processor
                run(STATICCHECK, "./f0", "./f1", cwd=self.folder, env=environment)
            self.assertEqual(run(GOFMT, "-d", *self.folder.glob("f*/field*.go")), "")
            # In a plugin, the assembler takes a register for itself, and refuses code that needs it.
            run(
                GO,
                "build",
                "-gcflags=-dynlink",
                "-asmflags=-dynlink",
                "./f0",
                cwd=self.folder,
                env=environment,
            )
            return
        files = sorted(self.folder.glob("f*/field.rs"))
        run(RUSTFMT, "--check", *files)
        p, printed = generate(LANGUAGE, fields[1])
        narrow = run(RUSTFMT, "--config=max_width=40,hard_tabs=true", input=printed["field.rs"])
        check_field("field", p, {"field.rs": narrow}, lambda: printed)
        modules = "".join(f'#[path = "{x}"] pub mod {x.parent.name};\n' for x in files)
        (self.folder / "lib.rs").write_text(f"#![no_std]\n#![deny(unsafe_code)]\n{modules}")
        for edition in ("2018", "2024"):
            flags = f"--edition={edition}", "--crate-type=lib", "--emit=metadata", "-Dwarnings"
            run(CLIPPY, *flags, *RUST_FLAGS[TARGET], "lib.rs", cwd=self.folder)


class Timing(InFolder):
    def test_no_branch_or_address_depends_on_an_input(self):
        """The last field has a branch planted in its inversion, so valgrind does follow secrets in there."""
        *fields, leaky = with_targets([*TIMED, "2^89-1"])
        if LANGUAGE == "rust":
            edit = planted(leaky, "invert", r'"cmovnz .*', r'\g<0> "jz 9f", "nop", "9:",')
        else:
            edit = planted(leaky, "invert", r"CMOVQNE .*", r"\g<0>\nJEQ leak\nPAUSE\nleak:")
        lay_out(LANGUAGE, [*fields, leaky], self.folder, edit)
        if LANGUAGE == "go":
            set_has_adx(self.folder, "true")  # valgrind runs ADX, but does not say so
        levels = "0123sz" if LONG else "03"
        for flags in (
            [[f"-Copt-level={level}"] for level in levels] if LANGUAGE == "rust" else [[GO_FOR_VALGRIND]]
        ):
            with self.subTest(flags):
                command = [*VALGRIND, *build(LANGUAGE, TARGET, self.folder, *flags)]
                complaints = exercise(LANGUAGE, [*fields, leaky], command, 2, env=VALGRIND_ENVIRONMENT)
                self.assertEqual(complaints.pop(leaky), {"inv", "inv_var", "batch_inv"})
                self.assertEqual(complaints, dict.fromkeys(fields, set()))


class Residue(InFolder):
    def leaking_calls(self, field, edit=lambda text: text):
        lay_out_residue(self.folder, field, edit)
        flags = ["-Copt-level=3"] if LANGUAGE == "rust" else []
        environment = {**os.environ, "GOGC": "off", "GODEBUG": "asyncpreemptoff=1"}
        return set(run(*build(LANGUAGE, TARGET, self.folder, *flags), env=environment).split())

    def test_the_wipes_reach_below_the_routines(self):
        for field in FIELDS[:5] + ["2^1024-105"] if LONG else [FIELDS[2]]:
            self.assertEqual(self.leaking_calls(field), set(), field)

    def test_a_short_wipe_is_caught(self):
        def shorten(text):
            return text.replace("::<OPTIMISED_STACK>", "::<1>").replace("[stackBytes]byte", "[8]byte")

        self.assertLessEqual({"invert", "sqrt", "pow"}, self.leaking_calls("2^127-1", shorten))


if __name__ == "__main__":
    LANGUAGE, TARGET = sys.argv.pop(1), sys.argv.pop(1)
    skip_without_processor(TARGET)
    unittest.main()
