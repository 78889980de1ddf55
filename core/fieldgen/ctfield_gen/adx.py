"""The x86-64 target: multiword primitives as short MULX/ADCX/ADOX statements.

Each statement is one carry chain or one row of a product. No flag lives from one to the next, and the C
compiler allocates the registers, so the same formulas serve any size.
"""

from __future__ import annotations

from collections.abc import Sequence

from .ir import Function, Statement, Value, ones
from .multiword import Arithmetic, Number

REGISTERS = 12  # what is left beside the stack and frame pointers and the base addresses of operands
ROW_WORDS = 8  # the most that one statement takes, within REGISTERS and the compilers' limit of 30 operands
SQUARE_WORDS = 4

PRELUDE = """\
#ifndef __x86_64__
#error "this code is for x86-64 with BMI2 and ADX"
#endif

/* An operand in a register or in memory. Given the choice, clang would copy it to the stack.
 * Denied it, clang 14 may want a register for each address, and run out. */
#if defined(__clang__) && __clang_major__ >= 19 && defined(__OPTIMIZE__)
#define CTF_RM "m"
#else
#define CTF_RM "rm"
#endif

"""


class _Assembly:
    """One asm statement. Its methods give the text by which instructions name an operand."""

    def __init__(self, target: Adx) -> None:
        self.target = target
        self.f = target.f
        self.lines: list[str] = []
        self.declarations: list[str] = []
        self.outputs: list[str] = []
        self.inputs: dict[Value, int] = {}
        self.multiplier: list[str] = []
        self.results: dict[str, Value] = {}
        self.uses: list[Value] = []

    def _use(self, value: Value) -> str:
        self.uses.append(self.f.homes.get(value, value))
        return f"{{u{len(self.uses) - 1}}}"

    def register(
        self, label: str, initial: Value | None = None, bound: int = ones(64), kind: str = "r"
    ) -> str:
        name = f"{{d{len(self.results)}}}"
        self.declarations.append(name if initial is None else f"{name} = {self._use(initial)}")
        self.outputs.append(f'[{label}] "{"=" if initial is None else "+"}&{kind}"({name})')
        self.results[f"%[{label}]"] = self.f.variable(bound)
        return f"%[{label}]"

    def registers(self, initial: Sequence[Value]) -> list[str]:
        return [self.register(f"t{i}", value) for i, value in enumerate(initial)]

    def source(self, value: Value, immediate: bool = False) -> str:
        if value.op == "const" and immediate and not ones(31) < value.max <= ones(64) - (1 << 31):
            return f"${value.max - (value.max >> 63 << 64)}"
        return f"%[s{self.inputs.setdefault(value, len(self.inputs))}]"

    def multiply_by(self, value: Value) -> None:
        self.multiplier = [f'"d"({"(uint64_t)" * (value.op == "const")}{self._use(value)})']

    def emit(self, *instructions: str) -> None:
        self.lines.append("; ".join(instructions))

    def _input(self, value: Value, free_registers: int) -> tuple[str, int]:
        """The operand, and the registers that it takes. Only a computed value is asked for in one."""
        if value.op == "const":
            return f'"m"({self._use(self.target.in_memory(value.max))})', 0
        if value in self.f.homes or free_registers <= 0:
            return f"CTF_RM({self._use(self.f.let(value))})", 0
        return f'"r"({self._use(value)})', 1

    def finish(self, wanted: Sequence[str]) -> list[Value]:
        free = REGISTERS - len(self.outputs) - len(self.multiplier)
        inputs = []
        for value, index in self.inputs.items():
            operand, taken = self._input(value, free)
            inputs.append(f"[s{index}] {operand}")
            free -= taken
        text = "\n        ".join(f'"{line}\\n\\t"' for line in self.lines)
        operands = (", ".join(self.outputs), ", ".join(inputs + self.multiplier), '"cc");')
        form = f"uint64_t {', '.join(self.declarations)};\n__asm__({text}"
        form += "".join(f"\n        : {part}".rstrip() for part in operands)
        self.f.steps.append(Statement(form, tuple(self.results.values()), tuple(self.uses)))
        return [self.results[operand] for operand in wanted]


