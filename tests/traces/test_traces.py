"""On each processor, generated code takes constant time and wipes its stack, or does not compile.

The argument is the language. traces.py describes the method.
"""

import itertools
import os
import sys
import unittest

from traces import CLANG, PROCESSORS, RUSTC, build, leaky_instructions, rust_options, trace

from languages_driver import GO, LONG, InFolder, generate, run, write  # isort: skip

BN254 = "21888242871839275222246405745257275088548364400416034343698204186575808495617"
# Short primes keep the traces short. The first is Montgomery's, and its roots need several rounds.
SHORT = ["0xa54ff53a5f1d36f1b7e151628aed2a6abf715881f401", "2^130-5"]
FIELDS = [BN254, "2^255-19", "2^448-2^224-1", "2^192-237 --repr barrett", *SHORT] if LONG else SHORT
VARIABLE_TIME = {"v"}  # that its trace varies shows that the tracer sees branches


class Case(InFolder):
    def findings(self, compiler, processor, field, *flags, **options):
        return trace(processor, build(compiler, processor, field, flags, self.folder, **options), self.folder)

    def replacing(self, right, wrong):
        self.assertTrue(any(right in text for text in generate(LANGUAGE, SHORT[0])[1].values()), right)
        return lambda text: text.replace(right, wrong)


class C(Case):
    def test_every_call_is_steady(self):
        pairs = [("gcc", "cortex-m4"), ("gcc", "x86_64"), ("clang", "cortex-m4"), ("clang", "riscv32")]
        if LONG:
            pairs += [
                ("gcc", "i686"),
                *(("clang", x) for x in ("riscv64", "arm", "aarch64", "i686", "x86_64")),
            ]
        settings = itertools.product(FIELDS, "0123s") if LONG else [(BN254, "2"), *zip(SHORT, "0s")]
        for (compiler, processor), (field, level) in itertools.product(pairs, settings):
            with self.subTest(compiler=compiler, processor=processor, field=field, level=level):
                found = self.findings(compiler, processor, field, f"-O{level}")
                self.assertEqual((found.timing, found.residue - {"L"}), (VARIABLE_TIME, set()))
                if level != "0":  # where gcc divides the length of an array to align it
                    self.assertEqual(leaky_instructions(processor, self.folder / "field.o"), set())

    def test_the_inversion_in_neon_is_steady(self):
        """It serves for public elements too. Without optimisation or vectors, the portable ones run."""
        settings = [(BN254, "aarch64", "-O2"), (SHORT[0], "aarch64-mul32", "-O0")]
        settings += [(SHORT[0], "aarch64", "-O1 -mgeneral-regs-only")]
        if LONG:
            settings += itertools.product(FIELDS, ("aarch64", "aarch64-mul32"), ("-O1", "-O3", "-Os"))
        for field, target, flags in settings:
            with self.subTest(field=field, target=target, flags=flags):
                found = self.findings("clang", "aarch64", f"{field} --target {target}", *flags.split())
                timing = VARIABLE_TIME if flags == "-O0" or "regs-only" in flags else set()
                self.assertEqual((found.timing, found.residue - {"L"}), (timing, set()))

    def test_what_is_refused_would_leak(self):
        field = f"{SHORT[0]} --trust-multiplier"
        self.assertIn("*", self.findings("gcc", "cortex-m0", field, "-Os").timing)
        build("gcc", "cortex-m3", field, ["-Os"], self.folder)
        self.assertIn("ctf_field_loose_mul", leaky_instructions("cortex-m3", self.folder / "field.o"))

    def test_a_branch_and_a_missing_wipe_are_caught(self):
        branch = self.replacing(
            "    return ctfp_field_opaque32(0 - bit);", 'if (bit) __asm__("nop"); return 0 - bit;'
        )
        wipe = self.replacing("    ctfp_field_wipe_stack_below(len);", "")
        found = self.findings("clang", "riscv32", SHORT[0], "-Os", edit=lambda x: branch(wipe(x)))
        self.assertIn("+", found.timing)
        self.assertLessEqual(set("PBR"), found.residue)

    def compile(self, options, target, word=32):
        for name, text in generate("c", options)[1].items():
            (self.folder / name).write_text(text)
        size = f'#include "field.c"\n_Static_assert(sizeof(ctf_field) == {word // 8}, "");'
        flags = "-ffreestanding", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-xc", "-"
        run(CLANG, *target.split(), *flags, input=size, cwd=self.folder)

    def test_the_target_picks_the_word_size(self):
        for target in "wasm32", "wasm64", "i686-none-elf", "thumbv7em-none-eabi", "armv6-none-eabi":
            self.compile("3329", f"--target={target}")
        for target in "aarch64-none-elf", "aarch64-linux-gnu":  # where the core may be a Cortex-A55
            self.compile("3329", f"--target={target}")
            self.compile("3329 --word 64", f"--target={target}", word=64)
        for target in "x86_64-none-elf", "arm64-apple-macos", "riscv64", "s390x-linux", "powerpc64le-linux":
            self.compile("3329", f"--target={target}", word=64)

    def test_what_would_leak_does_not_compile(self):
        for options, target, reason in [
            ("3329", PROCESSORS["cortex-m0"].clang, "on this ARM core"),
            ("3329", PROCESSORS["cortex-m3"].clang, "on this ARM core"),
            ("3329", "--target=armv4t-none-eabi", "on this ARM core"),
            ("3329", "--target=riscv32 -march=rv32i", "without the M extension"),
            ("3329", "--target=powerpc-none-eabi", "not known to take constant time"),
            ("3329 --word 64", "--target=wasm32", "64-bit words do not take constant time"),
            ("3329 --word 64", "--target=riscv32", "64-bit words do not take constant time"),
        ]:
            with self.subTest(target), self.assertRaisesRegex(AssertionError, f'error: "[^"]*{reason}'):
                self.compile(options, target)
        self.compile("3329 --trust-multiplier", "--target=powerpc-none-eabi")


