"""Measures the tests, assertions and proofs. It changes the hand-written arithmetic at random, a line at a
time, and fails if a mutant passes them all, unless equivalent.txt says why it computes the same."""

import argparse
import collections
import json
import re
import subprocess
import sys
from pathlib import Path

from edits import Mutant, shuffled
from project import SKIPPED, Project, Test, cpu_seconds

HERE = Path(__file__).resolve().parent
# Neither of the first two counts as a mutant. Any other verdict is the name of the test that killed it.
INVALID, SAME_CODE, SURVIVED = "does not compile", "same machine code", "survived"
BASELINE_LIMIT = 900  # seconds
# What an area needs, or the mutants of a back end that cannot run would all survive.
FEATURES = {"avx512ifma", "gfni", "vpclmulqdq"}
FEWER_FEATURES = {"modinv": {"adx", "avx2", "bmi2"}}


# The mutants that each area gets. It is the folder of its name in core/, asm/x86_64/ and tests/unit/.
AREAS = {"gls254": 125, "modinv": 70, "fields": 15, "curves": 100}

# Proofs, and tests that compile the source for themselves, are slow. So a mutant meets only those that read
# its file. Both columns are regular expressions.
SLOW_CHECKS = {
    r"gls254/(field/|portable/|field_avx2|gf_vector|gf_linear|pclmul/)": r"binary_field.(portable|pclmul)",
    r"gls254/(field_|gf_|vpclmul/lone)": r"binary_field.vpclmul",
    r"gls254/curve/": r"gls254_symbolic",
    r"modinv/(jump|step)": r"inversion.steps",
    r"modinv/(divstep|gcd|limbs|types|bounds)": r"inversion.portable",
    r"modinv/(bingcd|jacobi)": r"inversion.(binary_gcd|jacobi|tuned)",
    r"modinv/variable": r"inversion.variable",
    r"modinv/(avx2|inversion|pace|pass|vector_limbs)": r"inversion.tuned",
    r"curves/.*(law|ladder|isogeny)": r"proofs.(edwards|ladder|weierstrass|ifma_formulas)",
    r"fields/looping": r"fieldgen.deep_roots",
    r"split": r"scalars.splits",
    r"digits|recode|multiply|multipliers": r"scalars.recodings",
    r"fraction": r"scalars.fraction$",
}


class Judge:
    """Gives the verdicts in one area. It tries first the tests that have killed most for their cost."""

    def __init__(self, project: Project, area: str) -> None:
        folder = f"tests/unit/{area}"
        project.make(folder)
        self.project = project
        self.kills: collections.Counter[tuple[str, Test]] = collections.Counter()
        self.seconds: dict[Test, float] = {}
        tests = project.tests(folder, "-LE", "long|ci", "-E", "planted")
        self.tests = [test for test in tests if project.steps(test)[0] and self.runs_here(test)]
        self.commands = {name: line for test in self.tests for name, line in project.steps(test)[0].items()}

    def runs_here(self, test: Test) -> bool:
        """Runs the test on the code as it is, once."""
        if test not in self.seconds:
            start = cpu_seconds()
            status = self.project.run(test, BASELINE_LIMIT)
            if status not in (0, SKIPPED):
                sys.exit(f"{test.name} fails without any mutant")
            self.seconds[test] = cpu_seconds() - start if status == 0 else 0
        return self.seconds[test] > 0

    def killer(self, mutant: Mutant, tests: list[Test]) -> str:
        def promise(test: Test) -> float:
            return (0.25 + self.kills[mutant.path, test]) / (0.1 + self.seconds[test])

        for test in sorted(tests, key=promise, reverse=True):
            if self.project.run(test, 2 + 4 * self.seconds[test]) not in (0, SKIPPED):
                self.kills[mutant.path, test] += 1
                return test.name
        return SURVIVED

    def test(self, mutant: Mutant) -> str:
        """Recompiles the file's objects in growing groups, the smallest first, and tests each group."""
        project, verdict = self.project, SAME_CODE
        names = [
            name for name in project.readers.get(project.source / mutant.path, []) if name in self.commands
        ]
        names.sort(key=lambda name: (project.build / name).stat().st_size)
        group: list[str] = []
        wanted = 1
        for name in names:
            group += [name] * project.compile(name, self.commands[name])
            if len(group) == wanted or (group and name == names[-1]):
                tests = [test for test in self.tests if project.steps(test)[0].keys() & group]
                if (verdict := self.killer(mutant, tests)) != SURVIVED:
                    break
                group, wanted = [], 3 * wanted
        return verdict

    def verdict(self, mutant: Mutant) -> str:
        with self.project.mutated(mutant):
            try:
                verdict = self.test(mutant)
            except subprocess.CalledProcessError as error:  # from the compiler or the linker
                return "a static assertion" if re.search("static.assert", error.stderr) else INVALID
        patterns = [pattern for part, pattern in SLOW_CHECKS.items() if re.search(part, mutant.path)]
        if verdict != SURVIVED or not patterns:
            return verdict
        checks = self.project.tests("tests", "-R", "|".join(patterns), "-E", "planted|faults", "-LE", "long")
        checks = [check for check in checks if self.runs_here(check)]
        with self.project.mutated(mutant):
            return self.killer(mutant, checks)


