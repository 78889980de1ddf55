"""Runs a program under the tracing plugin, and joins what that saw with the program's disassembly."""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

SKIPPED = 77


@dataclass
class Instruction:
    function: str
    mnemonic: str
    operands: str
    before: int  # the addresses of its neighbours in memory
    after: int = 0

    @property
    def text(self) -> str:
        return f"{self.mnemonic} {self.operands}".strip()

    def __str__(self) -> str:
        return f"`{self.text}` in {self.function}"


Code = dict[int, Instruction]


@dataclass
class Trace:
    """A reference run, by instruction address, and how the runs compared with it went."""

    name: str
    counts: Counter[int] = field(default_factory=Counter)
    jumps: Counter[int] = field(default_factory=Counter)
    comparisons: int = 0
    departures: list[tuple[str, int]] = field(default_factory=list)


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--plugin", required=True, help="plugin.c, built for the host")
    parser.add_argument("--objdump", required=True)
    parser.add_argument("command", nargs="+", help="the emulator's command line, the program last")
    return parser


def disassemble(options: argparse.Namespace) -> Code:
    command = [options.objdump, "--disassemble", "--no-show-raw-insn", options.command[-1]]
    code: Code = {}
    function, previous = "", 0
    for line in subprocess.check_output(command, text=True).splitlines():
        if label := re.fullmatch(r"[0-9a-f]+ <(.+)>:", line):
            function = label[1]
        elif found := re.match(r" *([0-9a-f]+):\t(\S+)\t?([^\t]*)", line):
            address = int(found[1], 16)
            code[address] = Instruction(function, found[2], found[3], previous)
            if previous in code:
                code[previous].after = address
            previous = address
    return code


def run(options: argparse.Namespace, **environment: str) -> list[Trace]:
    """The traces of one run. If the program fails or skips, so does this process."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        environment = {**os.environ, **environment, "QEMU_PLUGIN": f"{options.plugin},out={log}"}
        done = subprocess.run(options.command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            print(*(line for line in done.stdout.splitlines() if not line.startswith("trace ")), sep="\n")
            print(done.stderr)
            if "plugin requires API version" in done.stderr:
                print("skipped: tracing needs a QEMU that takes this plugin's version")
                sys.exit(SKIPPED)
            sys.exit(done.returncode)
        records = [line.split() for line in log.read_text().splitlines()]

    names = re.findall(r"^trace (.+)$", done.stdout, re.MULTILINE)
    if not names or len(names) != records.count(["reference"]):
        sys.exit("the plugin did not see the traces that the program announced")
    traces: list[Trace] = []
    for kind, *values in records:
        if kind == "reference":
            traces.append(Trace(names[len(traces)]))
        elif kind == "executed":
            traces[-1].counts[int(values[0], 16)] += int(values[1])
            traces[-1].jumps[int(values[0], 16)] += int(values[2])
        else:
            traces[-1].comparisons += 1
            if kind != "same":
                traces[-1].departures.append((kind, int(values[0], 16)))
    return traces