class Rust(Case):
    def test_every_call_is_steady(self):
        processors = PROCESSORS if LONG else ["riscv32", "cortex-m0", "cortex-m3", "cortex-m4", "x86_64"]
        settings = itertools.product(FIELDS, "0123sz") if LONG else [(BN254, "3"), *zip(SHORT, "0z")]
        # A product by a bit, a carry that is added in a loop, and the frames of a root's recursion.
        tempting = [("cortex-m0", ("2^255-19", "z")), ("aarch64", (SHORT[0], "3")), ("aarch64", (BN254, "3"))]
        for processor, (field, level) in dict.fromkeys([*itertools.product(processors, settings), *tempting]):
            with self.subTest(processor=processor, field=field, level=level):
                found = self.findings("rust", processor, field, f"-Copt-level={level}")
                self.assertEqual(found.timing, VARIABLE_TIME)
                self.assertEqual(found.residue, set())
                if level != "0":  # where `core` is not inlined, and divides lengths
                    leaky = leaky_instructions(processor, self.folder / "subject.o")
                    self.assertEqual(
                        {x for x in leaky if "::fe_" in x or "::gcd::" in x or "Wiper" in x}, set()
                    )

    def test_a_long_multiplier_is_caught_where_it_leaks(self):
        field = f"{SHORT[0]} --trust-multiplier"
        self.assertIn("*", self.findings("rust", "cortex-m0", field, "-Copt-level=s").timing)
        build("rust", "cortex-m3", field, ["-Copt-level=s"], self.folder)
        self.assertIn("fe_loose_mul", "".join(leaky_instructions("cortex-m3", self.folder / "subject.o")))

    def test_long_words_are_caught_on_a_32_bit_processor(self):
        edit = self.replacing('target_arch = "mips64"', 'target_arch = "riscv32"')
        self.assertIn("*", self.findings("rust", "riscv32", SHORT[0], "-Copt-level=3", edit=edit).timing)

    def test_a_secret_index_and_a_short_wipe_are_caught(self):
        index = self.replacing("        Self(found)\n", "        Self(table[index as usize % 16])\n")
        wipe = self.replacing("wipe_stack::<OPTIMISED_STACK>", "wipe_stack::<8>")
        found = self.findings("rust", "riscv32", SHORT[0], "-Copt-level=s", edit=lambda x: index(wipe(x)))
        self.assertEqual((found.timing, found.residue), (set("vPR"), set("IFPVBRL")))

    def compile(self, options, *flags):
        (self.folder / "field.rs").write_text("#![no_std]\n" + generate("rust", options)[1]["field.rs"])
        target = rust_options(PROCESSORS["riscv32"].rust)
        run(RUSTC, *target, *flags, "--emit=metadata", "field.rs", cwd=self.folder)

    def test_aarch64_gets_long_words_only_on_request(self):
        target = rust_options(PROCESSORS["aarch64"].rust)
        for options, size in ("3329", 4), ("3329 --word 64", 8), ("3329 --target aarch64", 8):
            text = "#![no_std]\n" + generate("rust", options)[1]["field.rs"]
            check = f"const _: () = assert!(core::mem::size_of::<Element>() == {size});"
            (self.folder / "field.rs").write_text(text + check)
            run(RUSTC, *target, "--emit=metadata", "field.rs", cwd=self.folder)

    def test_what_would_leak_does_not_compile(self):
        with self.assertRaisesRegex(AssertionError, "error: 64-bit words do not take constant time"):
            self.compile("3329 --word 64")
        with self.assertRaisesRegex(AssertionError, "error: this target's multiplication is not known"):
            self.compile("3329", "-Ctarget-feature=-m")
        self.compile("3329 --trust-multiplier", "-Ctarget-feature=-m")


