"""Planted faults for the Coq runner: each way of assuming a result is refused."""

import os
import tempfile
import unittest
from pathlib import Path

from coq_check import Refused, check

FAULTS = {
    "an admitted lemma": ("Lemma l : False. Admitted. Theorem t : False. exact l. Qed.", "assumptions"),
    "an unused admitted lemma": ("Lemma l : False. Admitted. Theorem t : True. exact I. Qed.", "Admitted"),
    "an axiom": ("Axiom a : False. Theorem t : False. exact a. Qed.", "assumptions"),
    "a hypothesis outside a section": ("Hypothesis a : False. Theorem t : False. exact a. Qed.", "assum"),
    "an axiom of the standard library": (
        "Require Import Classical_Prop. Theorem t : forall P, P \\/ ~ P. exact classic. Qed.",
        "assumptions",
    ),
    "a disabled kernel check": (
        "Unset Guard Checking. Fixpoint f (n : nat) : False := f n. Theorem t : False. exact (f 0). Qed.",
        "assumptions",
    ),
    "a false theorem": ("Theorem t : 0 = 1. reflexivity. Qed.", "does not compile"),
    "no theorem": ("Definition d := 0.", "no theorem"),
}


def check_text(text):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "Planted.v")
        source.write_text(text + "\n")
        return check(os.environ["COQC"], [source])


class Runner(unittest.TestCase):
    def test_accepts_a_proof(self):
        self.assertEqual(check_text("Theorem t : True. exact I. Qed."), ["Planted.t"])

    def test_refuses_each_fault(self):
        for fault, (text, reason) in FAULTS.items():
            with self.subTest(fault), self.assertRaisesRegex(Refused, reason):
                check_text(text)
