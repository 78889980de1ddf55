"""The short fraction of Ed25519 and Ed448 makes the steps of Fraction.v, within the bounds proved there."""

import z3
from ctfield_gen import builtin
from symbolic.bits import Bits, joined, term, widen
from symbolic.integers import Integers, value
from symbolic.memory import allocate
from symbolic.paths import Proofs, expect, one_turn

SOURCE = "core/curves/edwards/fraction.c"
# The bits of 8L and 4L, and L.
CURVES = [(64, 256, builtin.primes()["ed25519_order"]), (64, 448, builtin.primes()["ed448_order"])]
ENTRY = 2**31 - 1  # the most that an entry of the matrix can be
T = 60  # the offset of t in a row


def bit_length(program, _, bits, __):
    x = widen(program.domain.word(bits), bits + 32, False)
    found = widen(
        term(program.call("bit_length", program.array([x], bits + 32), bits // 32 + 1), 32), bits + 32
    )
    program.domain.prove(
        "the length", z3.Or(z3.And(x == 0, found == 0), z3.And(found > 0, z3.LShR(x, found - 1) == 1))
    )


def bits_from(program, _, bits, __):
    domain = program.domain
    word, bit = domain.each(range(bits // 32 - 1)), widen(domain.word(5), 32, False)
    x = [domain.word(32) for _ in range(bits // 32 + 1)]
    found = program.call("bits_from", program.array(x, 32), z3.Concat(term(word, 27), z3.Extract(4, 0, bit)))
    domain.prove(
        "the leading bits",
        found == z3.Extract(63, 0, z3.LShR(joined(x[word : word + 3], 32), widen(bit, 96))),
    )


def combine_rows(program, _, bits, __, aliased):
    """`combine`, in two's complement. By Fraction.v, the results fit."""
    domain, count = program.domain, bits // 32 + 1
    sign = domain.each((1, -1))
    a, b = sign * domain.unknown(0, ENTRY), -sign * domain.unknown(0, ENTRY)
    numbers = [[[domain.word(32) for _ in range(count)] for _ in range(2)] for _ in range(2)]
    u, v = (program.struct("row", *(program.vector(words, 32) for words in row)) for row in numbers)
    result, negative = v if aliased else program.struct("row"), domain.each((0, 1))
    wanted = [a * value(x, 32) + b * value(y, 32) for x, y in zip(*numbers)]

    def prove_holds(pointer, number):
        found = [domain.unsigned(x, 32) for x in program.read(pointer, count, 32)]
        domain.prove_congruent("a combination", value(found, 32), number, 1 << 32 * count)

    def is_negative(pointer, words):
        expect(words == count, "the length")
        prove_holds(pointer, wanted[0])
        return negative

    program.stubs["is_negative"] = is_negative
    program.call("combine_rows", result, a, u, b, v, count)
    for at, number in zip((0, T), wanted):
        prove_holds(result + at, -number if negative else number)


def lehmer_round(program, _, bits, __):
    """`a_round`, or no change. A turn of its loop is `divides`."""
    domain, count, calls = program.domain, bits // 32 + 1, []
    u, v = (program.struct("row", program.vector([i], 32)) for i in (1, 2))
    lengths, leading = [domain.unknown(0, bits) for _ in range(2)], [domain.word(63) for _ in range(2)]
    shift = lengths[domain.is_negative(lengths[0] - lengths[1] - 1)] - 63
    names, sign = ("x", "xu", "xv", "y", "yu", "yv"), domain.each((1, -1))
    xu, xv, yu, yv = (s * sign * domain.unknown(0, ENTRY) for s in (1, -1, -1, 1))
    x, y = domain.word(63), domain.word(63)

    def which(row):
        return program.read(row, 1, 32)[0] - 1

    def leading_bits(row, found_shift):
        domain.prove_equal("the shift", domain.unsigned(found_shift, 32), shift)
        return leading[which(row)]

    def prove_state(frame, *wanted):
        for name, number in zip(names, wanted):
            domain.prove_congruent(name, frame.get(name, 64), number, 1 << 64)

    def enter(frame):
        prove_state(frame, leading[0], 1, 0, leading[1], 0, 1)
        for name, number in zip(names, (x, xu, xv, y, yu, yv)):
            frame.set(name, number, 64)

    def divide(_):
        """`euclid_keeps_its_bounds` bounds the entries that this division will lead to."""
        expect(domain.holds(y - 2**32), "the divisor is long")
        quotient = domain.divide(x, y)[0]
        domain.assume([ENTRY - sign * (xu - quotient * yu), ENTRY + sign * (xv - quotient * yv)])

    def leave(frame):
        quotient, remainder = domain.divide(x, y)
        prove_state(frame, y, yu, yv, remainder, xu - quotient * yu, xv - quotient * yv)

    def combine(result, a, first, b, second, words):
        expect((result, which(first), which(second), words) == ((u, v)[len(calls)], 0, 1, count), "the rows")
        for found, wanted in zip((a, b), ((xu, xv), (yu, yv))[len(calls)]):
            domain.prove_congruent("the matrix", found, wanted, 1 << 64)
        calls.append(result.write(program.vector([3], 32)))

    program.stubs = {
        "bit_length": lambda row, words: lengths[which(row)],
        "bits_from": leading_bits,
        "combine_rows": combine,
    }
    one_turn(program, "lehmer_round_var", "while.cond", enter, leave)
    program.watchers["lehmer_round_var", "while.body"] = divide
    made = program.call("lehmer_round_var", u, v, count)
    expect(len(calls) == 2 * made, "a round changes both rows or neither")


def fraction(program, _, bits, order):
    """The rounds begin from `no_round`, and are few enough for t to stay below L. The odd row is the
    result."""
    domain, size, rounds = program.domain, bits + 32, []
    m, k = domain.word(bits), domain.word(bits)
    rows = [[widen(m, size, False), term(0, size)], [widen(k, size, False), term(1, size)]]

    def one_round(u, v, words):
        found = [program.read(row + at, 1, size)[0] for row in (u, v) for at in (0, T)]
        domain.prove("the rows", z3.And([x == y for x, y in zip(rows[0] + rows[1], found)]))
        expect(words == size // 32 and 1 << 32 * (len(rounds) + 1) < order, "the number of rounds")
        if domain.each((True, False)):
            return 0
        rounds.append(words)
        for row, pointer in zip(rows, (u, v)):
            row[:] = widen(domain.word(bits), size, False), widen(domain.word(32 * len(rounds) + 2), size)
            for at, number in zip((0, T), row):
                (pointer + at).write(program.vector([number], size))
        return 1

    program.stubs["lehmer_round_var"] = one_round
    numerator, denominator = program.struct("ctc_signed"), allocate(bits // 8)
    modulus = program.struct("ctc_modulus", bits, program.vector([m], bits))
    program.call("ctc_fraction_var", numerator, denominator, program.array([k], bits), modulus)
    r, t = (z3.If(rows[1][1] & 1 == 1, b, a) for a, b in zip(*rows))
    found = [
        widen(term(program.read(pointer, 1, bits)[0], bits), size, False)
        for pointer in (numerator, denominator)
    ]
    negative = term(program.field("ctc_signed", numerator, 1), 32) != 0
    domain.prove("the fraction", found[0] == r, negative == (t < 0), found[1] == z3.If(negative, -t, t))


class Fraction(Proofs):
    def test_bit_length(self):
        self.check(SOURCE, Bits, bit_length, CURVES, [(SOURCE, "32 * i + 64", "32 * i + 63")])

    def test_bits_from(self):
        self.check(SOURCE, Bits, bits_from, CURVES, [(SOURCE, "(uint64_t)word[2] << 32 | ", "")])

    def test_combine_rows(self):
        cases = [(*curve, aliased) for curve in CURVES for aliased in (False, True)]
        self.check(SOURCE, Integers, combine_rows, cases, [(SOURCE, "negate(sum->t, words);", "")])

    def test_round(self):
        faults = [
            (SOURCE, "y > UINT32_MAX", "y > INT32_MAX"),
            (SOURCE, "yu, &old_u", "yu, u"),
        ]
        self.check(SOURCE, Integers, lehmer_round, CURVES, faults)

    def test_fraction(self):
        self.check(SOURCE, Bits, fraction, CURVES, [(SOURCE, "& 1 ? &v : &u", "& 1 ? &u : &v")])
