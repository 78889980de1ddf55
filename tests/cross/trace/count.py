"""Prints what each operation costs under emulation: instructions, and on the Cortex-M4 estimated cycles."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable

import cortex_m4_timing as timing
import tracer

# Measured on an STM32F407: Pornin, "Faster Complete Formulas for the GLS254 Binary Curve", table 6.
PAPER_CYCLES = {"sign": 1034123, "verify": 1735470, "raw key exchange": 1673324}


# For each operation, the mean cost of a run, by function.
Costs = dict[str, Counter[str]]


def instructions(trace: tracer.Trace, code: tracer.Code, address: int) -> int:
    return trace.counts[address]


def cycles(trace: tracer.Trace, code: tracer.Code, address: int) -> int:
    this = code[address]
    each = timing.cycles(code.get(this.before, this), this, code.get(this.after, this))
    return trace.counts[address] * each + trace.jumps[address] * timing.REFILL


def costs(
    traces: list[tracer.Trace], code: tracer.Code, measure: Callable[[tracer.Trace, tracer.Code, int], int]
) -> Costs:
    totals: Costs = {trace.name: Counter() for trace in traces}
    for trace in traces:
        for address in trace.counts:
            totals[trace.name][code[address].function] += measure(trace, code, address)
    runs = Counter(trace.name for trace in traces)
    return {
        name: Counter({where: cost // runs[name] for where, cost in totals[name].items()}) for name in runs
    }


def report(columns: dict[str, Costs], profile: str | None) -> list[dict[str, int]]:
    """Prints the columns' totals, and returns them."""
    totals = [{name: sum(cost.values()) for name, cost in column.items()} for column in columns.values()]
    print("| operation |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    for name in totals[0]:
        print(f"| {name} |", " | ".join(f"{column[name]:,}" for column in totals), "|")
    if profile:
        for heading, column in columns.items():
            lines = (f"{cost:10,} {where}" for where, cost in column[profile].most_common(12))
            print(f"\n{profile}, {heading}:", *lines, sep="\n")
    return totals


def main() -> int:
    parser = tracer.argument_parser(__doc__)
    parser.add_argument("--backend", action="append", help="count each of these; with none, a Cortex-M4")
    parser.add_argument("--factor", type=int, default=1, help="by which the last must beat the first")
    parser.add_argument("--profile", metavar="OPERATION", help="list its cost by function")
    options = parser.parse_args()
    code = tracer.disassemble(options)

    if options.backend:
        runs = {name: tracer.run(options, GLS254_BACKEND=name) for name in options.backend}
        totals = report({name: costs(run, code, instructions) for name, run in runs.items()}, options.profile)
        limits = {name: (count - 1) // options.factor for name, count in totals[0].items()}
    else:
        run = tracer.run(options)
        columns = {
            "instructions": costs(run, code, instructions),
            "estimated cycles": costs(run, code, cycles),
        }
        totals, limits = report(columns, options.profile), PAPER_CYCLES
    missed = [name for name, limit in limits.items() if totals[-1][name] > limit]
    for name in missed:
        print(f"FAILED: {name} is over {limits[name]:,}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