class Go(Case):
    def test_every_call_is_steady(self):
        processors = [name for name, x in PROCESSORS.items() if x.go] if LONG else ["arm", "x86_64"]
        for processor, field in itertools.product(
            processors, dict.fromkeys([BN254, *FIELDS, "2^130-5 --word 64"])
        ):
            with self.subTest(processor=processor, field=field):
                self.assertEqual(self.findings("go", processor, field)[:2], (VARIABLE_TIME, set()))

    def test_a_branch_and_a_missing_wipe_are_caught(self):
        branch = self.replacing("\treturn -bit\n", "\tif bit == 1 {\nkeepBytes(nil)\n}\nreturn -bit\n")
        wipe = self.replacing("var below [stackBytes]byte", "var below [8]byte")
        found = self.findings("go", "arm", SHORT[0], edit=lambda x: branch(wipe(x)))
        self.assertIn("+", found.timing)
        self.assertEqual(found.residue, set("IFPVBRL"))

    def test_aarch64_gets_long_words_only_on_request(self):
        """Or on Apple's systems. UMULH is the upper half of a product of 64-bit words."""
        for i, (options, is_long) in enumerate(
            [("", False), ("--target x86_64-adx", False), ("--word 64", True), ("--target aarch64", True)]
        ):
            with self.subTest(options=options):
                folder = self.folder / f"f{i}"
                write("go", f"2^130-5 {options}", folder)
                (folder / "go.mod").write_text("module field\ngo 1.17\n")
                arm = {**os.environ, "GOOS": "linux", "GOARCH": "arm64"}
                code = run("sh", "-c", '"$0" build -gcflags=-S 2>&1', GO, cwd=folder, env=arm)
                self.assertEqual("UMULH" in code, is_long)
        for system, is_long in ("darwin", True), ("ios", True), ("android", False), ("windows", False):
            chosen = run(GO, "list", "-f={{.GoFiles}}", cwd=self.folder / "f0", env={**arm, "GOOS": system})
            self.assertEqual(chosen, f"[field.go field_words{'' if is_long else '32'}.go]\n")

    def test_what_would_leak_does_not_compile(self):
        """The type checker is told the processor by an edit, which spares building Go's library for it."""
        (self.folder / "go.mod").write_text("module field\ngo 1.17\n")
        for options, complaint in ("3329", "mips: products may not"), ("3329 --trust-multiplier", None):
            write("go", options, self.folder, lambda text: text.replace("runtime.GOARCH + ", '"mips" + '))
            if complaint:
                self.assertRaisesRegex(AssertionError, complaint, run, GO, "build", cwd=self.folder)
            else:
                self.assertNotIn("mips", (self.folder / "field.go").read_text())
                run(GO, "build", cwd=self.folder)


if __name__ == "__main__":
    LANGUAGE = sys.argv.pop(1)
    unittest.main(defaultTest=LANGUAGE.title())
