"""Cortex-M4 cycles, from the timings in ARM's Technical Reference Manual, for memory without wait states.

Where the manual gives a range, this takes its slow end."""

from __future__ import annotations

import re

from tracer import Instruction

REFILL = 3  # after a taken branch
REGISTER = r"\b(?:r\d+|sl|fp|ip|sp|lr|pc)\b"
SLOW = {"mla": 2, "mls": 2, "udiv": 12, "sdiv": 12, "tbb": 3, "tbh": 3, "ldrd": 3, "strd": 3}
MULTIPLE = ("ldm", "stm", "push", "pop")
MEMORY = ("ldr", "str", *MULTIPLE)
NO_RESULT = re.compile(r"cm[pn]|tst|teq|it|cb|nop|b(?!ic|f)")


def is_single(instruction: Instruction, kind: str) -> bool:
    return instruction.mnemonic.startswith(kind) and not instruction.mnemonic.startswith(kind + "d")


def address_registers(instruction: Instruction) -> list[str]:
    if instruction.mnemonic.startswith(("push", "pop")):
        return ["sp"]
    if instruction.mnemonic.startswith(MULTIPLE):
        return re.findall(REGISTER, instruction.operands)[:1]
    return re.findall(REGISTER, instruction.operands.partition("[")[2])


def base_cycles(instruction: Instruction) -> int:
    """The manual's table."""
    if instruction.mnemonic.startswith(MULTIPLE):
        return 1 + len(re.findall(REGISTER, instruction.operands.partition("{")[2]))
    for prefix, count in SLOW.items():
        if instruction.mnemonic.startswith(prefix):
            return count
    return 2 if instruction.mnemonic.startswith(MEMORY) else 1


def cycles(before: Instruction, instruction: Instruction, after: Instruction) -> int:
    """What the instruction takes between these neighbours, a refill aside."""
    count = base_cycles(instruction)
    if not instruction.mnemonic.startswith(MEMORY):
        return count
    address = address_registers(instruction)
    depends = before.operands.partition(",")[0] in address
    if depends and not before.mnemonic.startswith(MEMORY) and not NO_RESULT.match(before.mnemonic):
        count += 1  # a computed address is not forwarded
    if "pc" in address:
        count += 1  # a literal contends with instruction fetch
    if is_single(instruction, "ldr") and is_single(before, "ldr") and not depends:
        count -= 1  # loads in a row overlap
    if is_single(instruction, "str") and len(address) == 1 and not after.mnemonic.startswith(MEMORY):
        count -= 1  # the store completes behind the next instruction
    return count
