"""The cycle model against the timings and worked examples of ARM's manual."""

import unittest

from cortex_m4_timing import cycles
from tracer import Instruction


def total(program):
    code = [Instruction("", *line.split(" ", 1), 0) for line in ["nop ", *program.split("; "), "nop "]]
    return sum(cycles(*code[i : i + 3]) for i in range(len(code) - 2))


class Timing(unittest.TestCase):
    def test_agrees_with_the_manual(self):
        for program, expected in [
            ("umlal r0, r1, r2, r3; eor.w r0, r0, r1, lsl #1", 2),
            ("ldr r0, [r1]; ldr r1, [r2]", 3),
            ("ldr r0, [r1, r2]; str r0, [r3, #20]", 3),
            ("ldr r0, [r1, r5]; ldr r1, [r2]; ldr r2, [r3, #4]", 4),
            ("ldr r0, [r1]; ldr r1, [r0]", 4),
            ("adds r1, #4; ldr r0, [r1]", 4),
            ("ldrd r0, r1, [sp, #8]; ldr r2, [sp]", 5),
            ("stmdb sp!, {r4, r5, sl, fp, lr}; pop {r4}", 8),
        ]:
            with self.subTest(program):
                self.assertEqual(total(program), expected)


if __name__ == "__main__":
    unittest.main()
