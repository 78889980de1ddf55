"""Square roots where 2^514 divides p - 1: the least power for which looping.h's ladder needs every rung."""

from generating import build  # isort: skip
from ctfield_gen import primes, representation  # isort: skip

PRIME = 895 * 2**514 + 1

if __name__ == "__main__":
    assert primes.is_prime(PRIME)
    build(representation.choose(PRIME, 64, "auto", "portable")).check_all(2)
