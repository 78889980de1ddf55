"""A copy of the project, built with its assertions live, in which single objects can be compiled and tested.

Ninja would recompile everything that a changed header reaches before anything ran. Most mutants die in the
first object, so after the first build Ninja is only asked for its commands.
"""

import contextlib
import filecmp
import functools
import json
import math
import os
import resource
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from edits import Mutant

SKIPPED = 77


class Test(NamedTuple):
    name: str
    command: tuple[str, ...]
    folder: str
    environment: tuple[str, ...]


def cpu_seconds() -> float:
    """Of all programs that have run so far."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def copy_if_changed(source: str, target: str) -> None:
    if not (os.path.exists(target) and filecmp.cmp(source, target, shallow=False)):
        shutil.copyfile(source, target)
        shutil.copymode(source, target)


class Project:
    def __init__(self, original: Path, folder: Path, options: list[str]) -> None:
        self.source, self.build = folder / "source", folder / "build"
        self.compiled: dict[str, bytes] = {}  # the objects that a mutant has replaced, as they were
        self.linked: set[str] = set()  # the commands that have run since an object last changed
        self.readers: dict[Path, list[str]] = {}  # the objects that each source or header goes into
        ignore = shutil.ignore_patterns("build*", ".git", "__pycache__")
        shutil.copytree(
            original, self.source, ignore=ignore, copy_function=copy_if_changed, dirs_exist_ok=True
        )
        for path in list(self.source.rglob("*")):
            if path.is_file() and not (original / path.relative_to(self.source)).exists():
                path.unlink()
        settings = [
            "-GNinja",
            "-DGLS254_ASSERT=ON",
            "-DCMAKE_C_FLAGS_RELEASE=-O1 -fstack-protector-strong",
            *options,
        ]
        subprocess.run(
            ["cmake", "-S", self.source, "-B", self.build, *settings], check=True, stdout=subprocess.DEVNULL
        )

    def output(self, *command: str) -> str:
        return subprocess.run(command, cwd=self.build, check=True, stdout=subprocess.PIPE, text=True).stdout

    def shell(self, command: str) -> None:
        subprocess.run(command, shell=True, cwd=self.build, check=True, stderr=subprocess.PIPE, text=True)

    def make(self, folder: str) -> None:
        self.output("cmake", "--build", ".", "--target", f"{folder}/all")
        self.readers.clear()
        for entry in self.output("ninja", "-t", "deps").split("\n\n"):
            head, *paths = entry.split("\n")
            for path in paths:
                self.readers.setdefault(Path(os.path.normpath(self.build / path.strip())), []).append(
                    head.split(":")[0]
                )

    def tests(self, folder: str, *filters: str) -> list[Test]:
        listing = self.output("ctest", "--test-dir", folder, "--show-only=json-v1", *filters)
        found = []
        for test in json.loads(listing[listing.index("{") :])["tests"]:
            values = {item["name"]: item["value"] for item in test["properties"]}
            environment = tuple(values.get("ENVIRONMENT", ()))
            found.append(Test(test["name"], tuple(test["command"]), values["WORKING_DIRECTORY"], environment))
        return found

    @functools.cache  # noqa: B019 (there is one project)
    def steps(self, test: Test) -> tuple[dict[str, str], list[str]]:
        """The commands that make a test's programs: those that compile, by object, and those that link."""
        programs = [
            os.path.relpath(word, self.build) for word in test.command if word.startswith(f"{self.build}/")
        ]
        programs = [program for program in programs if os.access(self.build / program, os.X_OK)]
        lines = self.output("ninja", "-t", "commands", *programs).splitlines() if programs else []
        compiles = {line.split(" -o ")[1].split()[0]: line for line in lines if " -c " in line}
        return compiles, [line for line in lines if line.startswith(": &&")]

    @contextlib.contextmanager
    def mutated(self, mutant: Mutant) -> Iterator[None]:
        path = self.source / mutant.path
        text, stamp = path.read_text(), path.stat()
        lines = text.split("\n")
        lines[mutant.number] = mutant.new
        path.write_text("\n".join(lines))
        try:
            yield
        finally:
            path.write_text(text)
            for name, contents in self.compiled.items():
                (self.build / name).write_bytes(contents)
            self.compiled.clear()
            self.linked.clear()
            os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))

    def compile(self, name: str, command: str) -> bool:
        """Whether the object has changed."""
        self.compiled[name] = (self.build / name).read_bytes()
        self.linked.clear()
        self.shell(command)
        return (self.build / name).read_bytes() != self.compiled[name]

    def run(self, test: Test, cpu_limit: float) -> int:
        """Links the test's programs anew, and gives its exit status."""
        for command in self.steps(test)[1]:
            if command not in self.linked:
                self.shell(command)
                self.linked.add(command)
        limits = f"ulimit -c 0; ulimit -t {math.ceil(cpu_limit)}"
        command = [
            "sh",
            "-c",
            f'{limits}; exec env PROOFS_NO_FAULTS=1 "$@"',
            "-",
            *test.environment,
            *test.command,
        ]
        return subprocess.run(
            command, cwd=test.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ).returncode