def read_equivalents() -> set[str]:
    lines = (HERE / "equivalent.txt").read_text().splitlines()
    return {line.split()[0] for line in lines if line[:1].isalnum()}


def measure(project: Project, name: str, seed: int, ledger: Path) -> collections.Counter[str]:
    """The ledger keeps each verdict as it comes, so that a run can be resumed. Survivors are tried again."""
    judge, equivalents = Judge(project, name), read_equivalents()
    verdicts = dict(map(json.loads, ledger.read_text().splitlines()))
    score: collections.Counter[str] = collections.Counter()
    for mutant in shuffled(project.source, [f"core/{name}", f"asm/x86_64/{name}"], seed):
        if sum(score.values()) == AREAS[name]:
            break
        verdict = verdicts.get(mutant.name, SURVIVED)
        if verdict == SURVIVED and not (mutant.name in verdicts and mutant.name in equivalents):
            verdict = judge.verdict(mutant)
            with ledger.open("a") as file:
                print(json.dumps([mutant.name, verdict]), file=file)
        if verdict == SURVIVED and mutant.name not in equivalents:
            print(f"survivor {mutant}", flush=True)
            score["survived"] += 1
        elif verdict == SURVIVED:
            score["equivalent"] += 1
        elif verdict not in (INVALID, SAME_CODE):
            score["killed by a proof" if verdict.startswith("proofs.") else "killed by a test"] += 1
    print(f"{name}: {dict(score)}; {cpu_seconds():.0f} CPU-seconds so far", flush=True)
    return score


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the copy, its build and the verdicts")
    parser.add_argument("--area", action="append", choices=AREAS, help="only these")
    parser.add_argument("--seed", type=int, default=254)
    parser.add_argument("--resume", action="store_true", help="keep the kills of earlier runs")
    parser.add_argument("-D", action="append", default=[], dest="settings", help="a setting for CMake")
    arguments = parser.parse_args()

    areas, present = [], set(Path("/proc/cpuinfo").read_text().split())
    for name in arguments.area or AREAS:
        if lacking := FEWER_FEATURES.get(name, FEATURES) - present:
            print(f"skipped: the mutation of {name} needs the CPU feature {min(lacking)}")
        else:
            areas.append(name)
    if not areas:
        return SKIPPED
    folder = arguments.folder.resolve()
    project = Project(HERE.parents[1], folder, [f"-D{setting}" for setting in arguments.settings])
    ledger = folder / "verdicts.jsonl"
    ledger.open("a" if arguments.resume else "w").close()
    scores = [measure(project, name, arguments.seed, ledger) for name in areas]
    total = sum(scores, collections.Counter[str]())
    print(f"{sum(total.values())} mutants: {dict(total)}")
    return int(total["survived"] > 0)


if __name__ == "__main__":
    sys.exit(main())
