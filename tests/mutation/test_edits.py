"""The campaign's mutants change arithmetic, and nothing else."""

import unittest

from edits import mutants_of

SOURCE = """/* a + b,
 * in a comment */
#include "x-1.h"
void f(int *r, int a)
{
    int t[4];

    CTF_ASSERT(a < 3 &&
               a > 0);
    add(t, a ^ 1);
    ctf_wipe(t, 2 * a);
}
"""


class Edits(unittest.TestCase):
    def test_each_change_of_the_one_line_that_computes(self):
        found = {mutant.new.strip() for mutant in mutants_of("f.c", SOURCE)}
        calls = {"sub(t, a ^ 1);", "add(t, a | 1);", "add(t, a + 1);", "add(t, a ^ 0);", "add(t, a ^ 2);"}
        self.assertEqual(found, calls | {";"})

    def test_names_outlive_edits_to_other_lines(self):
        before, after = ([mutant.name for mutant in mutants_of("f.c", top + SOURCE)] for top in ("", "\n\n"))
        self.assertEqual(before, after)

    def test_equal_lines_have_mutants_of_their_own(self):
        names = [mutant.name for mutant in mutants_of("f.c", SOURCE + SOURCE)]
        self.assertEqual(len(names), len(set(names)))


if __name__ == "__main__":
    unittest.main()
