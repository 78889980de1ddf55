"""Proves a statement about C code on every path through it.

A statement is a function of a Program. It makes inputs in the program's domain, calls the code, and asks the
domain to prove what should hold. Where the code or the statement branches on a symbol, the domain goes one
way, and the statement is run again for the other.
"""

import os
import unittest

from .llvm import Program, translate
from .memory import Undefined


class Unproved(Exception):
    """A claim may be false."""


class PathEnds(Exception):
    """Raised by a statement that has no more to show on this path, as after one turn of a loop."""


def expect(holds, what):
    if not holds:
        raise Unproved(what)


def one_turn(program, function, label, enter, leave):
    """Induction over a loop, whose test is at this label.

    `enter(frame)` proves the invariant and then makes the variables arbitrary within it. `leave(frame)`
    proves it again after a turn. A path on which the loop ends instead goes on as usual.
    """

    def second_visit(frame):
        leave(frame)
        raise PathEnds

    def first_visit(frame):
        enter(frame)
        program.watchers[function, label] = second_visit

    program.watchers[function, label] = first_visit


class Domain:
    """What the domains share. Each has `possible(condition)` and `assume(condition)`."""

    def __init__(self, trail):
        self.trail, self.taken, self.others = trail, [], []

    def branch(self, *conditions):
        """The index of the one that holds on this path. Between them they must cover every case."""
        if len(self.taken) < len(self.trail):
            choice = self.trail[len(self.taken)]
        else:
            choice, *others = (i for i, condition in enumerate(conditions) if self.possible(condition))
            self.others += [[*self.taken, other] for other in others]
        self.taken.append(choice)
        self.assume(conditions[choice])
        return choice

    def each(self, cases):
        """One of the cases. The statement is proved for them all."""
        cases = list(cases)
        return cases[self.branch(*[True] * len(cases))]


def prove(text, domain_class, statement, *arguments):
    waiting = [[]]
    while waiting:
        domain = domain_class(waiting.pop())
        try:
            statement(Program(text, domain), *arguments)
        except PathEnds:
            pass
        domain.finish()
        waiting += domain.others


class Proofs(unittest.TestCase):
    def check(self, source, domain_class, statement, cases, faults, flags=()):
        """Proves `statement(program, *case)` for each case, whose first member is CTF_WORD.

        Each fault is an edit (path, old, new), after which some case must fail. PROOFS_NO_FAULTS leaves them
        out, for a caller that has changed the source itself.
        """

        def prove_all(edit):
            for case in cases:
                text = translate(source, f"-DCTF_WORD={case[0]}", *flags, edit=edit)
                try:
                    prove(text, domain_class, statement, *case)
                except Unproved as failure:
                    raise Unproved(f"{failure}, for {case}") from failure

        prove_all(None)
        self.assertTrue(faults)
        for fault in [] if os.environ.get("PROOFS_NO_FAULTS") else faults:
            with self.subTest(fault), self.assertRaises((Unproved, Undefined)):
                prove_all(fault)
