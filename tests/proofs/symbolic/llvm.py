"""Runs the functions of a C file on symbols, from clang's unoptimised LLVM IR for x86-64.

A word is a Python int, never negative, if it is known. Otherwise it belongs to a domain, such as those of
bits.py and integers.py, which supplies

    binary(opcode, flags, bits, a, b)    compare(predicate, bits, a, b)    cast(opcode, x, bits, new_bits)
    select(bits, condition, a, b)        known(x, bits), the int that a branch or an address needs
    zeros(x, bits, leading), if the code counts them

An instruction that is not implemented here raises an exception.
"""

import functools
import operator
import os
import re
import subprocess
from pathlib import Path

from .memory import Pointer, Undefined, allocate, bytes_of, runs
from .syntax import Line

ROOT = Path(__file__).resolve().parents[3]
ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "shl": operator.lshift}
LOGIC = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
BINARY = {
    **ARITHMETIC,
    **LOGIC,
    "lshr": operator.rshift,
    "ashr": operator.rshift,
    "udiv": operator.floordiv,
    "urem": operator.mod,
    "sdiv": lambda a, b: abs(a) // abs(b) * (-1 if a * b < 0 else 1),
    "srem": lambda a, b: abs(a) % abs(b) * (-1 if a < 0 else 1),
}
VECTOR_SHIFT = re.compile(r"llvm\.x86\.\w+\.ps(ll|rl)([iv])\.")


@functools.cache
def translate(source, *flags, edit=None):
    """The IR of a file and of all its inline functions: asking to keep them replaces asking to inline them.

    `edit` is (path, old, new). It plants a fault in the source, or in a header, for this translation only.
    """
    command = [os.environ["CLANG"], "--target=x86_64-linux-gnu", "-ffreestanding", "-Dalways_inline=used"]
    command += ["-Icore", "-Icore/include", "-Iasm", "-O0", "-S", "-emit-llvm", "-fno-discard-value-names"]
    text = None
    if edit:
        path, old, new = edit
        text = (ROOT / path).read_text()
        assert old in text, f"{path} no longer has `{old}`"
        text = text.replace(old, new, 1)
        command += ["-Xclang", "-remap-file", "-Xclang", f"{path};/dev/stdin"]
    command += [*flags, "-w", "-o-", "-xc", source]
    return subprocess.run(command, cwd=ROOT, check=True, input=text, stdout=subprocess.PIPE, text=True).stdout


def signed(x, bits):
    return x - (x >> bits - 1 << bits)


def relation(predicate):
    """Of a predicate such as `eq`, `ult` or `sge`, whatever its signedness."""
    return getattr(operator, predicate[-2:])


@functools.cache
class Module:
    def __init__(self, text):
        self.named = dict(re.findall(r"^(%\S+) = type (.*)", text, re.MULTILINE))
        self.globals = dict(re.findall(r"^(@\S+) = .*?\b(?:constant|global) (.*)", text, re.MULTILINE))
        found = re.findall(r"^define [^@]*@(\w+)\((.*)\).*\{\n((?:.*\n)*?)\}", text, re.MULTILINE)
        self.functions = {name: (re.findall(r"(%[\w.]+)(?:, |$)", head), body) for name, head, body in found}
        self.blocks = functools.cache(self.parse)

    def parse(self, function):
        """The lines under each label, each as the name of its result and the rest."""
        body = re.sub(r"\n {4}|\n  (?=\])", " ", self.functions[function][1])  # a switch takes several
        parts = re.split(r"^([\w.]+):.*\n", body, flags=re.MULTILINE)
        lines = functools.partial(re.findall, r"  (?:(%\S+) = )?(.*)")
        return {
            f"%{label}": [(name, Line(rest, self.named)) for name, rest in lines(text)]
            for label, text in zip(parts[1::2], parts[2::2])
        }


