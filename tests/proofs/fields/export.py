"""Writes a field's functions, as the checker parsed them from C, as a Coq theorem.

The instructions, their side conditions and the layouts make the statement. The checker's deductions become
the script, which Coq does not trust: a wrong one can only make the proof fail.
"""

from functools import reduce

from ctfield_gen.check.algebra import twos
from ctfield_gen.check.obligations import Proof
from ctfield_gen.check.program import CLAIMS

from . import guide

PREAMBLE = """\
From Coq Require Import ZArith List.
From Proofs Require Import Program Algebra Method Check.
Import ListNotations.
Open Scope Z_scope.
Definition T (m : Z) (e : N) (v : list var) : term := ((m, e), v).
"""

LEMMA = """
Definition {name}_code : function := {{|
  first := {first}; code := {code};
  conditions := {conditions};
  left := {left}; right := {right}; result := {result} |}}.
Definition {name}_script : script := {script}.
Definition {name}_is_right : Prop := implements {field} fe_{operation} {name}_code.
Lemma {name} : {name}_is_right.
Proof. apply (check_sound _ _ _ {name}_script). vm_cast_no_check (eq_refl true). Qed.
"""


def whole_function(unit, operation):
    """Its Proof, with every call read in place instead of taken on trust."""
    functions = {
        name: function._replace(spec=function.spec._replace(goal="read in place"))
        for name, function in unit.functions.items()
    }
    name = f"{unit.field.prefix}_{operation}"
    return Proof(
        unit.field, unit.functions[name], {other: f for other, f in functions.items() if other != name}
    )


def coq_list(items):
    """In pieces, since Coq's parser recurses along a list."""
    items = list(items)
    pieces = ("[" + "; ".join(items[i : i + 100]) + "]" for i in range(0, len(items) or 1, 100))
    return "(" + "\n  ++ ".join(pieces) + ")"


def coq_layout(layout):
    limbs = coq_list(f"({shift}%N, {most:#x})" for shift, most in zip(layout.shifts, layout.maxima))
    return f"{{| limbs := {limbs}; value_max := {layout.most:#x} |}}"


def coq_field(field):
    layouts = f"loose := {coq_layout(field.loose)}; tight := {coq_layout(field.tight)}"
    return f"{{| prime := {field.p:#x}; montgomery := {field.tight.montgomery}; {layouts} |}}"


