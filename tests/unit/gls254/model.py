"""A slow model of GLS254 that shares nothing with the library: bit-serial fields, the textbook chord and
tangent on the Weierstrass curve, and hashlib. Run as a program, it writes seeded cases in the format of
tests/vectors/gls254.txt."""

import hashlib
import random
import sys

POLY = (1 << 127) | (1 << 63) | 1
R = 2**253 + 83877821160623817322862211711964450037
MU = 10811011514837737534717025162521437705238749575629098770843741413709931738644
GENERATOR = bytes.fromhex("797d4a56f3e74d615aad09b2f7dd600af7f64865a867c511262181889b6cc133")


def times(a, b):
    total = 0
    while b:
        if b & 1:
            total ^= a
        a, b = a << 1, b >> 1
        if a >> 127:
            a ^= POLY
    return total


def reciprocal(a):
    b, u, v = POLY, 1, 0
    while a > 1:
        if a & 1:
            if a < b:
                a, b, u, v = b, a, v, u
            a, u = a ^ b, u ^ v
        a, u = a >> 1, (u ^ POLY if u & 1 else u) >> 1
    return u if a else 0


class F:
    def __init__(self, low, high=0):
        self.low, self.high = low, high

    def __add__(self, o):
        return F(self.low ^ o.low, self.high ^ o.high)

    def __mul__(self, o):
        top = times(self.high, o.high)
        return F(times(self.low, o.low) ^ top, times(self.low, o.high) ^ times(self.high, o.low) ^ top)

    def __truediv__(self, o):
        conjugate = F(o.low ^ o.high, o.high)
        return self * conjugate * F(reciprocal((o * conjugate).low))

    def __eq__(self, o):
        return bytes(self) == bytes(o)

    def __bytes__(self):
        return self.low.to_bytes(16, "little") + self.high.to_bytes(16, "little")

    @staticmethod
    def of(data):
        return F(number(data[:16]), number(data[16:]))

    def conjugates(self):
        powers = [self]
        while len(powers) < 254:
            powers.append(powers[-1] * powers[-1])
        return powers

    def trace(self):
        return sum(self.conjugates(), ZERO).low

    def root(self):
        return self.conjugates()[-1]

    def solve(self):
        """A root of x^2 + x = self (additive Hilbert 90, with u as the element of trace 1)."""
        total, partial = ZERO, ZERO
        for power, theta in zip(self.conjugates(), [A, A * A] * 127):
            total, partial = total + partial * theta, partial + power
        assert total * total + total == self
        return total


ZERO, A, SQRT_B = F(0), F(0, 1), F(1 | 1 << 27)
B = SQRT_B * SQRT_B


def number(data):
    return int.from_bytes(data, "little")


def octets(n):
    return n.to_bytes(32, "little")


def blake2s(*parts):
    return hashlib.blake2s(b"".join(parts)).digest()


# Points are (x, y) of order r on y^2 + x*y = x^3 + a*x^2 + b^2, or None. The specification names each by the
# (x, s) of its sum with the point of order 2.
def add(p, q):
    if p is None or q is None:
        return p or q
    (x1, y1), (x2, y2) = p, q
    if x1 == x2 and (y1 != y2 or x1 == ZERO):
        return None
    slope = x1 + y1 / x1 if x1 == x2 else (y1 + y2) / (x1 + x2)
    x3 = slope * slope + slope + x1 + x2 + A
    return x3, slope * (x1 + x3) + x3 + y1


def mul(k, p):
    total = None
    for bit in bin(k)[2:]:
        total = add(total, total)
        if bit == "1":
            total = add(total, p)
    return total


def to_xs(p):
    x, y = add(p, (ZERO, B))
    return x, y + x * x + A * x


def encode(p):
    x, s = to_xs(p)
    return bytes((s / x).root())


def encode_raw(p):
    return b"".join(bytes(c / SQRT_B) for c in to_xs(p))


def decode(data):
    """The point, or None for the neutral and for what is no point."""
    w = F.of(data)
    if (w.low | w.high) >> 127:
        return None
    d = w * w + w + A
    if (B / (d * d)).trace():
        return None
    x = d * (B / (d * d)).solve()
    x = x + d if x.trace() else x
    return add((x, x * w * w + x * x + A * x), (ZERO, B))


def point_map(h):
    c = F(number(h[:16]) & ~(1 << 127), number(h[16:]) & ~(1 << 127 | 2) | 1)
    m = next(m for m in (c, c + F(4), c + c * c / F(4)) if not (B / m).trace())
    w = (m.root() + A).solve()
    return decode(bytes(F(w.low & ~1 | h[16] & 1, w.high)))


def frame(name, data):
    return b"\x48" + name.encode() + b"\0" + data if name else b"\x52" + data


def sign(key, public, message, seed):
    k = number(blake2s(octets(key), public, len(seed).to_bytes(8, "little"), seed, message)) % R
    c = blake2s(encode(mul(k, G)), public, message)[:16]
    return c + octets((k + (number(c[:8]) + MU * number(c[8:])) * key) % R)


def exchange(key, public, peer):
    point = decode(peer)
    tail = b"\x53" + encode(mul(key, point)) if point else b"\x46" + octets(key)
    return blake2s(*sorted((public, peer)), tail), point is not None


G = decode(GENERATOR)


def cases(rng):
    def verdict(ok):
        return "ok" if ok else "reject"

    for length in [*range(260), 1000]:
        data = rng.randbytes(length)
        yield "blake2s", data, blake2s(data)
    for length in [*range(70), 200]:
        for data in (rng.randbytes(length), b"\xff" * length):
            yield "reduce", data, octets(number(data) % R)
    edges = [0, 1, 2, R - 1, R - 2, MU, R // 2, 2**253 - 1, 2**253, 2**128 - 1]
    for a in edges + [rng.randrange(R) for _ in range(10)]:
        for b in (rng.choice(edges), rng.randrange(R)):
            results = (a + b, a - b, a * b, pow(a, R - 2, R))
            yield ("scalars", octets(a), octets(b), *(octets(x % R) for x in results))
    for _ in range(8):
        data = octets(rng.getrandbits(256) & ~(1 << 127 | 1 << 255))
        yield "decode", data, verdict(decode(data))
    for name, length, seed_length in (("", 0, 0), ("", 55, 0), ("", 63, 32), ("sha512", 64, 129)):
        key, data, seed = rng.randrange(1, R), rng.randbytes(length), rng.randbytes(seed_length)
        public = encode(point := mul(key, G))
        hashed = add(*(point_map(blake2s(bytes([i]), frame(name, data))) for i in (1, 2)))
        peer = encode(hashed) if length else rng.randbytes(31) + b"\x80"
        secret, ok = exchange(key, public, peer)
        yield "public", octets(key), public
        yield "sign", octets(key), name, data, seed, sign(key, public, frame(name, data), seed)
        yield "hash_to_curve", name, data, encode(hashed)
        yield "add", public, encode(hashed), encode(add(point, hashed))
        yield "ecdh", octets(key), peer, secret, verdict(ok)
        yield "kem", octets(key), peer, blake2s(b"GLS254-KEM", peer, public, secret) if ok else "reject"
        yield "ecdh_raw", octets(key), encode_raw(hashed), encode_raw(mul(key, hashed))


if __name__ == "__main__":
    with open(sys.argv[1], "w") as out:
        for case in cases(random.Random(254)):
            print(*((f.hex() if isinstance(f, bytes) else f) or "-" for f in case), file=out)