class Program:
    """One run. What is set from outside:

    stubs       by name, functions that stand in for those of the file
    watchers    by function and label, or "return", functions that are shown the Frame on getting there
    assembly    runs an asm statement that is not empty, given its lines, constraints and inputs
    constant    what __builtin_constant_p answers
    """

    def __init__(self, text, domain):
        self.module, self.domain, self.globals = Module(text), domain, {}
        self.stubs, self.watchers, self.assembly, self.constant = {}, {}, None, False

    def call(self, name, *arguments):
        return self.stubs[name](*arguments) if name in self.stubs else self.run(name, *arguments)

    def run(self, name, *arguments):
        """The file's own function, even if it has a stub."""
        return Frame(self, name, arguments).run()

    # Words.

    def binary(self, opcode, bits, a, b, flags=()):
        if not (isinstance(a, int) and isinstance(b, int)):
            return self.domain.binary(opcode, flags, bits, a, b)
        if "sh" in opcode and b >= bits:
            raise Undefined("a shift is too long")
        if "nsw" in flags or opcode in ("ashr", "sdiv", "srem"):
            a, b = signed(a, bits), signed(b, bits)
        result = BINARY[opcode](a, b)
        if "nsw" in flags and result != signed(result % (1 << bits), bits):
            raise Undefined("a signed value overflows")
        return result % (1 << bits)

    def compare(self, predicate, bits, a, b):
        if isinstance(a, Pointer) or isinstance(b, Pointer):
            return int(relation(predicate)(a, b))
        if not (isinstance(a, int) and isinstance(b, int)):
            return self.domain.compare(predicate, bits, a, b)
        return int(relation(predicate)(*(signed(x, bits) if predicate[0] == "s" else x for x in (a, b))))

    def cast(self, opcode, x, bits, new_bits):
        if bits == new_bits:
            return x
        if not isinstance(x, int):
            return self.domain.cast(opcode, x, bits, new_bits)
        return (signed(x, bits) if opcode == "sext" else x) % (1 << new_bits)

    def known(self, x, bits):
        return x if isinstance(x, int) else self.domain.known(x, bits)

    # Bytes.

    def join(self, data):
        """The word that these bytes make."""
        total, at, bits = None, 0, 8 * len(data)
        for word, size, first, count in runs(data):
            word = self.binary("lshr", 8 * size, word, 8 * first) if first else word
            word = self.cast("zext", self.cast("trunc", word, 8 * size, 8 * count), 8 * count, bits)
            total = self.binary("or", bits, total, self.binary("shl", bits, word, at)) if at else word
            at += 8 * count
        return total

    def lanes(self, data, bits):
        size = -(-bits // 8)
        return [self.join(data[i : i + size]) for i in range(0, len(data), size)]

    @staticmethod
    def vector(words, bits):
        words = (x % (1 << bits) if isinstance(x, int) else x for x in words)
        return [byte for word in words for byte in bytes_of(word, -(-bits // 8))]

    def array(self, words, bits):
        return Pointer(self.vector(words, bits))

    def read(self, pointer, count, bits):
        return self.lanes(pointer.read(count * bits // 8), bits)

    def struct(self, name, *fields):
        """A new structure of that C name, with its first fields set. Each is a word, or a list of bytes."""
        kind = Line(f"%struct.{name}", self.module.named).type()
        pointer = allocate(kind.size)
        for (offset, member), field in zip(kind.members, fields):
            (pointer + offset).write(field if isinstance(field, list) else self.vector([field], member.bits))
        return pointer

    def field(self, name, pointer, index):
        offset, member = Line(f"%struct.{name}", self.module.named).type().members[index]
        return self.from_bytes(member, (pointer + offset).read(member.size))

    def from_bytes(self, kind, data):
        """A scalar that was never written may still be copied, as None."""
        if not kind.bits:
            return data
        return self.join(data) if any(data) else None

    @staticmethod
    def to_bytes(kind, value):
        if value is None:
            return [None] * kind.size
        return value if isinstance(value, list) else bytes_of(value, kind.size)

    def global_named(self, name):
        if name not in self.module.globals:
            return name  # a function
        if name not in self.globals:
            frame = Frame(self, None, ())
            frame.line = Line(self.module.globals[name], self.module.named)
            self.globals[name] = Pointer(self.to_bytes(*frame.typed()))
        return self.globals[name]

    def intrinsic(self, name, kind, arguments):
        if name.startswith(("llvm.memcpy", "llvm.memmove")):
            return arguments[0].write(arguments[1].read(arguments[2]))
        if name.startswith("llvm.memset"):
            return arguments[0].write(bytes_of(arguments[1], 1) * arguments[2])
        if name.startswith(("llvm.stacksave", "llvm.stackrestore", "llvm.x86.avx.vzero")):
            return 0
        if name.startswith("llvm.is.constant"):
            return int(self.constant)
        if name.startswith(("llvm.ctlz", "llvm.cttz")):
            return self.zeros(arguments[0], kind.bits, leading="ctlz" in name)
        if shift := VECTOR_SHIFT.match(name):
            bits, opcode = kind.lane.bits, {"ll": "shl", "rl": "lshr"}[shift[1]]
            words = self.lanes(arguments[0], bits)
            counts = self.lanes(arguments[1], bits) if shift[2] == "v" else [arguments[1]] * len(words)
            return self.vector([self.binary(opcode, bits, *pair) for pair in zip(words, counts)], bits)
        if name == "llvm.x86.avx2.psign.d":
            pairs = zip(*(self.lanes(vector, 32) for vector in arguments))
            return self.vector([self.binary("mul", 32, x, self.sign(y, 32)) for x, y in pairs], 32)
        raise NotImplementedError(name)

    def sign(self, x, bits):
        above, below = (self.known(self.compare(predicate, bits, x, 0), 1) for predicate in ("sgt", "slt"))
        return (above - below) % (1 << bits)

    def zeros(self, x, bits, leading):
        if not isinstance(x, int):
            return self.domain.zeros(x, bits, leading)
        if x == 0:
            raise Undefined("the zeros of 0 are counted")
        return bits - x.bit_length() if leading else (x & -x).bit_length() - 1


class Frame:
    """One call. `frame["name"]` points to a local variable, and `frame["name.addr"]` to a parameter."""

    def __init__(self, program, function, arguments):
        self.program, self.function, self.line, self.previous = program, function, None, None
        names = program.module.functions[function][0] if function else ()
        self.values = dict(zip(names, arguments, strict=True))

    def __getitem__(self, name):
        return self.values[f"%{name}"]

    def get(self, name, bits):
        return self.program.join(self[name].read(bits // 8))

    def set(self, name, word, bits):
        self[name].write(self.program.vector([word], bits))

    def watch(self, place):
        if watcher := self.program.watchers.get((self.function, place)):
            watcher(self)

    def run(self):
        blocks, label = self.program.module.blocks(self.function), "%entry"
        while True:
            self.watch(label[1:])
            for name, self.line in blocks[label]:
                self.line.at = 0
                opcode = self.line.take()
                result = self.values[name] = self.execute(opcode)
            if opcode == "ret":
                self.watch("return")
                return result
            self.previous, label = label, result

    # Operands.

    def value(self, kind):
        line, token = self.line, self.line.take()
        if token[0] == "%":
            found = self.values[token]
            return self.program.from_bytes(kind, found) if isinstance(found, list) else found
        if token[0] == "@":
            return self.program.global_named(token)
        if token in ("poison", "undef"):
            return None if kind.bits else [None] * kind.size
        if token == "getelementptr":
            return self.do_getelementptr()
        if kind.bits:
            return int({"true": 1, "false": 0, "null": 0, "zeroinitializer": 0}.get(token, token)) % (
                1 << kind.bits
            )
        if token == "zeroinitializer":
            return bytes_of(0, kind.size)
        if token[0] == "c":
            text = re.findall(r"\\(\w\w)|\\?(.)", token[2:-1])
            return self.program.vector([int(code, 16) if code else ord(plain) for code, plain in text], 8)
        packed = token == "<" and line.skip("{")
        members, data = (
            line.until("}" if packed else {"<": ">", "[": "]", "{": "}"}[token], self.typed),
            [None] * kind.size,
        )
        for (offset, _), (member, value) in zip(kind.members, members, strict=True):
            data[offset : offset + member.size] = self.program.to_bytes(member, value)
        line.at += packed
        return data

    def typed(self):
        kind = self.line.type()
        copied, value = self.line.attributes(), self.value(kind)
        return kind, Pointer(value.read(copied.size)) if copied else value

    def operands(self, count):
        return [(self.line.skip(","), self.typed())[1] for _ in range(count)]

    def lanewise(self, function, kind, result_bits, *values):
        if kind.bits:
            return function(*values)
        lanes = zip(*(self.program.lanes(value, kind.lane.bits) for value in values))
        return self.program.vector([function(*words) for words in lanes], result_bits)

    # Instructions.

    def execute(self, opcode):
        line, program = self.line, self.program
        if opcode in BINARY or opcode == "icmp":
            flags, (kind, a), _ = line.words_before_type(), self.typed(), line.take()
            bits, b = kind.bits or kind.lane.bits, self.value(kind)
            if opcode == "icmp":
                return self.lanewise(functools.partial(program.compare, flags[0], bits), kind, 1, a, b)
            return self.lanewise(lambda x, y: program.binary(opcode, bits, x, y, flags), kind, bits, a, b)
        if opcode in ("sext", "zext", "trunc", "bitcast"):
            (kind, x), _, new = self.typed(), line.take(), line.type()
            if opcode == "bitcast":
                assert kind.size == new.size, "a vector of single bits is not packed here"
                return program.from_bytes(new, program.to_bytes(kind, x))
            bits, new_bits = (t.bits or t.lane.bits for t in (kind, new))
            return self.lanewise(lambda word: program.cast(opcode, word, bits, new_bits), kind, new_bits, x)
        return getattr(self, f"do_{opcode}")()

    def do_ret(self):
        return None if self.line.peek() == "void" else self.typed()[1]

    def do_unreachable(self):
        raise Undefined("__builtin_unreachable is reached")

    def labels(self):
        tokens = self.line.tokens
        return [tokens[i + 1] for i, token in enumerate(tokens) if token == "label"]

    def do_br(self):
        return self.labels()[0 if self.line.peek() == "label" else 1 - self.program.known(self.typed()[1], 1)]

    def do_switch(self):
        (kind, x), (default, *labels), tokens = self.typed(), self.labels(), self.line.tokens
        cases = [int(tokens[i - 2]) for i, token in enumerate(tokens) if token == "label" and i > 4]
        return dict(zip(cases, labels, strict=True)).get(
            signed(self.program.known(x, kind.bits), kind.bits), default
        )

    def do_phi(self):
        kind = self.line.type()
        self.line.at = self.line.tokens.index(self.previous) - 2
        return self.value(kind)

    def do_select(self):
        (_, condition), (kind, a), (_, b) = self.operands(3)
        if isinstance(condition, int):
            return a if condition else b
        return self.program.domain.select(kind.bits, condition, a, b)

    def do_alloca(self):
        kind = self.line.type()
        return allocate(
            kind.size * (self.typed()[1] if self.line.skip(",") and self.line.peek() != "align" else 1)
        )

    def do_load(self):
        self.line.skip("volatile")
        kind, ((_, pointer),) = self.line.type(), self.operands(1)
        return self.program.from_bytes(kind, pointer.read(kind.size))

    def do_store(self):
        self.line.skip("volatile")
        kind = self.line.type()
        data = self.values[self.line.take()] if self.line.peek()[0] == "%" else self.value(kind)
        ((_, pointer),) = self.operands(1)
        pointer.write(self.program.to_bytes(kind, data))

    def do_getelementptr(self):
        enclosed, kind = "(" in self.line.words_before_type(), self.line.type()
        ((_, pointer),), outermost = self.operands(1), True
        while self.line.skip(","):
            index_type, index = self.typed()
            index = signed(self.program.known(index, index_type.bits), index_type.bits)
            if outermost:
                offset, outermost = index * kind.size, False
            elif index == len(kind.members):  # just past an array's end
                offset, kind = kind.size, kind.lane
            elif 0 <= index < len(kind.members):
                offset, kind = kind.members[index]
            else:
                raise Undefined("an index is outside its array")
            pointer += offset
        self.line.at += enclosed
        return pointer

    def do_extractelement(self):
        (kind, data), (_, index) = self.operands(2)
        return self.program.from_bytes(kind.lane, Pointer(data, index * kind.lane.size).read(kind.lane.size))

    def do_extractvalue(self):
        """The member stays as bytes, since clang returns a 128-bit integer in halves only to store them."""
        kind, data = self.typed()
        offset, member = kind.members[int(self.line.tokens[self.line.at + 1])]
        return data[offset : offset + member.size]

    def do_insertelement(self):
        (kind, data), lane, (_, index) = self.operands(3)
        return (
            data[: index * kind.lane.size]
            + self.program.to_bytes(*lane)
            + data[(index + 1) * kind.lane.size :]
        )

    def do_shufflevector(self):
        (kind, a), (_, b), (_, order) = self.operands(3)
        size = kind.lane.size
        return [byte for i in self.program.lanes(order, 32) for byte in (a + b)[i * size : (i + 1) * size]]

    def do_call(self):
        line, program = self.line, self.program
        _, kind, name = line.words_before_type(), line.type(), line.take()
        if name == "asm":
            line.skip("sideeffect")
            text, _, constraints = (line.take().strip('"') for _ in range(3))
        line.skip("(")
        arguments = [value for _, value in line.until(")", self.typed)]
        if name == "asm":
            if text:
                outputs = program.assembly(text.split(r"\0A"), constraints.split(","), arguments)
            else:  # each output is the input that is tied to it
                inputs = [c for c in constraints.split(",") if c[:1] not in "=~" or "*" in c]
                outputs = [x for c, x in zip(inputs, arguments) if c.isdigit()]
            if len(outputs) <= 1:
                return next(iter(outputs), None)
            return [byte for (_, t), x in zip(kind.members, outputs) for byte in program.to_bytes(t, x)]
        name = self.values.get(name, name)[1:]
        if name.startswith("llvm.") and name not in program.stubs:
            return program.intrinsic(name, kind, arguments)
        return program.call(name, *arguments)
