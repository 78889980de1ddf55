"""Standalone output, once proved, against Python's integers. `--long` adds many more primes."""

import random
import sys
import unittest

from generating import HAS_ADX, build, prime_below, random_prime  # isort: skip
from ctfield_gen import chains, representation, standalone  # isort: skip

LONG = "--long" in sys.argv


class Generated(unittest.TestCase):
    def agree(self, p, name, words=(32, 64), **options):
        for word in words:
            with self.subTest(p=hex(p), word=word, repr=name, **options):
                field = representation.choose(p, word, name, **options)
                build(field, flags=["-O1" if LONG else "-O0"]).check_all(300 if LONG else 60)

    def test_random_primes(self):
        sizes = [61, 64, 65, 127, 190, 256, 353]
        if LONG:
            sizes += [62, 63, 94, 95, 96, 97, 126, 128, 129, 192, 255, 257, 384, 577, 1024]
        for bits in sizes:
            self.agree(random_prime(bits), "montgomery")
            self.agree(random_prime(bits), "barrett")

    def test_primes_at_the_ends_of_their_length(self):
        for p in 2**64 - 59, 2**64 + 13, 2**128 - 159, 2**128 + 51:
            self.agree(p, "montgomery")
            self.agree(p, "barrett")

    def test_the_largest_size(self):
        self.agree(2**1024 - 105, "auto", words=[64])
        self.agree(random_prime(1024), "auto", words=[64])

    def test_solinas_primes(self):
        special = [
            2**61 - 1,
            2**64 - 2**32 + 1,
            2**127 - 1,
            2**130 - 5,
            2**192 - 2**64 - 1,
            2**256 - 2**32 - 977,
        ]
        for p in special + [prime_below(1 << bits) for bits in range(62, 700, 41) if LONG]:
            self.agree(p, "solinas")

    def test_square_roots_with_a_large_power_of_two(self):
        for p in 2**224 - 2**96 + 1, 3 * 2**189 + 1, 2**251 + 17 * 2**192 + 1:
            self.agree(p, "auto", words=[64])

    def test_chosen_limbs_and_carries(self):
        p = 2**255 - 19
        self.agree(p, "auto", [32], limbs=[10], carries=[0, 4, 1, 5, 2, 6, 3, 7, 4, 8, 9, 0])
        self.agree(p, "auto", [64], limbs=[52, 52, 51, 50, 50])

    @unittest.skipUnless(HAS_ADX, "the x86_64-adx target needs the CPU feature ADX")
    def test_adx_target(self):
        for bits in [61, 256, 450, 640, *([64, 127, 190, 320, 384, 512, 575, 1024] if LONG else [])]:
            for name in "montgomery", "barrett":
                self.agree(random_prime(bits), name, [64], target="x86_64-adx")
        # With just two bits to spare, a product of loose elements is nearly p R.
        self.agree(prime_below(2**254 - 2**128), "montgomery", [64], target="x86_64-adx")
        special = [2**61 - 1, 2**127 - 1, 2**255 - 19, 2**256 - 2**32 - 977, 2**448 - 2**224 - 1, 2**521 - 1]
        special += [2**89 - 1, 2**107 - 1, 2**607 - 1]
        special += [2**64 - 2**32 + 1, prime_below(2**191 - 3**59), prime_below(2**254 - 3**80)]
        for p in special + [prime_below(1 << bits) for bits in range(62, 1025, 74) if LONG]:
            self.agree(p, "solinas", [64], target="x86_64-adx")

    @unittest.skipUnless(HAS_ADX, "the x86_64-adx target needs the CPU feature ADX")
    def test_adx_target_under_other_compiler_flags(self):
        for p, flags in [
            (2**255 - 19, "-O1 -masm=intel"),
            (random_prime(128), "-O0 -masm=intel"),
            (random_prime(128), "-O0 -mgeneral-regs-only"),
            (random_prime(576), "-Og -fno-omit-frame-pointer"),
        ]:
            with self.subTest(flags):
                build(representation.choose(p, 64, target="x86_64-adx"), flags=flags.split()).check_all(20)

    def test_each_embedded_inversion(self):
        for method in standalone.INVERSIONS:
            for word in 32, 64:
                with self.subTest(method=method, word=word):
                    build(representation.choose(random_prime(161), word), method).check_all(1)

    def test_chosen_powers(self):
        p = 2**127 - 1
        powers = {"one": 1, "two": 2, "cube": 3, "even": 6 << 70, "ones": 2**1024 - 1, "dense": 3**640}
        oracle = build(representation.choose(p, 64), powers=powers)
        for label, e in powers.items():
            oracle.check(f"pow_{label}", pow(12345, e, p), oracle.of(12345))

    def test_chains_reach_their_exponent_from_earlier_links(self):
        source = random.Random(1)
        for e in [*range(2, 300), *(source.getrandbits(source.randint(9, 1024)) | 2 for _ in range(20))]:
            known = [0, 1]
            for link in chains.find(e):
                self.assertTrue(link.source in known and link.factor in known)
                known.append(link.result)
            self.assertEqual(known[-1], e)

    def test_a_planted_carry_fault_is_noticed(self):
        field = representation.choose(2**255 - 19, 64)
        with self.assertRaises(AssertionError):
            build(field, edit=lambda text: text.replace("* 19u", "* 18u", 1)).check_all(60)


if __name__ == "__main__":
    unittest.main(argv=[word for word in sys.argv if word != "--long"], verbosity=2)
