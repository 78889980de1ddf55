"""With --repr auto, seeded primes of every shape generate on every target, are proved, and agree with Python.

`test_any_prime.py FIRST COUNT` takes that many primes of one endless sequence; from 0, the named ones too.
"""

import random
import sys
import traceback

from generating import HAS_ADX, build, prime_below, proved_files  # isort: skip
from ctfield_gen import primes, representation  # isort: skip

TARGETS = [(64, "portable"), (32, "portable"), (64, "x86_64-adx")]
NAMED = [
    3,
    5,
    257,
    3329,
    65537,
    8380417,
    2**31 - 1,
    2**32 - 5,
    2**32 + 15,
    2**192 - 2**64 - 1,
    2**224 - 2**96 + 1,
]


def first_prime(candidates):
    return next(p for p in candidates if p > 2 and p % 2 and pow(2, p, p) == 2 and primes.is_prime(p))


def sparse(rng, bits, step):
    """2^bits plus or minus a few powers of two, whose exponents are multiples of `step` if those give one."""
    for attempt in range(1 << 20):
        top = rng.choice([bits // 2 + 1, bits - 1])
        exponents = (
            rng.randrange(0, top, step if attempt < 300 else 1)
            for _ in range(rng.randint(1, 3 + attempt // 600))
        )
        yield (1 << bits) - sum(rng.choice([1, 1, -1]) << e for e in exponents) + rng.choice([1, -1])


def friendly(rng, bits, sign):
    """A multiple of a large power of two, plus `sign`."""
    while True:
        twos = rng.randrange(bits // 3, bits - 1)
        yield (rng.getrandbits(bits - twos) << twos | 1 << bits - 1) + sign


SHAPES = [
    lambda rng, bits: prime_below(1 << bits),
    lambda rng, bits: prime_below((1 << bits) - rng.getrandbits(rng.randint(1, bits // 2 + 1))),
    lambda rng, bits: prime_below((1 << bits) - (1 << bits // 2 + rng.randint(-1, 1))),
    lambda rng, bits: first_prime(range((1 << bits - 1) + 1, 1 << bits, 2)),
    lambda rng, bits: prime_below(rng.getrandbits(bits) | 1 << bits - 1),
    lambda rng, bits: first_prime(sparse(rng, bits, 32)),
    lambda rng, bits: first_prime(sparse(rng, bits, 1)),
    lambda rng, bits: first_prime(friendly(rng, bits, rng.choice([1, -1]))),
]


def seeded_prime(index):
    """Sizes gather at the ends of words, where carries and bounds change."""
    rng = random.Random(index)
    most = rng.choice([70, 270, 270, 600, primes.MAX_BITS])
    bits = rng.choice([rng.randint(6, most), 32 * rng.randint(1, most // 32) + rng.randint(-3, 1)])
    p = SHAPES[index % len(SHAPES)](rng, min(bits, primes.MAX_BITS))
    return p if p.bit_length() <= primes.MAX_BITS else prime_below(1 << primes.MAX_BITS)


def main(first, count):
    failures = 0
    if not HAS_ADX:
        print("skipped: running the x86_64-adx target needs the CPU feature ADX")
    for p in NAMED * (first == 0) + [seeded_prime(index) for index in range(first, first + count)]:
        for word, target in TARGETS:
            try:
                field = representation.choose(p, word, "auto", target)
                if target == "portable" or HAS_ADX:
                    build(field).check_all(10)
                else:
                    proved_files(field)
            except Exception:
                failures += 1
                print(
                    f"{p:#x} --word {word} --target {target}: {traceback.format_exc(0)[:300]}",
                    end="",
                    flush=True,
                )
    sys.exit(failures > 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
