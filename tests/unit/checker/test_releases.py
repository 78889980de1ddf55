"""What any release wrote passes --check, its command lines still work, and this release is recorded."""

import re
import shlex
import tarfile
import unittest

import record
from support import ROOT

from ctfield_gen import __version__, expression  # isort: skip
from ctfield_gen.check import Rejected, check_field, prove_printed  # isort: skip
from ctfield_gen.check.frames import RELEASES, recorded  # isort: skip

ADVICE = "generated code has changed: run tests/unit/checker/record.py"


def samples(version):
    """The command, the name, the prime and the files of each."""
    folders = {}
    with tarfile.open(record.SAMPLES / f"{version}.tar.xz") as archive:
        for entry in archive:
            folder, name = entry.name.split("/")
            folders.setdefault(folder, {})[name] = archive.extractfile(entry).read().decode()
    for files in folders.values():
        command = files.pop("command")
        name, prime = shlex.split(command)[:2]
        yield command, name, expression.parse(prime, "PRIME"), files


VERSIONS = sorted({"0.1.0", *(path.stem for path in RELEASES.glob("*.txt"))})


class Stored(unittest.TestCase):
    def test_every_sample_is_proved(self):
        """With no help from the generator: nothing is printed again."""
        for version in VERSIONS:
            for command, name, p, files in samples(version):
                with self.subTest(version=version, command=command):
                    self.assertGreaterEqual(len(check_field(name, p, files).proved), 23)

    def test_faults_in_old_files_are_still_found(self):
        _, name, p, files = next(samples("0.1.0"))
        for old, new, reason in [
            ("i > 1; i--", "i > 2; i--", "library code"),
            ("CTF_DEFINE_POWER(name,", "CTF_DEFINE_POWER (name,", "library code"),
            ("* 19u", "* 18u", "not congruent"),
            (
                "cube_links[] = {\n    {1, 0, 0, 1}",
                "cube_links[] = {\n    {1, 0, 0, 2}",
                "makes the power 0x5",
            ),
            ("#define FIELD_TWO_ADICITY 2", "#define FIELD_TWO_ADICITY 1", "twos"),
        ]:
            with self.subTest(new), self.assertRaisesRegex(Rejected, reason):
                check_field(name, p, {**files, f"{name}.c": files[f"{name}.c"].replace(old, new)})

    def test_the_files_of_two_releases_do_not_mix(self):
        _, name, p, old = next(samples("0.1.0"))
        new = record.generate(f"{name} {p}")[2]
        for file in old:
            with self.assertRaises(Rejected):
                check_field(name, p, {**new, file: old[file]})


class Current(unittest.TestCase):
    def test_the_version_is_the_projects(self):
        self.assertIn(f"project(gls254 VERSION {__version__} ", (ROOT / "CMakeLists.txt").read_text())
        self.assertIn(__version__, VERSIONS, ADVICE)

    def test_every_frame_is_recorded(self):
        for options in record.VARIANTS:
            self.assertIn(record.fingerprint(f"f 3329 {options}"), recorded(), ADVICE)

    def test_nothing_else_changes_a_frame(self):
        for field in [
            "x 3",
            "limb 2^64-2^32+1 --power a=2",
            "p256 2^255-19",
            "Big_1 2^1024-105 --repr solinas",
        ]:
            for options in [*record.TARGETS, *record.LANGUAGES[::2]]:
                with self.subTest(field=field, options=options):
                    self.assertEqual(*(record.fingerprint(f"{x} {options}") for x in (field, "f 3329")))

    def test_earlier_command_lines_work_and_declare_all_that_they_did(self):
        for version in set(VERSIONS) - {__version__}:
            for command, name, p, old in samples(version):
                with self.subTest(command):
                    new = record.generate(command)[2]
                    prove_printed(name, p, new)
                    self.assertEqual(new.keys(), old.keys())
                    for prototype in re.findall(r"(?m)^(?:void|int) .*;$", old.get(f"{name}.h", "")):
                        self.assertIn(prototype, new[f"{name}.h"])


if __name__ == "__main__":
    unittest.main()
