"""Prints a field as a Rust module. Functions return their results, so nothing aliases.

Arithmetic is by the wrapping_ methods: they never wrap here, but `+` would branch under overflow checks.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence

from ..errors import Refused
from ..field import Field
from ..ir import (
    Call,
    Chain,
    Constant,
    Exact,
    Function,
    Let,
    Local,
    Reference,
    Return,
    Step,
    Store,
    Value,
    inputs,
    ones,
)
from ..primes import odd_part, root_of_unity
from . import carry_chains, rust_assembly, rust_targets, template

SYNTAX = template.Syntax("rust", "rs", "[]", "    ", "&")
COLUMNS = 100
KEYWORDS = """
_ abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen
if impl in let loop macro match mod move mut override priv pub ref return self Self static struct super trait
true try type typeof unsafe unsized use virtual where while yield
""".split()
METHODS = {"add": "add", "sub": "sub", "mul": "mul", "mul_wrap": "mul"}
OPERATORS = {"and": "&", "bit": "&", "or": "|", "shl": "<<", "shl_wrap": "<<", "shr": ">>"}
TYPES = {"tight": "Limbs", "loose": "Limbs", "bytes": "[u8; BYTES]", "wide": "[u8; 2 * BYTES]"}
# Debug builds would give each inlined copy a frame of its own.
FORCED = ["#[cfg_attr(debug_assertions, inline)]", "#[cfg_attr(not(debug_assertions), inline(always))]"]
POWER = """
    /// power: {label} = {exponent:#x}
    #[allow(non_snake_case)]
    #[inline(never)]
    pub fn pow_{label}(&self) -> Self {{
        Wiper.run(|| self.run_chain({chain}))
    }}
