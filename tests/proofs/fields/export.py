"""Writes products, as the checker parsed them from C, as a Coq theorem.

The instructions and the layouts make the statement. The checker's own deductions become the script, which Coq
does not trust: a wrong one can only make the proof fail.
"""

from functools import reduce

from ctfield_gen.check.algebra import twos, unknown
from ctfield_gen.check.program import CLAIMS

PREAMBLE = """\
From Coq Require Import ZArith List.
From Proofs Require Import Program Algebra Method Product.
Import ListNotations.
Open Scope Z_scope.
Definition T (m : Z) (e : N) (v : list var) : term := ((m, e), v).
"""

LEMMA = """
Definition {name}_code : product := {{|
  first := {first}; code := {code};
  left := {left}; right := {right}; result := {result} |}}.
Definition {name}_script : script := {script}.
Definition {name}_is_right : Prop := multiplies {p:#x} {montgomery} {loose} {tight} {name}_code.
Lemma {name} : {name}_is_right.
Proof. apply (check_sound _ _ _ _ _ {name}_script). vm_cast_no_check (eq_refl true). Qed.
"""


def coq_list(items):
    """In pieces, since Coq's parser recurses along a list."""
    items = list(items)
    pieces = ("[" + "; ".join(items[i : i + 100]) + "]" for i in range(0, len(items) or 1, 100))
    return "(" + "\n  ++ ".join(pieces) + ")"


def coq_layout(layout):
    limbs = coq_list(f"({shift}%N, {most:#x})" for shift, most in zip(layout.shifts, layout.maxima))
    return f"{{| limbs := {limbs}; value_max := {layout.most:#x} |}}"


class Export:
    def __init__(self, proof):
        self.proof = proof
        self.code = code = proof.program.code
        self.inputs = [r for r, x in enumerate(code) if x.op == "input"]
        self.computed = [r for r, x in enumerate(code) if x.op not in ("input", *CLAIMS)]
        self.var = {register: i for i, register in enumerate(self.inputs + self.computed, 1)}

    # The statement.

    def instruction(self, register):
        x = self.code[register]
        if x.op == "const":
            return f"Const {x.n:#x}"
        return f"{x.op.title()} {self.var[x.a]} {x.n if x.op in ('low', 'high') else self.var[x.b]}"

    def variables(self, registers):
        return coq_list(str(self.var[register]) for register in registers) + "%positive"

    def lemma(self, name, script):
        field, (result, left, *right) = self.proof.field, self.proof.after
        return LEMMA.format(
            name=name,
            p=field.p,
            montgomery=field.tight.montgomery,
            loose=coq_layout(field.loose),
            tight=coq_layout(field.tight),
            first=len(self.inputs) + 1,
            code=coq_list(map(self.instruction, self.computed)),
            left=self.variables(left),
            right=self.variables(right[0] if right else left),
            result=self.variables(result),
            script=script,
        )

    # The script.

    def register_of(self, case, atom):
        origin = case.origins[atom]
        if self.code[origin].op == "assume":
            return self.code[origin].a
        return origin if case.polys[origin] == unknown(atom) else origin + 1

    def hint(self, scale, terms):
        def term(registers, c):
            ordered = sorted(registers, key=self.var.get, reverse=True)
            return f"T ({c >> twos(c):#x}) {twos(c)} {self.variables(ordered)}"

        return f"(Hint {scale >> twos(scale)} {twos(scale)} {coq_list(term(*t) for t in terms)})"

    def kept(self, case, f):
        return [([self.register_of(case, atom) for atom in monomial], c) for monomial, c in f.items()]

    def tighten(self, case, step):
        """The terms that hold a whole input are kept too: Coq's normal form has only its limbs."""
        scale, kept, rest = step.identity
        whole = {
            monomial: c
            for monomial, c in rest.items()
            if any(self.code[case.origins[atom]].op == "assume" for atom in monomial)
        }
        register = self.register_of(case, step.atom) if step.register is None else step.register
        return (
            f"Tighten {self.var[register]} {self.hint(scale, self.kept(case, kept) + self.kept(case, whole))}"
        )

    def learn(self, case, start, stop):
        """The steps that take in the instructions between two positions."""
        steps, run = [], []
        for register in range(start, stop):
            x, extra = self.code[register], None
            run += [register] if register in self.var and x.op != "input" else []
            if x.op == "assume":
                extra = f"Assume {self.var[x.a]} {int(x.b not in self.proof.before[1])}"
            elif x.op == "low" and not case.polys[register]:
                extra = f"Vanish {self.var[register]} {x.n}"
            if run and (extra or register == stop - 1):
                steps.append(f"Learn {self.var[run[0]]} {len(run)}")
                run = []
            steps += [extra] if extra else []
        return steps

    def conclusion(self, case, step):
        """The checker knows multipliers modulo p only. They are powers of two, which Coq handles fast."""
        p, (scale, kept, _) = self.proof.field.p, step.identity
        exponents = range(twos(scale), twos(scale) + 3 * p.bit_length())
        powers = {(sign << e) % p: sign << e for e in exponents for sign in (1, -1)}
        multipliers = {monomial: powers.get(c, c) for monomial, c in kept.items() if monomial}
        bounds = (
            self.hint(1, [([register], 1)]) for register in (self.proof.numbers[0], *self.proof.after[0])
        )
        return f"Conclude {coq_list(bounds)} {self.hint(scale, self.kept(case, multipliers))}"

    def deductions(self, case):
        return sorted(case.steps, key=lambda step: step.kind == "congruent")

    def script(self, cases, index=0, position=0, lead=()):
        """For cases that agree on their first `index` steps."""
        case, steps = cases[0], list(lead)
        while True:
            step = self.deductions(case)[index]
            steps += self.learn(case, position, step.position)
            index, position = index + 1, step.position
            if step.kind != "tighten":
                break
            steps.append(self.tighten(case, step))
        if step.kind == "congruent":
            return f"(Steps {coq_list(steps)}\n  ({self.conclusion(case, step)}))"
        bit, lead = self.code[step.register], []
        if bit.op == "sub":  # a borrow, which is 0 - quotient
            lead = [f"Tighten {self.var[bit.b]} {self.hint(1, [([step.register], -1)])}"]
        branches = (
            self.script([c for c in cases if (c.value(step.register) == 0) == zero], index, position, lead)
            for zero in (True, False)
        )
        return f"(Steps {coq_list(steps)}\n  (Cases {self.var[step.register]} 0 {' '.join(branches)}))"


def theorem(proofs, guides=None):
    """That each function multiplies, by a name for it. Scripts come from `guides`, if there are any."""
    lemmas = (
        Export(proof).lemma(name, Export(guide).script(list(guide.cases())))
        for (name, proof), guide in zip(proofs.items(), guides or proofs.values())
    )
    statement = " /\\ ".join(f"{name}_is_right" for name in proofs)
    term = reduce(lambda rest, name: f"(conj {name} {rest})", reversed(proofs))
    return f"{PREAMBLE}{''.join(lemmas)}\nTheorem products : {statement}.\nProof. exact {term}. Qed.\n"