class Adx(Arithmetic):
    """What is too long for one statement is cut into several, or left to portable C."""

    description = "x86-64 with BMI2 and ADX"
    prelude = PRELUDE
    cheap_chains = True

    def __init__(self, function: Function) -> None:
        super().__init__(function)
        self.pool: dict[int, Value] = {}

    def in_memory(self, number: int) -> Value:
        if number not in self.pool:
            self.pool[number] = self.f.variable(number, f"k{len(self.pool)}")
            self.f.steps.append(
                Statement(f"static const uint64_t {{d0}} = {number:#x}u;", (self.pool[number],))
            )
        return self.pool[number]

    def _emit_chain(self, asm: _Assembly, op: str, xs: Sequence[Value], ys: Sequence[Value]) -> list[str]:
        first, rest = ("add", "adc") if op == "addc" else ("sub", "sbb")
        words = asm.registers(xs)
        steps = [
            f"{rest if i else first} {asm.source(y, True)}, {t}" for i, (t, y) in enumerate(zip(words, ys))
        ]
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
        asm.emit(f"sbb {mask}, {mask}")
        *results, flag = asm.finish([*words, mask])
        return [*results, flag.bit()]

    def subtract_if_fits(self, x: Number, modulus: int) -> list[Value]:
        count = self.size(modulus)
        if count >= ROW_WORDS:
            return super().subtract_if_fits(x, modulus)
        asm = _Assembly(self)
        xs = [self.f.let(word) for word in x.words]
        words = self._emit_chain(asm, "subb", xs, self.padded(self.constant(modulus), len(xs)))[:count]
        steps = [f"cmovc {asm.source(word)}, {t}" for word, t in zip(xs, words)]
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
        lead = [] if carry.equals(0) else [f"{additions.pop(0)} {asm.source(carry)}, {words[0]}"]
        asm.emit(f"mulx {asm.source(xs[0])}, {words[0]}, {words[1]}", *lead)
        lo = asm.register("lo") if len(xs) > 1 else ""
        for x, here, above in zip(xs[1:], words[1:], words[2:]):
            asm.emit(f"mulx {asm.source(x)}, {lo}, {above}", f"{additions.pop(0)} {lo}, {here}")
        if additions[0] == "adc":
            asm.emit(f"adc $0, {words[-1]}")
        return asm.finish(words)

    def _accumulate(self, acc: Sequence[Value], xs: Sequence[Value], y: Value, carry: Value) -> list[Value]:
        """acc + xs * y + carry: the low halves of the products ride on OF, and the high halves on CF."""
        asm = _Assembly(self)
        asm.multiply_by(y)
        words = asm.registers(acc)
        top, lo, hi = (asm.register(label) for label in ("top", "lo", "hi"))
        asm.emit(f"xor {top}, {top}", *([] if carry.equals(0) else [f"adcx {asm.source(carry)}, {words[0]}"]))
        for x, here, above in zip(xs[:-1], words, words[1:]):
            if x.equals(0):
                asm.emit(f"adox {top}, {here}", f"adcx {top}, {above}")
            else:
                asm.emit(f"mulx {asm.source(x)}, {lo}, {hi}", f"adox {lo}, {here}", f"adcx {hi}, {above}")
        asm.emit(f"mulx {asm.source(xs[-1])}, {lo}, {hi}", f"adox {lo}, {words[-1]}")
        asm.emit(f"adcx {top}, {hi}", f"adox {top}, {hi}")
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
        factor, lo, hi = asm.register("x", kind="d"), asm.register("lo", bound=2), asm.register("hi")
        for i, x in enumerate(xs):
            asm.emit(f"mov {asm.source(x)}, {factor}", f"mulx {factor}, {lo}, {hi}")
            if i == 0:
                add_carry = [] if carry.equals(0) else [f"add {asm.source(carry)}, {lo}", f"adc $0, {hi}"]
                asm.emit(*add_carry, f"xor {factor}, {factor}")
            even, odd = words[2 * i : 2 * i + 2]
            asm.emit(f"adcx {even}, {even}", f"adox {lo}, {even}", f"adcx {odd}, {odd}", f"adox {hi}, {odd}")
        if spills:
            asm.emit(f"mov $0, {lo}", f"mov $0, {hi}", f"adcx {hi}, {lo}", f"adox {hi}, {lo}")
        return asm.finish([*words, lo] if spills else words)
