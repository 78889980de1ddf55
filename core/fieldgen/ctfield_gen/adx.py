"""The x86-64 target: multiword primitives as short MULX/ADCX/ADOX statements.

Each statement is one carry chain or one row of a product. No flag lives from one to the next, and the C
compiler allocates the registers, so the same formulas serve any size.
"""

from __future__ import annotations

from collections.abc import Sequence

from .ir import Function, Value, ones
from .multiword import Arithmetic, Number
from .x86 import Assembly, Input, Instruction, Operand, Output, WordInMemory

REGISTERS = 12  # what is left beside the stack and frame pointers and the base addresses of operands
ROW_WORDS = 8  # the most that one statement takes, within REGISTERS and the compilers' limit of 30 operands
SQUARE_WORDS = 4


class _Assembly:
    """One Assembly step under construction. Its methods give the operands that instructions take."""

    def __init__(self, target: Adx) -> None:
        self.target = target
        self.f = target.f
        self.groups: list[Sequence[Instruction]] = []
        self.outputs: dict[str, Output] = {}
        self.inputs: dict[Value, str] = {}
        self.multiplier: list[Input] = []

    def _in_place(self, value: Value) -> Value:
        return self.f.homes.get(value, value)

    def register(
        self, label: str, initial: Value | None = None, bound: int = ones(64), is_rdx: bool = False
    ) -> str:
        self.outputs[label] = Output(
            label, self.f.variable(bound), initial and self._in_place(initial), is_rdx
        )
        return label

    def registers(self, initial: Sequence[Value]) -> list[str]:
        return [self.register(f"t{i}", value) for i, value in enumerate(initial)]

    def source(self, value: Value, immediate: bool = False) -> Operand:
        """An immediate has 32 bits, and is extended by its sign."""
        if value.op == "const" and immediate and not ones(31) < value.max <= ones(64) - (1 << 31):
            return value.max - (value.max >> 63 << 64)
        return self.inputs.setdefault(value, f"s{len(self.inputs)}")

    def multiply_by(self, value: Value) -> None:
        self.multiplier = [Input("", self._in_place(value), "rdx")]

    def emit(self, *instructions: Instruction) -> None:
        self.groups.append(instructions)

    def _input(self, label: str, value: Value, free_registers: int) -> Input:
        """Only a computed value is asked for in a register."""
        if value.op == "const":
            return Input(label, self.target.in_memory(value.max), "memory")
        if value in self.f.homes or free_registers <= 0:
            return Input(label, self._in_place(self.f.let(value)), "either")
        return Input(label, value, "register")

    def finish(self, wanted: Sequence[str]) -> list[Value]:
        free = REGISTERS - len(self.outputs) - len(self.multiplier)
        inputs = []
        for value, label in self.inputs.items():
            inputs.append(self._input(label, value, free))
            free -= inputs[-1].where == "register"
        self.f.steps.append(Assembly(self.groups, list(self.outputs.values()), inputs + self.multiplier))
        return [self.outputs[label].variable for label in wanted]


