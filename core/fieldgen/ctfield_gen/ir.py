"""The typed intermediate form: straight-line programs over bounded, non-negative integers.

Every Value knows its largest possible value, which gives it its type: one word or two. An operation
whose result might fit neither raises OutOfBounds, so a program that exists has no overflow.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Union

from .errors import OutOfBounds


@dataclass(frozen=True, eq=False)
class Value:
    """An expression in 0..max. `op` is "const", "var", "read" (of the C lvalue `text`) or an operator."""

    word: int
    op: str
    max: int
    args: tuple[Value, ...] = ()
    amount: int = 0  # the bit count of "shr", "shl", "shl_wrap" and "low"
    text: str = ""  # of a "var": its name, if it has a fixed one

    def __post_init__(self) -> None:
        limit = self.word if self.op == "const" and self.word == 64 else 2 * self.word
        if self.max >> limit:
            raise OutOfBounds(f"a value may need {self.max.bit_length()} bits, and only {limit} are at hand")

    @property
    def wide(self) -> bool:
        return self.max >> self.word != 0

    def equals(self, number: int) -> bool:
        return self.op == "const" and self.max == number

    def _lift(self, other: Operand) -> Value:
        return other if isinstance(other, Value) else const(self.word, other)

    def _apply(self, op: str, bound: int, *others: Value, amount: int = 0) -> Value:
        """The operation as a Value. Its bound is exact on constants, which folds them."""
        args = (self, *others)
        if bound == 0 or all(arg.op == "const" for arg in args):
            return const(self.word, bound)
        return Value(self.word, op, bound, args, amount)

    def __add__(self, other: Operand) -> Value:
        y = self._lift(other)
        if self.equals(0) or y.equals(0):
            return y if self.equals(0) else self
        return self._apply("add", self.max + y.max, y)

    def __rsub__(self, minuend: int) -> Value:
        if minuend < self.max:
            raise OutOfBounds("a difference may be negative")
        return Value(self.word, "sub", minuend, (const(self.word, minuend), self))

    def __mul__(self, other: Operand) -> Value:
        y = self._lift(other)
        if self.equals(1) or y.equals(1):
            return y if self.equals(1) else self
        return self._apply("mul", self.max * y.max, y)

    def __lshift__(self, amount: int) -> Value:
        return self._apply("shl", self.max << amount, amount=amount) if amount else self

    def __rshift__(self, amount: int) -> Value:
        return self._apply("shr", self.max >> amount, amount=amount) if amount else self

    def __and__(self, other: Operand) -> Value:
        y = self._lift(other)
        return self._apply("and", self.max & y.max if self.op == y.op == "const" else min(self.max, y.max), y)

    def __or__(self, other: Value) -> Value:
        if self.equals(0) or other.equals(0):
            return other if self.equals(0) else self
        bound = min(self.max + other.max, ones(max(self.max, other.max).bit_length()))
        return self._apply("or", self.max | other.max if self.op == other.op == "const" else bound, other)

    def __invert__(self) -> Value:
        return Value(self.word, "not", ones(self.word), (self,))

    def low(self, bits: int) -> Value:
        """self mod 2^bits."""
        if self.op == "const":
            return const(self.word, self.max & ones(bits))
        return self._apply("low", ones(bits), amount=bits) if self.max >> bits else self

    def shl_wrap(self, amount: int) -> Value:
        """self * 2^amount mod 2^word."""
        if self.op == "const":
            return const(self.word, self.max << amount & ones(self.word))
        if self.max << amount <= ones(self.word):
            return self << amount
        return self._apply("shl_wrap", ones(self.word) - ones(amount), amount=amount)

    def mul_wrap(self, factor: int) -> Value:
        """self * factor mod 2^word."""
        return Value(self.word, "mul_wrap", ones(self.word), (self, const(self.word, factor)))

    def mask(self) -> Value:
        """All ones if self is 1, zero if it is 0."""
        if self.max > 1:
            raise OutOfBounds("a mask is made of more than one bit")
        if self.op == "bit":
            return self.args[0]
        return Value(self.word, "mask", ones(self.word), (self,))

    def bit(self) -> Value:
        """1 or 0, of a mask."""
        return Value(self.word, "bit", 1, (self, const(self.word, 1)))

    def zero_mask(self) -> Value:
        """All ones if self is 0, else zero."""
        return Value(self.word, "zero_mask", ones(self.word), (self,))

    def walk(self) -> Iterator[Value]:
        yield self
        for arg in self.args:
            yield from arg.walk()


Operand = Union[Value, int]


def ones(bits: int) -> int:
    return (1 << bits) - 1


def const(word: int, number: int) -> Value:
    return Value(word, "const", number)


@dataclass(frozen=True)
class Statement:
    """Lines of C. `form` calls the Values defined {d0}..., and those used {u0}..., or {t0}... unspaced.

    One that defines nothing is there for its effect; the others are dropped when nobody needs them.
    """

    form: str
    defines: tuple[Value, ...] = ()
    uses: tuple[Value, ...] = ()


@dataclass(frozen=True)
class Let:
    variable: Value
    value: Value
    deferred: bool = False  # whether it moves down to its first use, which spares the compiler spills

    @property
    def defines(self) -> tuple[Value, ...]:
        return (self.variable,)

    @property
    def uses(self) -> tuple[Value, ...]:
        return (self.value,)


@dataclass(frozen=True)
class Chain:
    """results = xs + ys ("addc") or xs - ys ("subb") from the lowest word up; `flag` is what carries out."""

    op: str
    results: tuple[Value, ...]
    flag: Value
    xs: tuple[Value, ...]
    ys: tuple[Value, ...]

    @property
    def defines(self) -> tuple[Value, ...]:
        return (*self.results, self.flag)

    @property
    def uses(self) -> tuple[Value, ...]:
        return self.xs + self.ys


Step = Union[Let, Chain, Statement]


def inputs(step: Step) -> Iterator[Value]:
    """Every value in the expressions that a step uses."""
    for use in step.uses:
        yield from use.walk()


@dataclass
class Function:
    """A function under construction. In its text, @ stands for the field's prefix, as in `@_mul`."""

    word: int
    name: str
    steps: list[Step] = field(default_factory=list)
    homes: dict[Value, Value] = field(default_factory=dict)  # where in memory each loaded limb is

    def const(self, number: int) -> Value:
        return const(self.word, number)

    def variable(self, bound: int, name: str = "") -> Value:
        return Value(self.word, "var", bound, text=name)

    def let(self, value: Value, name: str = "", deferred: bool = False) -> Value:
        """Computes value once."""
        if value.op in ("const", "var"):
            return value
        variable = self.variable(value.max, name)
        self.steps.append(Let(variable, value, deferred))
        return variable

    def bounded(self, value: Value, bound: int) -> Value:
        """A word that the bound on a longer number keeps lower than its own interval does."""
        if value.max <= bound:
            return value
        variable = self.variable(bound)
        self.steps.append(Let(variable, value))
        return variable

    def read(self, source: str, bound: int) -> Value:
        return self.let(Value(self.word, "read", bound, text=source))

    def load(self, element: str, bounds: Sequence[int]) -> list[Value]:
        """The limbs of `element`, which is "a->" for a pointer or "t." for a local."""
        limbs = []
        for i, bound in enumerate(bounds):
            home = Value(self.word, "read", bound, text=f"{element}w{self.word}[{i}]")
            limbs.append(self.let(home, f"{element[0]}{i}"))
            self.homes[limbs[-1]] = home
        return limbs

    def store(self, element: str, limbs: Iterable[Value]) -> None:
        for i, limb in enumerate(limbs):
            self.emit(f"{element}w{self.word}[{i}] = {{u0}};", limb)

    def emit(self, form: str, *uses: Value) -> None:
        self.steps.append(Statement(form, (), uses))

    def live_steps(self) -> list[Step]:
        """The steps that contribute to an effect."""
        needed: set[Value] = set()
        live: list[Step] = []
        for step in reversed(self.steps):
            if not step.defines or needed.intersection(step.defines):
                live.append(step)
                needed.update(inputs(step))
        return live[::-1]

    def schedule(self) -> list[Step]:
        """The live steps in the order to print. Nothing moves past an effect, so results may alias inputs."""
        waiting: dict[Value, Let] = {}
        order: list[Step] = []

        def place(step: Step) -> None:
            for value in [*([] if step.defines else waiting), *inputs(step)]:
                if value in waiting:
                    place(waiting.pop(value))
            order.append(step)

        for step in self.live_steps():
            if isinstance(step, Let) and step.deferred:
                waiting[step.variable] = step
            else:
                place(step)
        return order

    def count(self, op: str) -> int:
        return sum(value.op == op for step in self.live_steps() for value in inputs(step))
