"""Checks that each operation has one trace for all secrets, and runs nothing whose time could vary."""

from __future__ import annotations

import re
import sys

import aarch64_products
import tracer

# The division instructions of ARM, RISC-V and IBM Z.
DIVISION = re.compile(r"[su]div.*|(div|rem)u?w?|d(l|lg|sgf?)?r?")
# libgcc's arithmetic, which may branch on its operands. Memory functions and byte swaps are not among it.
HELPER = re.compile(r"__aeabi_(?!mem).*|__(?!bswap)[a-z]+[sdt]i[234]")


def findings(trace: tracer.Trace, code: tracer.Code, narrow: bool) -> dict[str, str]:
    """For each kind of leak in the trace, one place where it is."""
    found = {kind: str(code[address]) for kind, address in trace.departures}
    for address in trace.counts:
        instruction = code[address]
        if HELPER.fullmatch(instruction.function):
            found["helper"] = instruction.function
        elif DIVISION.fullmatch(instruction.mnemonic):
            found["division"] = str(instruction)
        elif narrow and aarch64_products.varies(trace, code, address):
            found["product"] = str(instruction)
    return found


def main() -> int:
    parser = tracer.argument_parser(__doc__)
    parser.add_argument("--narrow", action="store_true", help="refuse AArch64's 64-bit multiplications too")
    parser.add_argument("--planted", action="store_true", help="each operation must leak as its name says")
    options = parser.parse_args()
    traces, code = tracer.run(options), tracer.disassemble(options)

    failures = 0
    for trace in traces:
        found = findings(trace, code, options.narrow)
        held = trace.comparisons > 0 and (trace.name in found if options.planted else not found)
        failures += not held
        verdict = "; ".join(f"{kind}: {where}" for kind, where in found.items()) or "no leak"
        size = f"{1 + trace.comparisons} secrets, {sum(trace.counts.values())} instructions"
        print(f"{'ok' if held else 'FAILED'} {trace.name} ({size}): {verdict}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
