"""Steps of the intermediate form that are x86-64 instructions, and how GNU C writes them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Union

from .ir import Step, Value

PRELUDE = """\
#ifndef __x86_64__
#error "this code is for x86-64 with BMI2 and ADX"
#endif

/* An operand in a register or in memory. Given the choice, clang copies it to the stack, and gcc loads and
 * spills the limbs of a long element. Denied it, clang 14, sanitizers and -O0 may run out of registers. */
#if !defined(__OPTIMIZE__)
#define CTF_RM "rm"
#define CTF_RM_LONG "rm"
#elif !defined(__clang__)
#define CTF_RM "rm"
#define CTF_RM_LONG "m"
#elif __clang_major__ >= 19 && !__has_feature(address_sanitizer) && !__has_feature(memory_sanitizer)
#define CTF_RM "m"
#define CTF_RM_LONG "m"
#else
#define CTF_RM "rm"
#define CTF_RM_LONG "rm"
#endif

/* Instructions with their destination last, each as {AT&T syntax|Intel syntax}. */
#define CTF_OP2(op, source, to) #op " {%[" #source "], %[" #to "]|%[" #to "], %[" #source "]}\\n\\t"
#define CTF_OPI(op, number, to) #op " {$" #number ", %[" #to "]|%[" #to "], " #number "}\\n\\t"
#define CTF_MULX(x, lo, hi) "mulx {%[" #x "], %[" #lo "], %[" #hi "]|%[" #hi "], %[" #lo "], %[" #x "]}\\n\\t"

"""

Operand = Union[str, int]  # the label of an output or an input, or an immediate
Instruction = tuple[Operand, ...]  # a mnemonic, then its operands with the destination last


class Output(NamedTuple):
    """A register that the instructions may write. It starts as `initial`, if there is one."""

    label: str
    variable: Value
    initial: Value | None
    is_rdx: bool


class Input(NamedTuple):
    """`where` is "register", "memory", "either", "long" (either, for a long element) or "rdx"."""

    label: str
    value: Value
    where: str


@dataclass(frozen=True)
class Assembly(Step):
    """Instructions, in groups that belong together. No flag lives from one such step to the next."""

    groups: Sequence[Sequence[Instruction]]
    outputs: Sequence[Output]
    inputs: Sequence[Input]

    @property
    def defines(self) -> tuple[Value, ...]:
        return tuple(output.variable for output in self.outputs)

    @property
    def uses(self) -> tuple[Value, ...]:
        initial = (output.initial for output in self.outputs if output.initial is not None)
        return (*initial, *(source.value for source in self.inputs))


@dataclass(frozen=True)
class WordInMemory(Step):
    """Keeps the number `variable.max` where an instruction can take it as an operand."""

    variable: Value

    @property
    def defines(self) -> tuple[Value, ...]:
        return (self.variable,)


CONSTRAINTS = {"register": '"r"', "memory": '"m"', "either": "CTF_RM", "long": "CTF_RM_LONG", "rdx": '"d"'}


def _instruction(instruction: Instruction) -> str:
    mnemonic, *operands = instruction
    listed = ", ".join(map(str, operands))
    if mnemonic == "mulx":
        return f"CTF_MULX({listed})"
    return f"CTF_OP{'I' if isinstance(operands[0], int) else 2}({mnemonic}, {listed})"


def statement(step: Assembly, text: Callable[[Value], str], define: Callable[[Value], str]) -> list[str]:
    """The lines of an asm statement. `text` gives the C of a value, and `define` names a new variable."""
    declarations, outputs = [], []
    for label, variable, initial, is_rdx in step.outputs:
        name = define(variable)
        declarations.append(name if initial is None else f"{name} = {text(initial)}")
        outputs.append(f'[{label}] "{"=" if initial is None else "+"}&{"d" if is_rdx else "r"}"({name})')
    inputs = [
        f"{f'[{label}] ' if label else ''}{CONSTRAINTS[where]}({'(uint64_t)' * (x.op == 'const')}{text(x)})"
        for label, x, where in step.inputs
    ]
    first, *others = (" ".join(map(_instruction, group)) for group in step.groups)
    return [
        f"uint64_t {', '.join(declarations)};",
        f"__asm__({first}",
        *(f"        {line}" for line in others),
        *(f"        : {part}".rstrip() for part in (", ".join(outputs), ", ".join(inputs), '"cc");')),
    ]
