"""Reads the body of a straight-line function and carries it out on the machine, in one pass."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Union

from .assembly import Assembly
from .machine import BYTE, INT, LONG, U32, U64, U128, VECTOR, Machine, Memory, Pointer, Type, Value
from .spec import Contract, Field, Parameter, Spec, element_type
from .tokens import END, Tokens

MOST_INSTRUCTIONS = 1 << 19
PRECEDENCE = {"|": 1, "&": 2, "<<": 3, ">>": 3, "+": 4, "-": 4, "*": 5}
# No macro, type or function has such a name.
LOCAL_NAME = re.compile(r"(?!ctf_|.*_t$|(?:int|const|static|return|linux|unix)$)[a-z][a-z0-9_]*")
HELPER = re.compile(r"ctf_(addc|subb|mask|zero_mask|load|store)(32|64)")
LANE_HELPERS = {"ctf_splat": 1, "ctf_pin": 1, "ctf_first_lane": 1, "ctf_mul32x4": 2, "ctf_alternate": 2}
EXACT = re.compile(r"/\* exact: \[(.*)\] = \[(.*)\] - p \* \[(.*)\] \*/")

Argument = Union[Value, Pointer]


class Function(NamedTuple):
    name: str
    spec: Spec
    parameters: Sequence[str]
    body: Tokens  # at its opening brace


class Body:
    """One call of a function. `proved` holds those that it may call in turn."""

    def __init__(
        self, machine: Machine, field: Field, proved: Mapping[str, Function], tokens: Tokens
    ) -> None:
        self.machine = machine
        self.program = machine.program
        self.field = field
        self.proved = proved
        self.tokens = tokens
        self.names: dict[str, Pointer] = {}  # where each variable lives, or what it points to
        self.pointers: set[str] = set()
        self.types = {"uint8_t": BYTE, "int": INT, "uint32_t": U32, "uint64_t": U64}
        if field.lane is not None:
            self.types["ctf_u64x4"] = VECTOR
        if field.word == 64:
            self.types["ctf_u128"] = U128

    def run(self, function: Function, arguments: Sequence[Argument]) -> int | None:
        """Returns the register of the function's answer, if it has one."""
        for name, parameter, argument in zip(function.parameters, function.spec.parameters, arguments):
            if isinstance(argument, Pointer):
                self.declare(name, argument)
                self.pointers.add(name)
            else:
                self.declare_variable(
                    name, parameter.type, self.machine.convert(argument, parameter.type), True
                )
        self.tokens.expect("{")
        while self.tokens.peek() not in ("}", "return"):
            self.statement()
        self.program.place = self.tokens.place
        answer = None
        if function.spec.returns == "int":
            self.tokens.expect("return")
            answer = self.machine.convert(self.full_expression(), INT)
            self.tokens.expect(";")
        self.tokens.expect("}")
        return answer

    # Statements.

    def statement(self) -> None:
        tokens = self.tokens
        self.program.place = tokens.place
        if len(self.program.code) > MOST_INSTRUCTIONS:
            raise self.machine.refuse(f"the function is too long: over {MOST_INSTRUCTIONS} operations")
        if hint := EXACT.fullmatch(tokens.peek()):
            self._exact(hint.groups())
            tokens.take()
            return
        if tokens.peek() in self.names:
            pointer, index = self._cell()
            tokens.expect("=")
            self.machine.write(
                pointer, index, self.machine.convert(self.full_expression(), pointer.memory.type)
            )
        elif tokens.peek() == "__asm__" and self.field.assembly:
            Assembly(self.machine, tokens, self._cell, self.expression).run()
        elif self._has_effect(tokens.peek()):
            self._call()
        else:
            self._declaration()
        tokens.expect(";")

    def declare(self, name: str, pointer: Pointer) -> None:
        if name in self.names or not LOCAL_NAME.fullmatch(name):
            raise self.machine.refuse(f"`{name}` is taken, or may be the name of a macro or a type")
        self.names[name] = pointer

    def declare_variable(self, name: str, kind: Type, register: int | None, writable: bool) -> None:
        self.declare(name, Pointer(Memory(name, kind, [register], writable), "variable"))

    def _declaration(self) -> None:
        tokens = self.tokens
        constant = tokens.accept("static const") or tokens.skip("const")
        for kind in ("tight", "loose"):
            if tokens.skip(element_type(self.field.prefix, kind)):
                name = tokens.identifier()
                cells = self._limbs() if tokens.skip("=") else [None] * self.field.cells(kind)
                self.declare(name, Pointer(Memory(name, self.field.limb, list(cells), not constant), kind))
                return
        if tokens.peek() not in self.types:
            raise tokens.unexpected("a declaration, an assignment or the call of a function proved above")
        scalar = self.types[tokens.take()]
        while True:
            name = tokens.identifier()
            register = self.machine.convert(self.full_expression(), scalar) if tokens.skip("=") else None
            self.declare_variable(name, scalar, register, not constant)
            if not tokens.skip(","):
                return

    def _limbs(self) -> Sequence[int | None]:
        self.tokens.expect(f"{{.w{self.field.word} =")
        limbs = self.tokens.numbers()
        self.tokens.expect("}")
        if len(limbs) != self.field.cells("tight") or max(limbs) >> self.field.word or self.field.limb.vector:
            raise self.machine.refuse("this constant does not have one word for each limb")
        return [self.program.const(limb) for limb in limbs]

    def _exact(self, lists: Sequence[str]) -> None:
        """The hint that r = x - p * q, of which only the low words were computed. It has to be proved."""
        statements, place, word = self.tokens, self.program.place, self.field.word
        numbers = []
        for text in lists:
            self.tokens = Tokens.of(place.file, ",".join(text.split()), place.line)
            words = [self.machine.exact(self.expression())]
            while self.tokens.peek() != END:
                self.tokens.expect(",")
                words.append(self.machine.exact(self.expression()))
            numbers.append(words)
        self.tokens = statements
        r, x, q = (self.program.number(words, word) for words in numbers)
        op = self.program.op
        error = op("sub", r, op("sub", x, self.program.times(q, self.field.p)))
        complaint = "the words above may not hold x - p * q"
        self.program.append("exact", error, n=word * len(numbers[0]), complaint=complaint)

    # Expressions.

    def full_expression(self) -> Value:
        """A call with side effects stands alone or under one cast, so that no order of evaluation matters."""
        tokens = self.tokens
        if tokens.peek() == "(" and tokens.peek(1) in self.types and self._has_effect(tokens.peek(3)):
            kind = self._cast()
            return self.machine.cast(self.full_expression(), kind)
        return self._answer() if self._has_effect(tokens.peek()) else self.expression()

    def expression(self, above: int = 0) -> Value:
        x = self._operand()
        while (precedence := PRECEDENCE.get(self.tokens.peek(), 0)) > above:
            place, operator = self.tokens.place, self.tokens.take()
            y = self.expression(precedence)
            self.program.place = place
            x = self.machine.binary(operator, x, y)
        return x

    def _cast(self) -> Type:
        self.tokens.expect("(")
        kind = self.types[self.tokens.take()]
        self.tokens.expect(")")
        return kind

    def _operand(self) -> Value:
        tokens = self.tokens
        word = tokens.peek()
        if word in self.names:
            pointer, index = self._cell()
            return Value(self.machine.read(pointer, index), pointer.memory.type)
        if word == "(" and tokens.peek(1) in self.types:
            kind = self._cast()
            return self.machine.cast(self._operand(), kind)
        if tokens.skip("("):
            x = self.expression()
            tokens.expect(")")
            return x
        if tokens.skip("~"):
            return self.machine.complement(self._operand())
        if word[0].isdigit():
            return self._literal()
        if HELPER.fullmatch(word) and not self._has_effect(word):
            return self._answer()
        if word in LANE_HELPERS and self.field.lane is not None:
            arguments = self._arguments(["word"] * LANE_HELPERS[tokens.take()])
            return self.machine.lane_helper(
                word, [x for x in arguments if isinstance(x, Value)], self.field.lane
            )
        raise tokens.unexpected("a variable, a number or a word helper without side effects")

    def _literal(self) -> Value:
        text, number = self.tokens.peek().lower(), self.tokens.number()
        kinds = (U32, U64) if text.endswith("u") else (INT, U32, LONG, U64) if "x" in text else (INT, LONG)
        for kind in kinds:
            if number <= kind.maximum:
                return Value(self.program.const(number), kind)
        raise self.machine.refuse(f"{text} has no type")

    def _known_name(self) -> str:
        if self.tokens.peek() not in self.names:
            raise self.tokens.unexpected("a variable")
        return self.tokens.take()

    def _cell(self) -> tuple[Pointer, int]:
        """x, in[i], t.w64[i] or a->w64[i]."""
        name = self._known_name()
        pointer = self.names[name]
        if pointer.kind == "variable":
            return pointer, 0
        if pointer.kind != "bytes":
            self.tokens.expect(("->" if name in self.pointers else ".") + f"w{self.field.word}")
        self.tokens.expect("[")
        index = self.tokens.number()
        self.tokens.expect("]")
        return pointer, index

    def _pointer(self, kind: str) -> Pointer:
        """a, in + i, &t, &a->loose or &t.loose."""
        tokens = self.tokens
        address = tokens.skip("&")
        name = self._known_name()
        pointer, is_pointer = self.names[name], name in self.pointers
        if address and pointer.kind == "tight" and tokens.accept("->loose" if is_pointer else ".loose"):
            pointer, is_pointer = pointer._replace(kind="loose"), False
        if pointer.kind == "bytes" and tokens.skip("+"):
            pointer = pointer._replace(offset=pointer.offset + tokens.number())
        if pointer.kind != kind or address == is_pointer:
            raise self.machine.refuse(f"this use of {name} is not the pointer that the callee takes")
        return pointer

    # Calls.

    def _has_effect(self, name: str) -> bool:
        helper = HELPER.fullmatch(name)
        return helper[1] in ("addc", "subb", "store") if helper else name in self.proved

    def _arguments(self, kinds: Sequence[str]) -> list[Argument]:
        arguments: list[Argument] = []
        for kind in kinds:
            self.tokens.expect("," if arguments else "(")
            arguments.append(
                self.expression() if kind == "word" else self._pointer(kind.replace("wide", "bytes"))
            )
        self.tokens.expect(")")
        return arguments

    def _answer(self) -> Value:
        answer = self._call()
        if answer is None:
            raise self.machine.refuse("this call has no value")
        return answer

    def _call(self) -> Value | None:
        name = self.tokens.take()
        if helper := HELPER.fullmatch(name):
            register = self._helper(helper[1], Type(int(helper[2])))
            return None if register is None else Value(register, Type(int(helper[2])))
        callee, place = self.proved[name], self.program.place
        arguments = self._arguments([parameter.kind for parameter in callee.spec.parameters])
        if callee.spec.goal == "congruence":
            self._apply_contract(callee, arguments)
            return None
        answer = Body(self.machine, self.field, self.proved, callee.body.seen_from(place)).run(
            callee, arguments
        )
        return None if answer is None else Value(answer, INT)

    def _helper(self, name: str, kind: Type) -> int | None:
        machine = self.machine
        signatures = {"load": ["bytes"], "store": ["bytes", "word"], "mask": ["word"], "zero_mask": ["word"]}
        arguments = self._arguments(signatures.get(name, ["word", "word", "variable"]))
        words = [machine.convert(argument, kind) for argument in arguments if isinstance(argument, Value)]
        if name in ("mask", "zero_mask"):
            return (machine.mask if name == "mask" else machine.zero_mask)(words[0], kind.bits)
        [pointer] = [argument for argument in arguments if isinstance(argument, Pointer)]
        if name == "load":
            return machine.load_word(pointer, kind.bits)
        if name == "store":
            machine.store_word(pointer, words[0], kind.bits)
            return None
        if pointer.memory.type != kind:
            raise machine.refuse(f"{pointer.memory.name} is not a uint{kind.bits}_t")
        operation = machine.add_with_carry if name == "addc" else machine.subtract_with_borrow
        result, flag = operation(words[0], words[1], machine.read(pointer), kind.bits)
        machine.write(pointer, 0, flag)
        return result

    def _apply_contract(self, callee: Function, arguments: Sequence[Argument]) -> None:
        """Proves the callee's precondition, and takes its postcondition on the first parameter."""
        contract = Contract(self.field, self.program)
        (result, *parameters), (target, *sources) = callee.spec.parameters, arguments
        inputs = [self._pass(parameter, source, contract) for parameter, source in zip(parameters, sources)]
        limbs = contract.any_value(result)
        self.program.append("multiple", contract.formula(callee.spec, [limbs, *inputs]))
        assert isinstance(target, Pointer)
        self.machine.write_all(target, limbs)

    def _pass(self, parameter: Parameter, argument: Argument, contract: Contract) -> list[int]:
        if isinstance(argument, Value):
            return [self.machine.convert(argument, U32)]
        cells = self.machine.read_all(argument, self.field.cells(parameter.kind))
        if parameter.is_element:
            for bound in contract.bounds(parameter, cells, f"the argument {argument.memory.name}"):
                self.program.require(*bound)
        return cells
