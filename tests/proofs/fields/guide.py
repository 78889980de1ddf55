"""Runs the checker's prover as Method.v would, so that its deductions can guide Coq. Nothing here is trusted.

Method.v knows less than the checker: its unknowns are registers, and no two cuts share any. So those savings
are turned off here, and each unknown is given the register that holds it.
"""

from contextlib import contextmanager
from unittest import mock

from ctfield_gen.check import prover
from ctfield_gen.check.algebra import add, constant, meet
from ctfield_gen.check.knowledge import Knowledge
from ctfield_gen.check.program import CLAIMS, NONE


class PlainKnowledge(Knowledge):
    def __init__(self, p):
        super().__init__(p)
        self.subject, self.registers = 0, {}

    def atom(self, i, rule=None):
        """A quotient is held by the register after its remainder's."""
        atom = super().atom(i, rule)
        self.registers[atom] = self.subject + bool(rule and rule[0])
        return atom

    def cut(self, x, i, k):
        if i[0] >> k == i[1] >> k:
            return add(x, constant(i[0] >> k << k), -1), constant(i[0] >> k)
        return self._cut_anew(x, i, k)


def nested_quotients(code):
    """For each x >> (j + k) that comes after an (x >> j) >> k, the register of that."""
    found, earlier = {}, {}
    for register, x in enumerate(code):
        if x.op == "high":
            if (x.a, x.n) in earlier:
                found[register] = earlier[x.a, x.n]
            if code[x.a].op == "high":
                earlier[code[x.a].a, code[x.a].n + x.n] = register
    return found


class PlainCase(prover.Case):
    def __init__(self, program, p, live):
        super().__init__(program, p, live)
        self.known, self.nested = PlainKnowledge(p), nested_quotients(program.code)

    @contextmanager
    def about(self, register):
        outer, self.known.subject = self.known.subject, register
        yield
        self.known.subject = outer

    def execute(self, instruction):
        """An operand or a result that can have only one value is that constant."""
        operands = (
            [] if instruction.op in CLAIMS else [r for r in (instruction.a, instruction.b) if r != NONE]
        )
        unfolded = {r: self.polys[r] for r in operands if self.value(r) is not None}
        for register in unfolded:
            self.polys[register] = constant(self.value(register))
        with self.about(instruction.a if instruction.op in ("assume", "exact") else len(self.polys)):
            super().execute(instruction)
        for register, f in unfolded.items():
            self.polys[register] = f
        if same := self.nested.get(len(self.polys) - 1):
            self.polys[-1] = self.polys[same]
        if self.value(-1) is not None and instruction.op != "input":
            self.polys[-1] = constant(self.value(-1))

    def _tighten(self, register, enough):
        with self.about(register):
            return super()._tighten(register, enough)

    def _restrict(self, atom, i, identity):
        super()._restrict(atom, i, identity)
        register = self.known.registers[atom]
        self.ranges[register] = meet(self.ranges[register], i)

    def _suppose(self, register, i):
        """The register keeps its polynomial, for the instructions that have read it."""
        f = self.polys[register]
        with self.about(register):
            super()._suppose(register, i)
        self.polys[register] = f


def cases(proof):
    with mock.patch.object(prover, "Case", PlainCase):
        return list(proof.cases())