class Adx(Arithmetic):
    """What is too long for one statement is cut into several, or left to portable C."""

    description = "x86-64 with BMI2 and ADX"
    cheap_chains = True

    def __init__(self, function: Function) -> None:
        super().__init__(function)
        self.pool: dict[int, Value] = {}

    def in_memory(self, number: int) -> Value:
        if number not in self.pool:
            self.pool[number] = self.f.variable(number, f"k{len(self.pool)}")
            self.f.steps.append(WordInMemory(self.pool[number]))
        return self.pool[number]

    def _emit_chain(self, asm: _Assembly, op: str, xs: Sequence[Value], ys: Sequence[Value]) -> list[str]:
        first, rest = ("add", "adc") if op == "addc" else ("sub", "sbb")
        words = asm.registers(xs)
        steps = [(rest if i else first, asm.source(y, True), t) for i, (t, y) in enumerate(zip(words, ys))]
        for i in range(0, len(steps), 4):
            asm.emit(*steps[i : i + 4])
        return words

    def chain(self, op: str, xs: Sequence[Value], ys: Sequence[Value], keep_flag: bool) -> list[Value]:
        if len(xs) > ROW_WORDS + 1:
            return super().chain(op, xs, ys, keep_flag)
        asm = _Assembly(self)
        words = self._emit_chain(asm, op, xs, ys)
        if not keep_flag:
            return asm.finish(words)
        mask = asm.register("mask")
        asm.emit(("sbb", mask, mask))
        *results, flag = asm.finish([*words, mask])
        return [*results, flag.bit()]

    def subtract_if_fits(self, x: Number, modulus: int) -> list[Value]:
        count = self.size(modulus)
        if count >= ROW_WORDS:
            return super().subtract_if_fits(x, modulus)
        asm = _Assembly(self)
        xs = [self.f.let(word) for word in x.words]
        words = self._emit_chain(asm, "subb", xs, self.padded(self.constant(modulus), len(xs)))[:count]
        steps = [("cmovc", asm.source(word), t) for word, t in zip(xs, words)]
        for i in range(0, count, 4):
            asm.emit(*steps[i : i + 4])
        return asm.finish(words)

    def row(self, acc: Sequence[Value], xs: Sequence[Value], y: Value) -> list[Value]:
        y = self.f.let(y)
        pieces = -(-len(xs) // ROW_WORDS)
        step = -(-len(xs) // pieces)
        words, carry = [], self.zero
        for i in range(0, len(xs), step):
            addends, factors = acc[i : i + step], xs[i : i + step]
            if all(addend.equals(0) for addend in addends):
                *part, carry = self._product(factors, y, carry)
            else:
                *part, carry = self._accumulate(addends, factors, y, carry)
            words += part
        return [*words, carry]

    def _product(self, xs: Sequence[Value], y: Value, carry: Value) -> list[Value]:
        """xs * y + carry, on one carry chain."""
        asm = _Assembly(self)
        asm.multiply_by(y)
        words = [asm.register(f"t{i}") for i in range(len(xs) + 1)]
        additions = ["add"] + ["adc"] * len(xs)
        lead = [] if carry.equals(0) else [(additions.pop(0), asm.source(carry), words[0])]
        asm.emit(("mulx", asm.source(xs[0]), words[0], words[1]), *lead)
        lo = asm.register("lo") if len(xs) > 1 else ""
        for x, here, above in zip(xs[1:], words[1:], words[2:]):
            asm.emit(("mulx", asm.source(x), lo, above), (additions.pop(0), lo, here))
        if additions[0] == "adc":
            asm.emit(("adc", 0, words[-1]))
        return asm.finish(words)

    def _accumulate(self, acc: Sequence[Value], xs: Sequence[Value], y: Value, carry: Value) -> list[Value]:
        """acc + xs * y + carry: the low halves of the products ride on OF, and the high halves on CF."""
        asm = _Assembly(self)
        asm.multiply_by(y)
        words = asm.registers(acc)
        top, lo, hi = (asm.register(label) for label in ("top", "lo", "hi"))
        asm.emit(("xor", top, top), *([] if carry.equals(0) else [("adcx", asm.source(carry), words[0])]))
        for x, here, above in zip(xs[:-1], words, words[1:]):
            if x.equals(0):
                asm.emit(("adox", top, here), ("adcx", top, above))
            else:
                asm.emit(("mulx", asm.source(x), lo, hi), ("adox", lo, here), ("adcx", hi, above))
        asm.emit(("mulx", asm.source(xs[-1]), lo, hi), ("adox", lo, words[-1]))
        asm.emit(("adcx", top, hi), ("adox", top, hi))
        return asm.finish([*words, hi])

    def double_add_squares(self, cross: Number, x: Number) -> list[Value]:
        half = self.padded(cross, 2 * len(x.words))
        pieces = -(-len(x.words) // SQUARE_WORDS)
        step = -(-len(x.words) // pieces)
        words, carry = [], self.zero
        for i in range(0, len(x.words), step):
            last = i + step >= len(x.words)
            part = self._diagonal(half[2 * i : 2 * (i + step)], x.words[i : i + step], carry, not last)
            carry = self.zero if last else part.pop()
            words += part
        return words

    def _diagonal(
        self, half: Sequence[Value], xs: Sequence[Value], carry: Value, spills: bool
    ) -> list[Value]:
        """2 * half + the squares of xs + a carry of at most 2. Doubling rides on CF, and adding on OF."""
        asm = _Assembly(self)
        words = asm.registers(half)
        factor, lo, hi = asm.register("x", is_rdx=True), asm.register("lo", bound=2), asm.register("hi")
        for i, x in enumerate(xs):
            asm.emit(("mov", asm.source(x), factor), ("mulx", factor, lo, hi))
            if i == 0:
                add_carry = [] if carry.equals(0) else [("add", asm.source(carry), lo), ("adc", 0, hi)]
                asm.emit(*add_carry, ("xor", factor, factor))
            even, odd = words[2 * i : 2 * i + 2]
            asm.emit(("adcx", even, even), ("adox", lo, even), ("adcx", odd, odd), ("adox", hi, odd))
        if spills:
            asm.emit(("mov", 0, lo), ("mov", 0, hi), ("adcx", hi, lo), ("adox", hi, lo))
        return asm.finish([*words, lo] if spills else words)
