"""--check names the release of an older file, and prints a command that makes the file again.

samples/VERSION.tar.xz holds fields as that release wrote them, each in a folder with its arguments.
"""

import io
import re
import shlex
import tarfile
import tempfile
import unittest
from contextlib import redirect_stdout
from pathlib import Path

from support import LONG

from ctfield_gen import __version__, cli  # isort: skip

QUICK = {"0.1.0": ["2", "5"], "0.2.0": ["2", "4", "6", "7"]}


def run(*words):
    with redirect_stdout(io.StringIO()) as output:
        cli.run([str(word) for word in words])
    return output.getvalue()


class Migration(unittest.TestCase):
    def unpack(self, release):
        """Into a folder whose name a shell would misread."""
        scratch = tempfile.TemporaryDirectory(prefix="it's $old ")
        self.addCleanup(scratch.cleanup)
        with tarfile.open(Path(__file__).with_name("samples") / f"{release}.tar.xz") as archive:
            for entry in archive:
                path = Path(scratch.name, entry.name)
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(archive.extractfile(entry).read())
        return Path(scratch.name)

    def refusal(self, folder, release):
        """Returns NAME and PRIME, and the last line of the message."""
        field = shlex.split((folder / "command").read_text())[:2]
        with self.assertRaisesRegex(SystemExit, f"is from release {release},") as caught:
            run(*field, "--check", folder)
        return field, str(caught.exception).splitlines()[-1]

    def test_the_printed_command_makes_files_that_pass_and_declare_as_much(self):
        for release, quick in QUICK.items():
            for folder in self.unpack(release).iterdir():
                with self.subTest(release=release, sample=folder.name):
                    field, command = self.refusal(folder, release)
                    if not LONG and folder.name not in quick:
                        continue
                    old = {path: path.read_text() for path in folder.glob("*.*")}
                    program, *words = shlex.split(command)
                    self.assertEqual(program, "ctfield-gen")
                    run(*words)
                    self.assertIn("proved ", run(*field, "--check", folder))
                    # Go chooses its word size in two files that those releases lacked, unless it is fixed.
                    chooses = folder / "f.go" in old and "--word" not in words
                    new = {folder / "f_words.go", folder / "f_words32.go"} if chooses else set()
                    self.assertEqual(set(folder.glob("*.*")), set(old) | new)
                    for path in folder.glob("*.h"):
                        for prototype in re.findall(r"(?m)^(?:void|int) .*;$", old[path]):
                            self.assertIn(prototype, path.read_text())

    def test_one_old_file_is_enough(self):
        folder = self.unpack("0.1.0") / "7"
        old = {path: path.read_text() for path in folder.glob("*.*")}
        for path, text in old.items():
            run(*shlex.split(self.refusal(folder, "0.1.0")[1])[1:])
            path.write_text(text)
        self.refusal(folder, "0.1.0")

    def test_a_later_release_is_named_too(self):
        folder = self.unpack("0.2.0") / "7"
        run(*shlex.split(self.refusal(folder, "0.2.0")[1])[1:])
        path = folder / "f.go"
        path.write_text(path.read_text().replace(f" Release {__version__}", "\n// Release 10.0.1"))
        self.refusal(folder, "10.0.1")


if __name__ == "__main__":
    unittest.main()
