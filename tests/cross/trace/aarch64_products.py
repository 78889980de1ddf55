"""Finds the multiplications whose time could vary on a Cortex-A55.

A 64-bit one is quicker there when a factor fits in 32 bits. Compilers do use it for 32-bit products, which is
harmless if a factor always fits."""

from __future__ import annotations

import re

from tracer import Code, Trace

WIDE = re.compile(r"(?:mul|mneg|madd|msub|[su]mulh) x\w+, x(\w+), x(\w+).*")
WRITES_NOTHING = ("st", "cmp", "cmn", "ccm", "tst", "cb", "tb")
WRITES_32_BITS = re.compile(r"\w+ w.*|lsr x\d+, x\d+, #(3[2-9]|[4-6]\d)|and x\d+, x\d+, #0x[0-9a-f]{1,8}")


def always_fits(trace: Trace, code: Code, address: int, register: str) -> bool:
    """Whether the straight run of code that leads to this address last wrote 32 bits to the register."""
    while (
        trace.counts[code[address].before] == trace.counts[address] and not trace.jumps[code[address].before]
    ):
        address = code[address].before
        instruction = code[address]
        results = instruction.operands.split(", ")[: 2 if instruction.mnemonic.startswith("ldp") else 1]
        if not instruction.mnemonic.startswith(WRITES_NOTHING) and {f"x{register}", f"w{register}"} & {
            *results
        }:
            return WRITES_32_BITS.fullmatch(instruction.text) is not None
    return False


def varies(trace: Trace, code: Code, address: int) -> bool:
    wide = WIDE.fullmatch(code[address].text)
    return wide is not None and not any(always_fits(trace, code, address, factor) for factor in wide.groups())
