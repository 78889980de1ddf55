"""Prints what each operation costs under emulation: instructions, and on the Cortex-M4 estimated cycles."""

from __future__ import annotations

import sys
from collections import Counter

import cortex_m4_timing as timing
import tracer

# Measured on an STM32F407: Pornin, "Faster Complete Formulas for the GLS254 Binary Curve", table 6.
PAPER_CYCLES = {"sign": 1034123, "verify": 1735470, "raw key exchange": 1673324}


def cycles_by_function(trace: tracer.Trace, code: tracer.Code) -> Counter[str]:
    total: Counter[str] = Counter()
    for address, count in trace.counts.items():
        this = code[address]
        each = timing.cycles(code.get(this.before, this), this, code.get(this.after, this))
        total[this.function] += count * each + trace.jumps[address] * timing.REFILL
    return total


def means(costs: list[tuple[str, int]]) -> dict[str, int]:
    runs = Counter(name for name, _ in costs)
    return {name: sum(cost for other, cost in costs if other == name) // runs[name] for name in runs}


def instructions(traces: list[tracer.Trace]) -> dict[str, int]:
    return means([(trace.name, sum(trace.counts.values())) for trace in traces])


def print_table(columns: dict[str, dict[str, int]]) -> None:
    print("| operation |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    for name in next(iter(columns.values())):
        cells = (f"{column[name]:,}" if name in column else "" for column in columns.values())
        print(f"| {name} |", " | ".join(cells), "|")


def report_cortex_m4(traces: list[tracer.Trace], code: tracer.Code, profile: bool) -> list[str]:
    """Returns the operations that are slower than the paper's."""
    profiles = [(trace.name, cycles_by_function(trace, code)) for trace in traces]
    cycles = means([(name, sum(functions.values())) for name, functions in profiles])
    print_table({"instructions": instructions(traces), "estimated cycles": cycles, "paper": PAPER_CYCLES})
    for name, functions in dict(profiles).items() if profile else ():
        print(f"\n{name}:", *(f"{cost:10,} {where}" for where, cost in functions.most_common(16)), sep="\n")
    return [name for name, limit in PAPER_CYCLES.items() if cycles[name] > limit]


def report_backends(columns: dict[str, dict[str, int]], factor: int) -> list[str]:
    """Returns the operations where the last back end is not that many times shorter than the first."""
    print_table(columns)
    counts = list(columns.values())
    return [name for name in counts[0] if factor * counts[-1][name] >= counts[0][name]]


def main() -> int:
    parser = tracer.argument_parser(__doc__)
    parser.add_argument("--backend", action="append", help="count each of these; with none, a Cortex-M4")
    parser.add_argument("--factor", type=int, default=1, help="by which the last must beat the first")
    parser.add_argument("--profile", action="store_true", help="list the Cortex-M4's cycles by function")
    options = parser.parse_args()

    if options.backend:
        columns = {name: instructions(tracer.run(options, GLS254_BACKEND=name)) for name in options.backend}
        missed = report_backends(columns, options.factor)
    else:
        missed = report_cortex_m4(tracer.run(options), tracer.disassemble(options), options.profile)
    for name in missed:
        print(f"FAILED: {name} misses its target")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
