"""Rust and Go fields, compiled: they agree with Python's integers, pass the linters, and leak no timing.

The first argument is the language.
"""

import os
import sys
import unittest

from languages_driver import (
    GO,
    LONG,
    P256,
    P25519,
    RUSTC,
    STARK,
    InFolder,
    build,
    exercise,
    generate,
    lay_out,
    run,
)

from ctfield_gen.check import check_field  # isort: skip

STATICCHECK = os.environ.get("STATICCHECK", "staticcheck")
CLIPPY = os.environ.get("CLIPPY", "clippy-driver")
RUSTFMT, GOFMT = os.environ.get("RUSTFMT", "rustfmt"), os.environ.get("GOFMT", "gofmt")
# A step of the stack pointer that is longer than any frame is Go's switch to another stack. The longest frame
# is the wipe of the longest field, and only the long tests have one of 1,024 bits.
VALGRIND = [
    os.environ.get("VALGRIND", "valgrind"),
    "-q",
    "--error-limit=no",
    f"--max-stackframe={65536 if LONG else 16384}",
    f"--log-file={os.devnull}",
]
# Go's collector and its preemption would look at secrets too, from other threads.
VALGRIND_ENVIRONMENT = {**os.environ, "GOGC": "off", "GODEBUG": "asyncpreemptoff=1", "GOMAXPROCS": "1"}
# From Go 1.25, this has the runtime tell valgrind when it reuses a dead stack for the heap.
GO_FOR_VALGRIND = "-tags=valgrind"
FIELDS = [
    P25519,
    P256,
    f"{STARK} --word 32",
    "2^130-5 --word 32",
    "2^127-1 --repr barrett",
    "2^61-1 --repr barrett --word 32",
    "2^120-119",  # fills the inversion's limbs
    "2^64-2^32+1",
    "65537",  # p - 1 is a power of two
    "3329 --word 32",
    "3",
]
if LONG:
    FIELDS += ["2^521-1", "2^448-2^224-1", "2^384-2^128-2^96+2^32-1 --repr montgomery", "2^1024-105", STARK]
TIMED = FIELDS if LONG else [P25519, STARK, "2^127-1 --repr barrett --word 32"]
# The settings under which the compiled code is checked for timing.
RUST_SETTINGS = [
    ["-Copt-level=3"],
    ["-Copt-level=s", "-Ctarget-cpu=x86-64-v3", "-Coverflow-checks=on"],
    ["-Copt-level=0"],
    *(
        [[f"-Copt-level={level}"] for level in "12z"] + [["-Copt-level=3", "-Ctarget-cpu=x86-64-v3"]]
        if LONG
        else []
    ),
]
GO_SETTINGS = [{"GOAMD64": "v1"}, *([{"GOAMD64": "v3"}] if LONG else [])]


class Arithmetic(InFolder):
    def test_every_call_agrees_with_python(self):
        lay_out(LANGUAGE, FIELDS, self.folder)
        exercise(LANGUAGE, FIELDS, [build(LANGUAGE, self.folder)], 200 if LONG else 25)

    def test_a_fault_in_the_inversion_would_be_noticed(self):
        lay_out(LANGUAGE, ["2^61-1"], self.folder, lambda text: text.replace("45907", "907"))
        with self.assertRaisesRegex(AssertionError, "inv"):
            exercise(LANGUAGE, ["2^61-1"], [build(LANGUAGE, self.folder)], 25)


class Lint(InFolder):
    def test_linters_and_formatters_have_nothing_to_say(self):
        lay_out(LANGUAGE, FIELDS, self.folder)
        files = sorted(self.folder.glob("f*/field.*"))
        self.assertEqual(len(files), len(FIELDS))
        if LANGUAGE == "go":
            run(GO, "vet", "./...", cwd=self.folder)
            run(STATICCHECK, "./...", cwd=self.folder)
            run(GO, "vet", "./f0", cwd=self.folder, env={**os.environ, "GOARCH": "arm"})
            self.assertEqual(run(GOFMT, "-d", *files), "")
            return
        run(RUSTFMT, "--check", *files)
        (self.folder / "clippy.toml").write_text('msrv = "1.66"')
        p, printed = generate(LANGUAGE, FIELDS[0])
        narrow = run(RUSTFMT, "--config=max_width=40,hard_tabs=true", input=printed["field.rs"])
        check_field("field", p, {"field.rs": narrow}, lambda: printed)
        run(
            RUSTC,
            "--edition=2015",
            "--crate-type=lib",
            "--emit=metadata",
            "-Dwarnings",
            files[0],
            cwd=self.folder,
        )
        for edition, chosen, visibility in (
            ("2021", files, "pub"),
            ("2018", files[-1:], ""),
            ("2024", files[-1:], ""),
        ):
            modules = "".join(f'#[path = "{x}"] {visibility} mod {x.parent.name};\n' for x in chosen)
            (self.folder / "lib.rs").write_text(f"#![no_std]\n#![forbid(unsafe_code)]\n{modules}")
            flags = f"--edition={edition}", "--crate-type=lib", "--emit=metadata", "-Dwarnings"
            run(CLIPPY, *flags, "lib.rs", cwd=self.folder)


class Timing(InFolder):
    def test_only_inv_var_depends_on_its_input(self):
        """That valgrind complains of inv_var shows that it follows the secrets."""
        lay_out(LANGUAGE, TIMED, self.folder)
        print(run(RUSTC, "--version") if LANGUAGE == "rust" else run(GO, "version"), end="")
        for settings in RUST_SETTINGS if LANGUAGE == "rust" else GO_SETTINGS:
            with self.subTest(settings):
                if LANGUAGE == "rust":
                    program = build(LANGUAGE, self.folder, *settings)
                else:
                    program = build(LANGUAGE, self.folder, GO_FOR_VALGRIND, **settings)
                complaints = exercise(LANGUAGE, TIMED, [*VALGRIND, program], 2, env=VALGRIND_ENVIRONMENT)
                self.assertEqual(complaints, dict.fromkeys(TIMED, {"inv_var"}))


if __name__ == "__main__":
    LANGUAGE = sys.argv.pop(1)
    unittest.main()
