"""Prints the intermediate form as C."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from .ir import Chain, Function, Let, Step, Value, inputs, ones

COLUMNS = 110
OPERATORS = {"add": "+", "sub": "-", "mul": "*", "mul_wrap": "*", "and": "&", "bit": "&", "or": "|"}
SHIFTS = {"shl": "<<", "shl_wrap": "<<", "shr": ">>"}
# What may stand without parentheses to the left and to the right of an operator.
BARE_LEFT = {"+": "+-*", "|": "|", "*": "*"}
BARE_RIGHT = {"+": "*"}


def c_type(word: int, wide: bool) -> str:
    return {32: "uint32_t", 64: "uint64_t", 128: "ctf_u128"}[2 * word if wide else word]


def literal(number: int) -> str:
    return f"{number}u" if number < 1024 else f"{number:#x}u"


def initializer(items: Sequence[str], per_line: int) -> str:
    rows = (", ".join(items[i : i + per_line]) for i in range(0, len(items), per_line))
    return "{\n" + "".join(f"    {row},\n" for row in rows) + "}"


def wrap(line: str, indent: str = "    ") -> str:
    """Breaks a long statement after a + or a comma."""
    if len(indent + line) <= COLUMNS or line.startswith("/*"):
        return indent + line
    glued = line.replace(" ", "\0").replace("+\0", "+ ").replace(",\0", ", ").replace("|\0", "| ")
    lines = textwrap.wrap(
        glued,
        COLUMNS,
        initial_indent=indent,
        subsequent_indent=indent + "    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join(lines).replace("\0", " ")


class Body:
    """The statements of one function. Every expression has the C type that its bound calls for."""

    def __init__(self, function: Function) -> None:
        self.word = function.word
        self.steps = function.schedule()
        self.used = {value for step in self.steps for value in inputs(step)}
        self.names: dict[Value, str] = {}
        self.count = 0

    def lines(self) -> list[str]:
        return [wrap(line) for step in self.steps for line in self._step(step)]

    def _define(self, variable: Value, letter: str = "x") -> str:
        self.count += not variable.text
        self.names[variable] = variable.text or f"{letter}{self.count}"
        return self.names[variable]

    def _step(self, step: Step) -> list[str]:
        if isinstance(step, Let):
            kind = c_type(self.word, step.variable.wide)
            return [f"const {kind} {self._define(step.variable)} = {self._text(step.value)};"]
        if isinstance(step, Chain):
            return self._chain(step)
        fields = {f"u{i}": self._text(use) for i, use in enumerate(step.uses)}
        fields.update({f"t{i}": fields[f"u{i}"].replace(" ", "") for i in range(len(step.uses))})
        fields.update({f"d{i}": self._define(variable) for i, variable in enumerate(step.defines)})
        return step.form.format(**fields).split("\n")

    def _chain(self, chain: Chain) -> list[str]:
        kind, flag = c_type(self.word, False), self._define(chain.flag, "c")
        lines = [f"{kind} {flag} = 0;"]
        for result, x, y in zip(chain.results, chain.xs, chain.ys):
            call = f"ctf_{chain.op}{self.word}({self._text(x)}, {self._text(y)}, &{flag});"
            lines.append(f"const {kind} {self._define(result)} = {call}" if result in self.used else call)
        return lines

    def _text(self, value: Value) -> str:
        return self._expression(value)[0]

    def _operand(self, value: Value, bare: str = "", widen: bool = False) -> str:
        text, operator = self._expression(value)
        if widen:
            return f"({c_type(self.word, True)})" + (f"({text})" if operator else text)
        return f"({text})" if operator and operator not in bare else text

    def _expression(self, value: Value) -> tuple[str, str]:
        """The C of a value, and its outermost binary operator, if any."""
        if value.op == "const":
            return literal(value.max), ""
        if not value.args:
            return self.names.get(value, value.text), ""
        x = value.args[0]
        if value.op in ("mask", "zero_mask"):
            return f"ctf_{value.op}{self.word}({self._text(x)})", ""
        if value.op == "not":
            return "~" + self._operand(x), ""
        if value.op == "low":
            return self._low(x, value.amount)
        widen = value.wide and not any(arg.wide for arg in value.args)
        if value.op in SHIFTS:
            operator, right = SHIFTS[value.op], str(value.amount)
        else:
            operator = OPERATORS[value.op]
            right = self._operand(value.args[1], BARE_RIGHT.get(operator, ""))
        text = f"{self._operand(x, BARE_LEFT.get(operator, ''), widen)} {operator} {right}"
        if x.wide and not value.wide:
            return f"({c_type(self.word, False)})({text})", ""
        return text, operator

    def _low(self, x: Value, bits: int) -> tuple[str, str]:
        text = self._operand(x)
        if x.wide and bits <= self.word:
            text = f"({c_type(self.word, False)}){text}"
        return (text, "") if bits == self.word else (f"{text} & {literal(ones(bits))}", "&")
