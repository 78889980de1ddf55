"""make_eddsa_edge_cases.py ed25519|ed448 prints that curve's file in tests/vectors: signatures at the edges
of verification, with the verdict of a plain model of OpenSSL's rule. The tests require that verdict of the
default provider too."""

import hashlib
import itertools
import sys

IS_448 = {"ed25519": False, "ed448": True}[sys.argv[1]]
if IS_448:
    P, A, D, COFACTOR, BYTES = 2**448 - 2**224 - 1, 1, -39081, 4, 57
    L = 2**446 - 13818066809895115352007386748515426880336692474882178609894547503885
    BASE_Y = 0x693F46716EB6BC248876203756C9C7624BEA73736CA3984087789C1E << 224
    BASE_Y += 0x05A0C2D73AD3FF1CE67C39C4FDBD132C4ED7C8AD9808795BF230FA14
else:
    P, A, COFACTOR, BYTES = 2**255 - 19, -1, 8, 32
    L = 2**252 + 27742317777372353535851937790883648493
    D, BASE_Y = -121665 * pow(121666, -1, P) % P, 4 * pow(5, -1, P) % P
SIGN = 2 ** (8 * BYTES - 1)
NEUTRAL = (0, 1)


def add(p, q):
    (x1, y1), (x2, y2) = p, q
    cross = D * x1 * x2 * y1 * y2
    inverse = pow(1 - cross * cross, -1, P)
    return (x1 * y2 + y1 * x2) * (1 - cross) * inverse % P, (y1 * y2 - A * x1 * x2) * (
        1 + cross
    ) * inverse % P


def times(k, p):
    total = NEUTRAL
    for bit in bin(k)[2:]:
        total = add(total, total)
        if bit == "1":
            total = add(total, p)
    return total


def encode(p):
    return p[1] + SIGN * (p[0] % 2)


def decode(code):
    """Takes y >= p, and a sign bit on x = 0."""
    y = code % SIGN % P
    square = (y * y - 1) * pow(D * y * y - A, -1, P) % P
    root = pow(square, (P + 1) // 4 if IS_448 else (P + 3) // 8, P)
    for x in root, root * pow(2, (P - 1) // 4, P) % P:
        if x * x % P == square:
            return (x if x % 2 == code // SIGN else -x % P), y
    return None


def aliases(p):
    """The other encodings that decode to p."""
    codes = [y + sign for y in (p[1], p[1] + P) if y < SIGN for sign in (0, SIGN)]
    return [code for code in codes if code != encode(p) and decode(code) == p]


def octets(value):
    return value.to_bytes(BYTES, "little")


def digest(commitment, key, message):
    text = octets(commitment) + octets(key) + message
    return hashlib.shake_256(b"SigEd448\0\0" + text).digest(114) if IS_448 else hashlib.sha512(text).digest()


def challenge(commitment, key, message):
    return int.from_bytes(digest(commitment, key, message), "little") % L


BASE = decode(BASE_Y)
SMALL = (times(L, decode(y)) for y in range(2, 99) if decode(y))
TORSION_BASE = next(t for t in SMALL if times(COFACTOR // 2, t) != NEUTRAL)
TORSION = [times(i, TORSION_BASE) for i in range(COFACTOR)]
SECRET, NONCE = (3**300 % L, 5**200 % L) if IS_448 else (3**150 % L, 5**100 % L)
KEY, COMMITMENT = times(SECRET, BASE), times(NONCE, BASE)


def verdict(key, commitment, response, message):
    if decode(key) is None or response >= L:
        return False
    x, y = times(challenge(commitment, key, message), decode(key))
    expected = add(times(response, BASE), (-x % P, y))
    if not IS_448:
        return encode(expected) == commitment
    if any(code % SIGN >= P or decode(code) is None or decode(code)[0] == 0 for code in (key, commitment)):
        return False
    return times(4, expected) == times(4, decode(commitment))


def case(name, key, commitment, response, message):
    fields = octets(key), message, octets(commitment) + octets(response), digest(commitment, key, message)
    print(name, int(verdict(key, commitment, response, message)), *(field.hex() for field in fields))


def signed(name, key, secret, commitment, nonce, wanted=lambda k: True, excess=0):
    """Signs as an honest signer would, on the first message whose challenge is wanted."""
    messages = (count.to_bytes(2, "little") for count in itertools.count())
    message = next(m for m in messages if wanted(challenge(commitment, key, m)))
    case(name, key, commitment, (nonce + challenge(commitment, key, message) * secret) % L + excess, message)


def both_verdicts(name, key, secret, i, commitment, nonce, j):
    """The key and the commitment have torsion parts i and j. Without a cofactor, the equation holds just if
    i k + j is a multiple of the cofactor."""

    def cancels(k):
        return (i * k + j) % COFACTOR == 0

    for holds in set(map(cancels, range(COFACTOR))):
        signed(name, key, secret, commitment, nonce, lambda k, holds=holds: cancels(k) == holds)


def torsion_cases():
    mixed_key = encode(add(KEY, TORSION_BASE))
    for (i, s), (j, t) in itertools.product(enumerate(TORSION), repeat=2):
        both_verdicts("mixed-order", encode(add(KEY, s)), SECRET, i, encode(add(COMMITMENT, t)), NONCE, j)
    for i, t in enumerate(TORSION):
        both_verdicts("small-order-key", encode(t), 0, i, encode(COMMITMENT), NONCE, 0)
        both_verdicts("small-order-R", mixed_key, SECRET, 1, encode(t), 0, i)
        both_verdicts("small-order-both", encode(t), 0, i, encode(t), 0, i)
        for alias in aliases(t):
            both_verdicts("non-canonical-key", alias, 0, i, encode(COMMITMENT), NONCE, 0)
            both_verdicts("non-canonical-R", mixed_key, SECRET, 1, alias, 0, i)


def range_cases():
    top, half = L.bit_length() - 1, 2 ** (BYTES // 2 * 8)
    for excess in 0, L, 2 * L, 8 * L, 15 * L, 2 ** (top + 1), 2 ** (top + 2), 2 ** (top + 3):
        signed("S-plus-excess", encode(KEY), SECRET, encode(COMMITMENT), NONCE, excess=excess)
    small_key = encode(TORSION_BASE if IS_448 else NEUTRAL)
    for response in 0, 1, half - 1, half, 2**top - 1, 2**top, L - 1, L, L + 1, 2 * SIGN - 1:
        case("S-at-a-bound", small_key, encode(times(response, BASE)), response, b"S")
    for code in 2, 2 + SIGN, P + 2, P + 3, SIGN - 1, 2 * SIGN - 1:
        signed("stray-key", code, 0, encode(COMMITMENT), NONCE)
        signed("stray-R", encode(KEY), SECRET, code, 0)
    signed("negated-key", encode(KEY) ^ SIGN, SECRET, encode(COMMITMENT), NONCE)
    signed("negated-R", encode(KEY), SECRET, encode(COMMITMENT) ^ SIGN, NONCE)
    if IS_448:
        signed("spare-bit-in-key", encode(KEY) + 2**448, SECRET, encode(COMMITMENT), NONCE)
        signed("spare-bit-in-R", encode(KEY), SECRET, encode(COMMITMENT) + 2**454, NONCE)


print("# Generated by tests/unit/curves/make_eddsa_edge_cases.py; change the script, not this file.")
print("# kind verdict public-key message signature hash(R, public key, message)")
torsion_cases()
range_cases()
