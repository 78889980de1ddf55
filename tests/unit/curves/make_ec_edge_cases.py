"""Prints tests/vectors/ec-edge-cases.txt: ECDSA and ECDH where random inputs never go, worked out with the
affine law on each standard curve. Needs core/curves and core/fieldgen on the path."""

import functools
import itertools

from tablegen.groups import Weierstrass
from tablegen.parameters import weierstrass_curves


class Cases:
    def __init__(self, curve):
        self.curve, self.n, self.p = curve, curve.n, curve.model.p
        self.bits = self.n.bit_length()
        self.size = (self.bits + 7) // 8
        back = functools.partial(pow, pow(curve.u, -1, self.p), mod=self.p)
        self.group = Weierstrass(self.p, curve.model.a * back(4) % self.p, curve.model.b * back(6) % self.p)
        self.generator = curve.generator[0] * back(2) % self.p, curve.generator[1] * back(3) % self.p
        self.key, self.nonce, self.e = (pow(base, 1000, self.n) for base in (3, 5, 7))

    @functools.cache  # noqa: B019
    def times(self, k, point=None):
        return self.group.multiply(k % self.n, point or self.generator)

    def over(self, top, bottom):
        return top * pow(bottom, -1, self.n) % self.n

    def lift(self, x):
        y = pow(x**3 + self.group.a * x + self.group.b, (self.p + 1) // 4, self.p)
        return (x, y) if self.group.contains((x, y)) else None

    def first_point(self, start, step=1):
        return next(filter(None, map(self.lift, itertools.count(start, step))))

    def fits(self, value):
        return value < 256**self.size

    def line(self, kind, *fields):
        def text(field):
            if isinstance(field, tuple):
                return "".join(map(text, field))
            return (field.to_bytes(self.size, "big") if isinstance(field, int) else field or b"").hex() or "-"

        print(kind, self.curve.openssl_name, *map(text, fields))

    def digest_of(self, e):
        return (e << 8 * self.size - self.bits).to_bytes(self.size, "big")

    def top_digit(self, k, width):
        """Of recode/odd_digits.h."""
        shift = (self.bits - 1) // width * width
        return (k if k % 2 else k - self.n) >> shift | 1

    def comb_doublings(self):
        """The scalars for which the comb's last addition is of equal points."""
        width = self.curve.layout.window_bits
        shift = (self.bits - 1) // width * width
        candidates = {(2 * digit << shift) % self.n: digit for digit in range(1 - 2**width, 2**width, 2)}
        return [k for k, digit in candidates.items() if self.top_digit(k, width) == digit]

    def lowest_digits(self, k):
        """Of each part of a multiplier, as weierstrass/multipliers.h makes them."""
        parts = [k if k % 2 else k - self.n]
        if self.curve.endomorphism:
            (a1, b1), (a2, b2) = self.curve.endomorphism.basis
            f1, f2 = (k * ((b << 287) // self.n) >> 287 for b in (b2, -b1))
            pairs = [
                (k - c1 * a1 - c2 * a2, -c1 * b1 - c2 * b2) for c1 in (f1, f1 + 1) for c2 in (f2, f2 + 1)
            ]
            (parts,) = (pair for pair in pairs if pair[0] & pair[1] & 1)
        return [part % 64 - 32 for part in parts]

    def chain_exceptions(self):
        """The scalars for which an addition in the lowest window meets equal or opposite points."""
        digits = range(-31, 32, 2)
        if not self.curve.endomorphism:
            return [2 * d % self.n for d in digits if self.lowest_digits(2 * d % self.n) == [d]]
        eigenvalue, found = self.curve.endomorphism.eigenvalue, []
        for d1, d2 in itertools.product(digits, repeat=2):
            sums = 2 * d1 + d2 * eigenvalue, d2 * eigenvalue, 2 * d2 * eigenvalue
            found += [k % self.n for k in sums if self.lowest_digits(k % self.n) == [d1, d2]]
        return found

    def keys(self):
        n, peer = self.n, self.times(self.nonce)
        for d in 1, 2, n - 1, 2 ** (self.bits - 1), self.key, *self.comb_doublings():
            self.line("public", d, self.times(d))
        special = [self.curve.endomorphism.eigenvalue] if self.curve.endomorphism else []
        for d in 1, n - 1, self.key, *special, *self.chain_exceptions():
            self.line("derive", d, peer, self.times(d, peer)[0])
        for d in 0, n, 256**self.size - 1:
            self.line("public", d, None)
            self.line("derive", d, peer, None)

    def points(self):
        p, (x, y) = self.p, self.first_point(0)
        for point in (x, y), self.first_point(p - 1, -1):
            self.line("derive", self.key, point, self.times(self.key, point)[0])
        self.line("derive", self.key, self.times(self.over(1, self.key), (x, y)), x)
        for point in (0, 0), (x, y + 1), (x + p, y), (x, min(y, p - y) + p):
            if self.fits(max(point)):
                self.line("derive", self.key, point, None)
        for root in y, p - y:
            self.line("decompress", x, bytes([root % 2]), (x, root))
        for stray in x + p, next(x for x in itertools.count() if not self.lift(x)):
            self.line("decompress", stray, b"\1", None)

    def sign(self, d, k, digest):
        """Returns the signature, or None."""
        e = int.from_bytes(digest, "big") >> max(0, 8 * len(digest) - self.bits)
        signature = None
        if 0 < d < self.n and 0 < k < self.n:
            r = self.times(k)[0] % self.n
            signature = (r, s) if (s := self.over(e + r * d, k)) else None
        self.line("sign", d, k, digest, signature)
        return signature

    def verify(self, verdict, point, digest, signature):
        self.line("verify", point, digest, signature, bytes([verdict % 256]))

    def signatures(self):
        n, digest = self.n, self.digest_of(self.e)
        long = bytes(range(250, 250 - self.size - 9, -1))
        for other in b"", long[:20], long[: self.size - 1], long, b"\xff" * self.size, self.digest_of(n):
            self.verify(1, self.times(self.key), other, self.sign(self.key, self.nonce, other))
        for d, k in (1, 1), (n - 1, n - 1), (self.key, self.nonce >> 64), (0, 1), (n, 1), (1, 0), (1, n):
            self.sign(d, k, digest)
        self.sign(self.key, self.nonce, self.digest_of(-self.times(self.nonce)[0] * self.key % n))  # s = 0
        (r, s), (x, y) = self.sign(self.key, self.nonce, digest), self.times(self.key)
        self.verify(1, (x, y), digest, (r, n - s))
        for point in (x, self.p - y), (x, y + 1), (0, 0):
            self.verify(0, point, digest, (r, s))
        for signature in (0, s), (r, 0), (n, s), (r, n), (r + 1, s):
            self.verify(0, (x, y), digest, signature)

    def sum_of(self, u, v, q):
        """A signature whose verification computes u G + v (q G)."""
        total = (u + v * q) % self.n
        r = self.times(total or 1)[0] % self.n
        s = self.over(r, v)
        self.verify(1 if total else -1, self.times(q), self.digest_of(u * s % self.n), (r, s))

    def exceptional_sums(self):
        high = 2**100
        for sign in 1, -1:
            self.sum_of(1, 1, sign)
            self.sum_of(high + 5, high + 3, sign)  # the first two terms are equal, or opposite
            self.sum_of(1, self.e, self.over(sign, self.e))  # the last two are
            self.sum_of(self.e, self.e, sign)  # the two whole multiples are
        self.sum_of(0, self.e, self.key)
        self.sum_of(self.n - 1, self.n - 1, self.key)

    def commitment_with(self, point, r, s, verdict, s_excess=0):
        """A key for which the sum is the given point."""
        key = self.group.add(self.times(self.over(s, r), point), self.times(self.over(-self.e, r)))
        self.verify(verdict, key, self.digest_of(self.e), (r, s + s_excess))

    def large_x(self):
        n, p, small = self.n, self.p, self.first_point(1)
        self.commitment_with(small, small[0], 1, 1)
        self.commitment_with(small, small[0], 1, 0, s_excess=n)
        self.commitment_with(small, small[0] + n, 1, 0)
        for point in self.first_point(n + 1), self.first_point(p - 1, -1):
            self.commitment_with(point, point[0] - n, self.nonce, 1)
        for modulus in p, 2 ** (-(-self.bits // 64) * 64):  # r + n must not wrap around either
            if small[0] + modulus - n < n:
                self.commitment_with(small, small[0] + modulus - n, self.nonce, 0)


print("""\
# Generated by tests/unit/curves/make_ec_edge_cases.py; change the script, not this file.
# Numbers are big-endian, a point is x and y, and a signature r and s. As a result, "-" is a refusal.
# public CURVE private-key point
# derive CURVE private-key peer secret
# decompress CURVE x y-is-odd point
# sign CURVE private-key nonce digest signature
# verify CURVE point digest signature verdict (ff is -1)""")
for cases in map(Cases, weierstrass_curves()):
    cases.keys()
    cases.points()
    cases.signatures()
    cases.exceptional_sums()
    cases.large_x()
