"""Runs shipped C over the back end of symbolic.h, and plants faults in it."""

import ctypes
import functools
import operator
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
Handle = ctypes.c_uint32
Operate = ctypes.CFUNCTYPE(Handle, ctypes.c_char_p, Handle, Handle, ctypes.c_void_p)


@functools.cache
def load(harness):
    """Compiles a tuple of C files and options, with paths from the root of the project."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "harness.so")
        flags = [
            "-std=c11",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-shared",
            "-Wno-psabi",
            "-fPIC",
            "-Icore",
            "-Iasm",
        ]
        subprocess.run([os.environ["CC"], *flags, *harness, "-o", library], cwd=ROOT, check=True)
        return ctypes.CDLL(str(library))


class Machine:
    """A subclass names its `harness`, and has a method `op_NAME(a, b, data)` for each operation.

    Operations are counted as they run. The one numbered `fault` gives a result that is wrong by 1.
    """

    def __init__(self, fault=None):
        self.fault = fault
        self.values = [None]  # handle 0 is memory that was never written
        self.origins = {}  # handle: the operation that made it, and its operands
        self.count = 0
        self.live = set()  # the operations that reached a result

    def store(self, value):
        self.values.append(value)
        return len(self.values) - 1

    def read(self, handle):
        pending = [handle]
        while pending:
            if origin := self.origins.pop(pending.pop(), None):
                self.live.add(origin[0])
                pending += origin[1]
        return self.values[handle]

    def arithmetic(self, function, *handles):
        value = function(*(self.values[handle] for handle in handles))
        result = self.store(value + 1 if self.count == self.fault else value)
        self.origins[result] = self.count, handles
        self.count += 1
        return result

    def op_add(self, a, b, _):
        return self.arithmetic(operator.add, a, b)

    def op_sub(self, a, b, _):
        return self.arithmetic(operator.sub, a, b)

    def op_mul(self, a, b, _):
        return self.arithmetic(operator.mul, a, b)

    def call(self, function, *arguments):
        """Calls an exported function. A list stands for a struct of elements, and is updated in place."""
        library, errors = load(self.harness), []

        @Operate
        def operate(name, a, b, data):
            try:
                return getattr(self, "op_" + name.decode())(a, b, data)
            except Exception as error:  # it cannot unwind through C
                errors.append(error)
                return 0

        structs = {id(x): (x, (Handle * len(x))(*map(self.store, x))) for x in arguments if type(x) is list}
        ctypes.c_void_p.in_dll(library, "operate").value = ctypes.cast(operate, ctypes.c_void_p).value
        entry = ctypes.CFUNCTYPE(ctypes.c_int).in_dll(library, "export_" + function)
        result = entry(*(structs[id(x)][1] if type(x) is list else x for x in arguments))
        if errors:
            raise errors[0]
        for values, handles in structs.values():
            values[:] = map(self.read, handles)
        return result

    def result(self, size, function, *arguments):
        """What a function writes to its first argument, a struct of `size` elements."""
        out = [None] * size
        self.call(function, out, *arguments)
        return out

    def in_place(self, function, first, *arguments):
        """The same, with the result written over the first operand."""
        out = list(first)
        self.call(function, out, out, *arguments)
        return out


def proof(new_machine, most_faults=None):
    """Makes a test of check(machine): it must pass, and fail with a fault in any operation that
    reaches a result. A costly check plants faults in its last few operations only."""

    def decorate(check):
        def test(case):
            machine = new_machine()
            check(machine)
            faults = sorted(machine.live, reverse=True)
            case.assertTrue(faults, "no operation reached a result")
            for fault in faults[:most_faults]:
                with case.assertRaises(AssertionError, msg=f"missed a fault in operation {fault}"):
                    check(new_machine(fault))

        return test

    return decorate