class Export:
    def __init__(self, proof):
        self.proof = proof
        self.code = code = proof.program.code
        self.inputs = [r for r, x in enumerate(code) if x.op == "input"]
        self.computed = [r for r, x in enumerate(code) if x.op not in ("input", *CLAIMS)]
        self.conditions = [x for x in code if x.op == "require"]
        self.var = {register: i for i, register in enumerate(self.inputs + self.computed, 1)}

    # The statement.

    def instruction(self, register):
        x = self.code[register]
        if x.op == "const":
            return f"Const {x.n:#x}"
        return f"{x.op.title()} {self.var[x.a]} {x.n if x.op in ('low', 'high') else self.var[x.b]}"

    def variables(self, registers):
        return coq_list(str(self.var[register]) for register in registers) + "%positive"

    def lemma(self, name, field, operation, script):
        result, left, right, *_ = *self.proof.after, [], []
        return LEMMA.format(
            name=name,
            field=field,
            operation=operation,
            first=len(self.inputs) + 1,
            code=coq_list(map(self.instruction, self.computed)),
            conditions=coq_list(f"({self.var[x.a]}%positive, {x.n:#x})" for x in self.conditions),
            left=self.variables(left),
            right=self.variables(right),
            result=self.variables(result),
            script=script,
        )

    # The script.

    def hint(self, scale, terms):
        def term(registers, c):
            ordered = sorted(registers, key=self.var.get, reverse=True)
            return f"T ({c >> twos(c):#x}) {twos(c)} {self.variables(ordered)}"

        return f"(Hint {scale >> twos(scale):#x} {twos(scale)} {coq_list(term(*t) for t in terms)})"

    def kept(self, case, f):
        return [([case.known.registers[atom] for atom in monomial], c) for monomial, c in f.items()]

    def tighten(self, case, step):
        """The terms that hold a whole input are kept too: Coq's normal form has only its limbs."""
        (scale, kept, rest), registers = step.identity, case.known.registers
        wholes = {x.a for x in self.code if x.op == "assume"} - set(self.inputs)
        whole = {
            monomial: c for monomial, c in rest.items() if any(registers[atom] in wholes for atom in monomial)
        }
        register = registers[step.atom] if step.register is None else step.register
        return (
            f"Tighten {self.var[register]} {self.hint(scale, self.kept(case, kept) + self.kept(case, whole))}"
        )

    def learn(self, case, start, stop):
        """The steps that take in the instructions between two positions."""
        steps, run = [], []
        for register in range(start, stop):
            x, extra = self.code[register], []
            run += [register] if register in self.var and x.op != "input" else []
            if x.op == "assume":
                extra = [f"Assume {self.var[x.a]} {int(x.b not in self.proof.before[1])}"]
            elif register in case.nested:
                extra = [f"Nest {self.var[register]} {self.var[case.nested[register]]}"]
            elif x.op == "low" and not case.polys[register]:
                extra = [f"Vanish {self.var[register]} {x.n}"]
            if run and (extra or register == stop - 1):
                steps.append(f"Learn {self.var[run[0]]} {len(run)}")
                run = []
            steps += extra
        return steps

    def conclusion(self, case, step):
        """The checker knows multipliers modulo p only. Most are powers of two, which Coq handles fast."""
        p, (scale, kept, _) = self.proof.field.p, step.identity
        powers, power = {}, pow(2, twos(scale), p)
        for exponent in range(twos(scale), twos(scale) + 3 * p.bit_length()):
            powers.setdefault(power, 1 << exponent)
            powers.setdefault(p - power, -1 << exponent)
            power = 2 * power % p
        multipliers = {monomial: powers.get(c, c) for monomial, c in kept.items() if monomial}
        goals = self.proof.numbers[0], *self.proof.after[0], *(x.a for x in self.conditions)
        bounds = (self.hint(1, [([register], 1)]) for register in goals)
        return f"Conclude {coq_list(bounds)} {self.hint(scale, self.kept(case, multipliers))}"

    def supposed(self, case, register):
        """A case on a multiple of one unknown, such as a borrow, is a case on that unknown."""
        if len(f := case.polys[register]) != 1 or len(min(f)) != 1:
            return []
        [((atom,), c)] = f.items()
        return [
            f"Tighten {self.var[case.known.registers[atom]]} {self.hint(abs(c), [([register], c // abs(c))])}"
        ]

    def script(self, cases, index=0, position=0, lead=()):
        """For cases that agree on their first `index` steps."""
        case, steps = cases[0], list(lead)
        deductions = sorted(case.steps, key=lambda step: step.kind == "congruent")
        while True:
            step = deductions[index]
            stop = step.position + (
                self.code[step.position - 1].op == "low"
            )  # the two halves of a cut go together
            steps += self.learn(case, position, stop)
            index, position = index + 1, stop
            if step.kind != "tighten":
                break
            steps.append(self.tighten(case, step))
        if step.kind == "congruent":
            return f"(Steps {coq_list(steps)}\n  ({self.conclusion(case, step)}))"
        lead = self.supposed(case, step.register)
        branches = (
            self.script([c for c in cases if (c.value(step.register) == 0) == zero], index, position, lead)
            for zero in (True, False)
        )
        return f"(Steps {coq_list(steps)}\n  (Cases {self.var[step.register]} 0 {' '.join(branches)}))"


def lemmas(label, unit, operations, guiding_unit=None):
    """By name, the text of a lemma for each operation. Scripts come from `guiding_unit`, if there is one."""
    found, field = {}, f"Definition {label} : field := {coq_field(unit.field)}.\n"
    for operation in operations:
        name, proof = f"{label}_{operation}", whole_function(unit, operation)
        guiding = whole_function(guiding_unit, operation) if guiding_unit else proof
        found[name] = Export(proof).lemma(
            name, label, operation, Export(guiding).script(guide.cases(guiding))
        )
    return {name: text if i else field + text for i, (name, text) in enumerate(found.items())}


def theorem(texts):
    statement = " /\\ ".join(f"{name}_is_right" for name in texts)
    term = reduce(lambda rest, name: f"(conj {name} {rest})", reversed(texts))
    return (
        f"{PREAMBLE}{''.join(texts.values())}\nTheorem functions : {statement}.\nProof. exact {term}. Qed.\n"
    )
