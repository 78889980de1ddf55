"""Every number of core/fields/primes.txt is prime, by a certificate that find_certificates.py made.

A certificate reduces n to smaller numbers, in one of two ways.

factors   Lucas: for each prime q that divides n - 1, some a has a^(n-1) = 1, but not a^((n-1)/q) = 1.
curve     Goldwasser and Kilian: on an elliptic curve modulo n, a point has a prime order q > (n^(1/4) + 1)^2.
          It would have that order modulo a factor below sqrt(n) too, which Hasse's bound rules out.
"""

import json
import math
import unittest
from pathlib import Path

from ctfield_gen import builtin

CERTIFICATES = json.loads((Path(__file__).parent / "generated/primes.json").read_text())


def times(k, point, a, n):
    """A multiple that is not the neutral element modulo any factor of n, or else ValueError from a
    division."""

    def add(first, second, rise, run):
        slope = rise * pow(run, -1, n)
        x = (slope * slope - first[0] - second[0]) % n
        return x, (slope * (first[0] - x) - first[1]) % n

    total = point
    for bit in bin(k)[3:]:
        total = add(total, total, 3 * total[0] ** 2 + a, 2 * total[1])
        if bit == "1":
            total = add(total, point, total[1] - point[1], total[0] - point[0])
    return total


def has_large_order(n, a, x, y, cofactor, q):
    b = y * y - x**3 - a * x
    if math.gcd(6 * (4 * a**3 + 27 * b * b), n) != 1 or q <= (math.isqrt(math.isqrt(n)) + 2) ** 2:
        return False
    try:
        x, y = times(cofactor, (x, y), a, n)
        return times(q - 1, (x, y), a, n) == (x % n, -y % n)
    except ValueError:
        return False


def has_full_order(n, factors):
    rest = n - 1
    for q in factors:
        while rest % q == 0:
            rest //= q
    witnesses = [a for a in range(2, 100) if pow(a, n - 1, n) == 1]
    return rest == 1 and all(any(pow(a, (n - 1) // q, n) != 1 for a in witnesses) for q in factors)


def is_certified(n, certificates):
    if n < 2**32:
        return n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1))
    step = certificates.get(str(n), {})
    smaller = step.get("factors") or step.get("curve", [n])[-1:]
    if not all(q < n and is_certified(q, certificates) for q in smaller):
        return False
    return has_full_order(n, smaller) if "factors" in step else has_large_order(n, *step["curve"])


class Primes(unittest.TestCase):
    def test_built_in(self):
        for name, p in builtin.primes().items():
            self.assertTrue(is_certified(p, CERTIFICATES), f"{name}: run find_certificates.py")

    def test_a_changed_certificate_is_refused(self):
        p = builtin.primes()["p25519"]
        step = CERTIFICATES[str(p)]["curve"]
        self.assertFalse(is_certified(p + 2, {**CERTIFICATES, str(p + 2): {"curve": step}}))
        for i in range(len(step)):
            changed = [x + 2 * (j == i) for j, x in enumerate(step)]
            self.assertFalse(is_certified(p, {**CERTIFICATES, str(p): {"curve": changed}}))

    def test_composites_are_refused(self):
        """2^32 + 1 and a Carmichael number pass Fermat's test. And (0, 1) has order 3 on y^2 = x^3 + 1."""
        carmichael = 1171 * 2341 * 3511
        factors = [2, 3, 5, 13, 131, 5233]
        self.assertFalse(is_certified(2**32 + 1, {str(2**32 + 1): {"factors": [2]}}))
        self.assertFalse(has_full_order(carmichael, factors))
        self.assertFalse(is_certified(carmichael, {str(carmichael): {"curve": [0, 0, 1, 1, 3]}}))
