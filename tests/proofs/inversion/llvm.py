"""Runs the functions of a C header on z3 bit-vectors, from clang's unoptimised LLVM IR.

Only what word-level code needs is there: integers, structs, calls, and branches that no symbol decides.
Anything else raises an exception.
"""

import functools
import operator
import os
import re
import subprocess
from pathlib import Path

import z3

from . import x86

ROOT = Path(__file__).resolve().parents[3]
BINARY = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "ashr": operator.rshift,
    "lshr": z3.LShR,
}
COMPARISONS = {"eq": operator.eq, "ne": operator.ne, "slt": operator.lt, "ult": z3.ULT}


@functools.cache
def translate(header, word):
    """The IR of every inline function: asking to keep them replaces the request to inline them."""
    target = "x86_64" if word == 64 else "i686"
    flags = [f"--target={target}-linux-gnu", "-ffreestanding", "-Dalways_inline=used", f"-DCTF_WORD={word}"]
    command = [
        os.environ["CLANG"],
        *flags,
        "-Icore",
        "-Iasm",
        "-O0",
        "-S",
        "-emit-llvm",
        "-o-",
        "-xc",
        header,
    ]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


class Program:
    """An address is a tuple: a name, and then the numbers of fields. `stubs` stand in for functions.

    `defined` collects the conditions under which no signed operation overflows and no shift is too long.
    """

    def __init__(self, text):
        found = re.findall(r"^define [^@]*@(\w+)\((.*)\).*\{\n((?:.*\n)*?)\}", text, re.MULTILINE)
        self.functions = {
            name: (re.findall(r"%\d+\b", head), body.splitlines()) for name, head, body in found
        }
        self.memory, self.stubs, self.defined = {}, {}, []

    def struct(self, *fields):
        address = (object(),)
        self.set_fields(address, fields)
        return address

    def set_fields(self, address, fields):
        self.memory.update({(*address, i): field for i, field in enumerate(fields)})

    def fields(self, address, count):
        return [self.memory[(*address, i)] for i in range(count)]

    def call(self, name, *arguments):
        if name in self.stubs:
            return self.stubs[name](*arguments)
        parameters, lines = self.functions[name]
        frame, position = Frame(self, zip(parameters, arguments)), 0
        while True:
            line = re.fullmatch(r" +(?:(%\d+) = )?(\w+) (.*?)(?:, (?:align|!).*)?", lines[position])
            target, opcode, rest = line.groups()
            if opcode == "ret":
                return None if rest == "void" else frame.operands(rest)[0]
            if opcode == "br":
                label = frame.branch(rest) + ":"
                position = next(i for i, text in enumerate(lines) if text.startswith(label))
            else:
                frame.values[target] = frame.execute(opcode, rest)
            position += 1


class Frame:
    def __init__(self, program, values):
        self.program, self.values = program, dict(values)

    def value(self, kind, text):
        return self.values[text] if text.startswith("%") else z3.BitVecVal(int(text), int(kind[1:]))

    def operands(self, text):
        """Each is a type, attributes, and a value."""
        return [self.value(words[0], words[-1]) for words in map(str.split, text.split(", ")) if words]

    def branch(self, rest):
        labels = re.findall(r"label %(\d+)", rest)
        if len(labels) == 1:
            return labels[0]
        return labels[1 - z3.simplify(self.operands(rest.split(",")[0])[0]).as_long()]

    def execute(self, opcode, rest):
        if opcode in BINARY or opcode == "icmp":
            *flags, kind, a, b = rest.replace(",", "").split()
            a, b = self.value(kind, a), self.value(kind, b)
            if opcode == "icmp":
                return z3.If(COMPARISONS[flags[0]](a, b), z3.BitVecVal(1, 1), z3.BitVecVal(0, 1))
            return self.binary(opcode, flags, a, b)
        if opcode in ("sext", "zext", "trunc"):
            source, width = rest.split(" to i")
            (x,), width = self.operands(source), int(width)
            if opcode == "trunc":
                return z3.Extract(width - 1, 0, x)
            return (z3.SignExt if opcode == "sext" else z3.ZeroExt)(width - x.size(), x)
        return getattr(self, "do_" + opcode)(rest)

    def binary(self, opcode, flags, a, b):
        function = BINARY[opcode]
        if opcode in ("shl", "ashr", "lshr"):
            self.program.defined.append(z3.ULT(b, b.size()))
        for flag in flags:
            widen = functools.partial({"nsw": z3.SignExt, "nuw": z3.ZeroExt}[flag], a.size())
            self.program.defined.append(function(widen(a), widen(b)) == widen(function(a, b)))
        return function(a, b)

    def do_alloca(self, _):
        return (object(),)

    def do_load(self, rest):
        return self.program.memory[self.values[rest.split()[-1]]]

    def do_store(self, rest):
        value, address = self.operands(rest)
        self.program.memory[address] = value

    def do_getelementptr(self, rest):
        base, field = re.fullmatch(
            r"inbounds (?:nuw )?%struct\.\w+, ptr (%\d+), i32 0, i32 (\d+)", rest
        ).groups()
        return (*self.values[base], int(field))

    def do_extractvalue(self, rest):
        name, index = re.search(r"(%\d+), (\d+)$", rest).groups()
        return self.values[name][int(index)]

    def do_call(self, rest):
        if assembly := re.search(r'asm (?:sideeffect )?"(.*?)", "(.*?)"\((.*)\)', rest):
            outputs = x86.run(assembly[1].split(r"\0A"), assembly[2].split(","), self.operands(assembly[3]))
            return outputs[0] if len(outputs) == 1 else outputs
        name, arguments = re.search(r"@(\w+)\((.*)\)", rest).groups()
        return self.program.call(name, *self.operands(arguments))