"""


def _name(name: str) -> str:
    return "input" if name == "in" else name


def _tuple(items: Sequence[str]) -> str:
    return items[0] if len(items) == 1 else f"({', '.join(items)})"


def _wrap(line: str) -> str:
    """Breaks a long statement before an addition or after a comma."""
    if line.startswith("//"):
        return "    " + line
    glued = line.replace(" ", "\0").replace(".wrapping_add", " .wrapping_add")
    glued = re.sub(r",\0(?![\w[\]]+\))", ", ", glued)
    lines = textwrap.wrap(glued, COLUMNS - 4, subsequent_indent="\t", break_long_words=False)
    text = "\n".join("    " + line for line in lines).replace(" .", ".")
    return text.replace("\0", " ").replace("\t", "    ")


class Body:
    """One function. An expression is a pair: its text, and whether that needs parentheses as an operand."""

    def __init__(self, function: Function, field: Field) -> None:
        self.function = function
        self.field = field
        self.word = function.word
        self.steps = function.schedule()
        self.used = {value for step in self.steps for value in inputs(step)}
        self.names: dict[Value, str] = {}
        self.count = 0
        self.lines: list[str] = []
        self.stored: dict[str, list[str]] = {}  # the limbs of each element that is being written
        self.answer: list[str] = []

    def definition(self) -> str:
        parameters, answers = self.function.signature
        written = [x for x in parameters if x.written]
        self.lines += (f"let mut {x.name} = [0; BYTES];" for x in written if x.kind == "bytes")
        for step in self.steps:
            self._step(step)
        result = _tuple([x.name for x in written] + self.answer)
        if self.lines and self.lines[-1].startswith(f"let {result} = "):
            result = self.lines.pop().partition(" = ")[2].removesuffix(";")
        taken = (
            f"{_name(x.name)}: {'u32' if x.kind == 'word' else '&' + TYPES[x.kind]}"
            for x in parameters
            if x.read
        )
        returned = _tuple([TYPES[x.kind] for x in written] + ["Word"] * answers)
        head = [
            *(FORCED if self._is_hot() else ["#[inline]"]),
            f"pub {'const ' * (len(parameters) == 1 and not answers)}fn fe_{self.function.name}"
            f"({', '.join(taken)}) -> {returned} {{",
        ]
        return "\n".join([*head, *map(_wrap, [*self.lines, result]), "}\n"])

    def _is_hot(self) -> bool:
        """Whether to force inlining. A result that comes back through memory is often copied with wider loads
        than stored it, which stalls the processor for a fifth of a short product."""
        is_short = self.word == 64 and len(self.field.weights) <= 6
        return is_short and self.function.name in ("add", "sub", "loose_mul", "loose_sqr")

    def _fresh(self, letter: str = "x") -> str:
        self.count += 1
        return f"{letter}{self.count}"

    def _define(self, variable: Value) -> str:
        self.names[variable] = variable.name or self._fresh()
        return self.names[variable]

    def _step(self, step: Step) -> None:
        if isinstance(step, Let):
            text = self._as(step.value, step.variable.wide)[0]
            self.lines.append(f"let {self._define(step.variable)} = {text};")
        elif isinstance(step, Chain):
            self._chain(step)
        elif isinstance(step, Store):
            self._store(step.target, self._as(step.value, False))
        elif isinstance(step, Constant):
            self.lines.append(f"let {step.name} = [{', '.join(map(self._literal, step.limbs))}];")
        elif isinstance(step, Call):
            self._call(step)
        elif isinstance(step, Return):
            self.answer = [self._text(step.value)]
        elif isinstance(step, Exact):
            lists = [" ".join(map(self._named, xs)) for xs in (step.rest, step.x, step.quotient)]
            self.lines.append("// exact: [{}] = [{}] - p * [{}]".format(*lists))
        else:
            assert isinstance(step, Local)  # which its first value declares

    def _named(self, value: Value) -> str:
        if value.op in ("const", "var"):
            return self._text(value)
        name = self._fresh()
        self.lines.append(f"let {name} = {self._text(value)};")
        return name

    def _chain(self, chain: Chain) -> None:
        flag = self._literal(0)
        for result, x, y in zip(chain.results, chain.xs, chain.ys):
            call = f"{chain.op}({self._text(x)}, {self._text(y)}, {flag})"
            name = self._define(result) if result in self.used else "_"
            flag = "_" if result is chain.results[-1] and chain.flag not in self.used else self._fresh("c")
            self.lines += [f"let ({name}, {flag}) = {call};"] if (name, flag) != ("_", "_") else []
        self.names[chain.flag] = flag

    def _store(self, target: Value, value: tuple[str, bool]) -> None:
        if target.op == "bytes":
            self.lines.append(f"store(&mut {target.name}, {target.amount}, {value[0]});")
        elif target.op == "byte":
            self.lines.append(f"{target.name}[{target.amount}] = {self._operand(value)} as u8;")
        else:
            limbs = self.stored.setdefault(target.name, [])
            limbs.append(value[0])
            if len(limbs) == len(self.field.weights):
                self.lines.append(f"let {target.name} = [{', '.join(self.stored.pop(target.name))}];")

    def _call(self, call: Call) -> None:
        own = {x.name: x.kind for x in self.function.signature.parameters if x.read}
        arguments, results = [], []
        for parameter, x in zip(self.field.signatures[call.function].parameters, call.arguments):
            if not isinstance(x, Reference):
                word = x.name if x.op == "argument" else self._text(x)
                arguments.append(word if x.op == "argument" or self.word == 32 else f"{word} as u32")
                continue
            results += [x.name] if parameter.written else []
            if own.get(x.name) == "wide":
                arguments.append(f"&part({_name(x.name)}, {x.offset})")
            elif parameter.read:
                arguments.append(_name(x.name) if x.name in own else f"&{x.name}")
        results += [self._define(call.result)] if call.result else []
        self.lines.append(f"let {_tuple(results)} = fe_{call.function}({', '.join(arguments)});")

    # Expressions.

    def _type(self, wide: bool) -> str:
        return f"u{self.word << wide}"

    def _literal(self, number: int, wide: bool = False) -> str:
        return f"{number if number < 1024 else hex(number)}_{self._type(wide)}"

    def _text(self, value: Value) -> str:
        return self._as(value, value.wide)[0]

    def _operand(self, expression: tuple[str, bool]) -> str:
        return f"({expression[0]})" if expression[1] else expression[0]

    def _as(self, value: Value, wide: bool) -> tuple[str, bool]:
        """The value in one word or two; in one, its low word."""
        if value.op == "const":
            return self._literal(value.max, wide), False
        text, is_compound, is_wide = self._expression(value)
        if is_wide == wide:
            return text, is_compound
        if wide:
            return f"widen({text})", False
        return f"{self._operand((text, is_compound))} as {self._type(False)}", True

    def _expression(self, value: Value) -> tuple[str, bool, bool]:
        """Returns whether its type is the wide one, too."""
        if not value.args:
            return (
                self._place(value),
                value.op == "byte" or value.op == "argument" and self.word == 64,
                value.wide,
            )
        x, y = value.args[0], value.args[-1]
        if value.op in ("mask", "zero_mask"):
            return f"{value.op}({self._text(x)})", False, False
        if value.op == "not":
            return f"!{self._operand(self._as(x, False))}", True, False
        if value.op == "low":
            wide, whole = value.wide, self._as(x, value.wide)
            if value.amount == self.word:
                return *whole, False
            return f"{self._operand(whole)} & {self._literal(ones(value.amount), wide)}", True, wide
        if value.op == "mul" and not value.wide and 1 in (x.max, y.max):
            # The optimiser reads a product by a bit as a choice, for which a Cortex-M0 must branch.
            bit, other = (x, y) if x.max == 1 else (y, x)
            mask = f"mask({self._as(bit, False)[0]})"
            if other.equals(ones(self.word)):
                return mask, False, False
            return f"{mask} & {self._operand(self._as(other, False))}", True, False
        if value.op == "mul" and value.wide and not (x.wide or y.wide):
            return f"product({self._text(x)}, {self._text(y)})", False, True
        wide = value.wide or x.wide or y.wide
        if value.op == "mul" and wide:
            return f"wide_product({self._as(x, True)[0]}, {self._as(y, True)[0]})", False, True
        left = self._operand(self._as(x, wide))
        if value.op in METHODS:
            return f"{left}.wrapping_{METHODS[value.op]}({self._as(y, wide)[0]})", False, wide
        right = self._operand(self._as(y, wide)) if len(value.args) == 2 else value.amount
        return f"{left} {OPERATORS[value.op]} {right}", True, wide

    def _place(self, x: Value) -> str:
        name = _name(x.name)
        if x.op == "var":
            return self.names[x]
        if x.op == "argument":
            return name if self.word == 32 else f"{name} as u64"
        if x.op == "bytes":
            return f"load({name}, {x.amount})"
        return f"{name}[{x.amount}]" + (f" as {self._type(False)}" if x.op == "byte" else "")


def _root_table(field: Field, root: int) -> str:
    """The constant ROOTS of the template, for this root of unity."""
    p, (digits, bits) = field.p, template.root_digits(field)
    padding = digits * bits - odd_part(p - 1)[1]

    def entry(exponent: int) -> str:
        return SYNTAX.row(map(hex, field.limbs_of((pow(root, exponent >> padding, p) << field.scale) % p)))

    rows = [SYNTAX.table([entry(d << bits * i) for d in range(1 << bits)], 1, 1) for i in range(digits)]
    return SYNTAX.table(rows, 1)


def _section(field: Field, condition: str, root: int) -> str:
    functions = (Body(carry_chains.build(field, name), field).definition() for name in template.OPERATIONS)
    gaps = {
        **template.section_gaps(field, functions),
        "condition": rust_targets.attribute(condition),
        "scale": field.scale,
        "shifts": SYNTAX.row(field.weights),
        "roots": _root_table(field, root),
    }
    return SYNTAX.fill("section", gaps)


def _traits(request: template.Request, p: int, root: int) -> str:
    if not request.traits:
        return ""
    parts = [SYNTAX.fill("traits", {})]
    if request.generator is not None:
        numbers = {
            "p": p,
            "half": p + 1 >> 1,
            "generator": request.generator,
            "root_inverse": pow(root, -1, p),
            "delta": pow(request.generator, 1 << odd_part(p - 1)[1], p),
        }
        parts.append(SYNTAX.fill("ff", {key: hex(number) for key, number in numbers.items()}))
    return "\n".join([*parts, ""])


def source(request: template.Request, fields: Sequence[Field]) -> str:
    """The module, with a section for each of `fields`, which differ in their word size."""
    if request.name in KEYWORDS:
        raise Refused(f"NAME '{request.name}' is a keyword of Rust, and cannot name a module")
    p, words = fields[0].p, [field.word for field in fields]
    root = pow(request.generator, odd_part(p - 1)[0], p) if request.generator else root_of_unity(p)
    on_arm = request.has_arm_assembly
    sections = (_section(field, rust_targets.condition(field.word, words, on_arm), root) for field in fields)
    gaps = {
        **template.module_gaps(SYNTAX, request, fields[0]),
        "fixed_powers": "".join(
            POWER.format(label=label, exponent=e, chain=SYNTAX.chain(e, 2))
            for label, e in request.powers.items()
        ),
        "traits": _traits(request, p, root),
        "guards": rust_targets.guards(words, request.trusts_multiplier),
        "short_multiplier": rust_targets.short_multiplier(request.trusts_multiplier),
        "stand_ins": "".join(rust_assembly.module(target, fields[0]) for target in request.targets),
        "sections": "\n".join(sections),
    }
    return SYNTAX.fill("module", gaps)
