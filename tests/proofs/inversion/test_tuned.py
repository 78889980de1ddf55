"""The AVX2 inversion is that of `tuned_inversion_is_right` in Inversion.v.

Between passes, the limbs are one pass behind the packed words, and the key is that of the limbs:
inverse * f0 = 1, ratio = g0 * inverse, and c = g' - f' * ratio, where f0, g0 and f', g' are the two lowest
limbs. Packed.v shows that the formulas below then give the pass's matrix and the next lowest limbs.
"""

import z3
from symbolic.bits import Bits, term, whole, widen
from symbolic.integers import Integers, value
from symbolic.memory import Pointer, allocate
from symbolic.paths import Proofs, expect

from . import model
from .model import SIZES, TUNED, TUNED_FLAGS, count_for

PASS, PACE, LIMBS, INVERSION = (
    f"asm/x86_64/modinv/{name}.h" for name in ("pass", "pace", "vector_limbs", "inversion")
)
SIZE, NULL = 30, 0
# Bits and limbs, and whether the compiler knows them: each size that has code of its own, and the general
# code.
SPECIALISED = [(64, bits, count_for(bits, SIZE), True) for bits in (256, 384, 448, 540, 576)]
GENERAL = [(64, bits, count_for(bits, SIZE), False) for bits in (64, 128, 320)]
LONG = (64, 1344, 45, False)  # with more limbs than the steps of a pass can hide


def lanes_state(program, numbers, inverse=0):
    """A ctf_lanes, and the pointer to its vectors."""
    *lanes, m = numbers
    limbs = program.array([limb for vector in zip(*lanes) for limb in vector], 64)
    modulus = NULL if m is None else program.array(m, 32)
    inverses = with_any_high_halves(program, (0, 0, inverse, inverse))
    return program.struct("ctf_lanes", limbs, modulus, inverses, len(lanes[0])), limbs


def columns(program, limbs, count):
    words = program.read(limbs, 4 * count, 64)
    return [words[lane::4] for lane in range(4)]


def low_halves(program, vector):
    return program.lanes(vector, 32)[::2]


def with_any_high_halves(program, lows):
    return program.vector([x for low in lows for x in (low, program.domain.word(32))], 32)


def broadcast(lines, _, inputs):
    expect(len(lines) == 1 and lines[0].startswith("vpbroadcastd"), "the only assembly is a broadcast")
    return [inputs[0].read(4) * 8]


def start(program, _, bits, count, constant, cofactors=True):
    """`starts`, but for the inverse of m."""
    program.constant = constant
    x, m, scale = inputs = [model.any_words(program, bits, 64) for _ in range(3)]
    limbs, modulus = allocate(32 * count), allocate(4 * count)
    state = program.struct("ctf_lanes", limbs, modulus if cofactors else NULL, [None] * 32, count)
    pointers = [program.array(words, 64) for words in inputs]
    program.call("ctf_lanes_start", state, *pointers[:2], pointers[2] if cofactors else NULL, len(m))
    found = columns(program, limbs, count)
    if cofactors:
        found.append([widen(limb, 64) for limb in program.read(modulus, count, 32)])
    for lane, words in zip(found, (m, x, [0], scale if cofactors else [0], m)):
        pairs = zip(lane, model.limbs_of(program, words, 64, count, SIZE))
        program.domain.prove("the limbs", z3.And([term(a, 64) == b for a, b in pairs]))


def key_start(program, _, paced):
    domain, key = program.domain, allocate(96)
    program.stubs["ctf_pace_gap"] = lambda _: None  # which touches only the steps
    f0, g0 = 32 * domain.word(SIZE - 5) + domain.each(range(1, 32, 2)), domain.word(SIZE)
    program.call("ctf_key_start", key, program.vector([f0, g0, f0, g0], 64), allocate(0) if paced else NULL)
    inverses, ratios = (low_halves(program, (key + at).read(32)) for at in (0, 32))
    model.prove_words(domain, "the inverse", [f0 * x for x in inverses], [1] * 4, 32)
    model.prove_words(domain, "the ratio", ratios, [g0 * x for x in inverses], 32)


class Passes:
    """Stands in for the steps and for ctf_key_start, which are proved apart."""

    def __init__(self, program):
        self.program, self.domain, self.steps = program, program.domain, 0
        program.stubs = {
            "ctf_step_begin": self.begin,
            "ctf_step_end": self.end,
            "ctf_key_start": self.key_start,
        }
        program.assembly = broadcast
        self.first = self.last = self.begun = None

    def begin(self, step, p):
        found = self.program.read(p, 3, 64)
        expect(self.begun is None, "the last step has ended")
        expect(self.last is None or model.same(found, self.last), "nothing else touches the packed words")
        self.first, self.begun = self.first or found, found + [self.domain.word(64) for _ in range(4)]
        step.write(self.program.vector(self.begun[3:], 64))

    def end(self, step, p):
        found = self.program.read(p, 3, 64) + self.program.read(step, 4, 64)
        expect(self.begun is not None and model.same(found, self.begun), "a step ends as it was begun")
        self.last, self.begun = [self.domain.word(64) for _ in range(3)], None
        self.steps += 1
        p.write(self.program.vector(self.last, 64))

    def key_start(self, key, low, pace):
        """Of the function itself, only its gaps are kept: test_key_start shows that they change nothing."""
        self.program.run("ctf_key_start", allocate(96), self.program.vector([1] * 4, 64), pace)
        self.low, self.inverse, self.ratio = (
            self.program.lanes(low, 64),
            self.domain.word(32),
            self.domain.word(32),
        )
        key.write(with_any_high_halves(self.program, [self.inverse] * 4 + [self.ratio] * 4))

    def prove_start(self, f0, g0, z):
        """The steps and the key began from these numbers, modulo 2^30."""
        a, b, found_z = self.first
        for found, wanted in zip([2 * b + 1, a + 1 - (1 << 62), *self.low], [f0, g0] * 3):
            self.domain.prove_within("the low bits that a pass starts from", found, 0, (1 << SIZE) - 1)
            self.domain.prove_congruent("the low bits that a pass starts from", found, wanted, 1 << SIZE)
        expect(model.same([found_z], [z]), "delta")

    def prove_key(self, key, f_next, g_next):
        wanted = [self.inverse] * 4 + [self.ratio] * 4 + [g_next - f_next * self.ratio] * 4
        model.prove_words(self.domain, "the key", low_halves(self.program, key.read(96)), wanted, 32)


class Trail:
    """Stands in for the functions that write the Jacobi symbol's trail: see test_tuned_jacobi.py."""

    def __init__(self, passes):
        self.passes, self.program, self.added, self.keys = passes, passes.program, [], []
        self.pointer, self.first = allocate(16), None
        self.program.stubs.update(
            ctf_trail_start=self.start, ctf_trail_add=self.add, ctf_pass_late_step=self.late_step
        )

    def start(self, trail, b):
        expect(trail == self.pointer and not self.added, "where the trail starts")
        self.first = b

    def add(self, trail, b):
        expect(trail == self.pointer and b is self.passes.last[1], "what the trail is given")
        self.added.append(self.passes.steps)

    def late_step(self, step, p, key, trail):
        self.passes.begin(step, p)
        self.passes.end(step, p)
        self.add(trail, self.passes.last[1])
        self.keys.append((self.passes.steps, Pointer(key.read(96))))

    def prove(self, f_next, g_next):
        """Every step of the pass was added, and those after the 28th were mended with this pass's key."""
        steps = list(range(1, self.passes.steps + 1))
        expect(self.added == steps and set(steps[SIZE - 2 :]) <= {at for at, _ in self.keys}, "the trail")
        expect(self.first is self.passes.first[1], "its start")
        for _, key in self.keys:
            self.passes.prove_key(key, f_next, g_next)


def one_pass(program, _, bits, count, constant, last, cofactors=True):
    """`update` by the matrix of the pass that has ended; and the next pass, or else the sign of
    `tuned_result`. The Jacobi symbol has no cofactors, but a trail."""
    domain, passes, program.constant = program.domain, Passes(program), constant
    f, g, d, e, m = numbers = model.any_numbers(domain, count, SIZE)
    trail = None if cofactors else Trail(passes)
    if trail:
        numbers = [f, g, [0] * count, [0] * count, None]
    m_inverse, inverse, ratio, c, z = (domain.word(32) for _ in range(5))
    u, _, q, r = model.any_matrix(domain, SIZE)
    f1_half, v_half = (
        domain.unknown(-1 << SIZE - 1, (1 << SIZE - 1) - 1),
        domain.unknown(-1 << SIZE - 1, 1 << SIZE - 1),
    )
    f1, v, g1 = 2 * f1_half + 1, 2 * v_half, domain.unknown(-1 << SIZE, 1 << SIZE)
    model.bound_row(domain, u, v, SIZE)
    domain.is_negative(g1 - 1)  # as a case of its own, since the code rounds by this sign
    state, limbs = lanes_state(program, numbers, m_inverse)
    p = program.array([g1 + (r << 32) - 1, f1_half + (v_half << 32), z], 64)
    key, multiples = Pointer(with_any_high_halves(program, [inverse] * 4 + [ratio] * 4 + [c] * 4)), []

    def left_column(*arguments):
        wanted = [(low * inverse << SIZE) - right * ratio for low, right in ((f1, v), (g1, r))] * 2
        model.prove_words(
            domain,
            "the left column",
            low_halves(program, program.run("ctf_pass_left", *arguments)),
            wanted,
            32,
        )
        return with_any_high_halves(program, [u, q] * 2)

    def update_start(t, *arguments):
        program.run("ctf_lanes_update_start", t, *arguments)
        multiples.extend(
            domain.signed(k, 32) for k in low_halves(program, program.field("ctf_lanes_update", t, 2))
        )

    def next_low(*arguments):
        found = program.lanes(program.run("ctf_pass_next_low", *arguments), 64)
        model.prove_words(domain, "the next f", found[::2], [f1 + v * c] * 2, SIZE)
        return program.vector([4 * domain.word(SIZE - 2) + 2 - sign, domain.word(SIZE)] * 2, 64)

    program.stubs.update(ctf_pass_left=left_column, ctf_lanes_update_start=update_start)
    sign = domain.each((1, -1)) if last else 1
    if last:
        program.stubs["ctf_pass_next_low"] = next_low
        program.call("ctf_pass_apply_last", p, key, state)
    else:
        program.call("ctf_pass_overlapped", p, key, state, trail.pointer if trail else NULL)
    found = columns(program, limbs, count)
    for i, row in enumerate([(sign * u, sign * v), (sign * q, sign * r)]):
        model.prove_row(domain, found[i], *row, 0, f, g, m, SIZE)
        if cofactors:
            model.prove_multiple(domain, multiples[2 + i], *row, d, e, m_inverse, SIZE)
            model.prove_row(domain, found[2 + i], *row, multiples[2 + i], d, e, m, SIZE)
    if not last:
        expect(
            passes.steps == SIZE and model.same(program.read(p, 3, 64), passes.last), "the steps of a pass"
        )
        passes.prove_start(f1 + v * c, g1 + r * c, z)
        passes.prove_key(key, found[0][1], found[1][1])
        if trail:
            trail.prove(found[0][1], found[1][1])


def finish(program, numbers, m_words):
    """As in the library, the limbs are their own scratch space."""
    out, (state, limbs) = allocate(8 * len(m_words)), lanes_state(program, numbers)
    return out, program.call("ctf_lanes_finish", out, state, program.array(m_words, 64), len(m_words), limbs)


def verdict(program, _, bits, count, constant):
    """`tuned_result` has an answer just when the code says so."""
    f, g, *_ = lanes = [model.any_bits(program, count, SIZE, 64) for _ in range(4)]
    program.stubs = dict.fromkeys(("ctf_limbs_add_negate", "ctf_limbs_to_words"), lambda *_: None)
    _, done = finish(program, [*lanes, [0] * count], model.any_words(program, bits, 64))
    f, g = (whole(x, SIZE, 64) for x in (f, g))
    program.domain.prove("the verdict", done == z3.If(z3.And(f == 1, g == 0), term(1, 32), 0))


def answer(program, _, bits, count, constant):
    domain = program.domain
    numbers, mask = model.any_numbers(domain, count, SIZE), domain.each((0, 2**64 - 1))
    words = [domain.word(min(64, bits - at)) for at in range(0, bits, 64)]
    d, m = value(numbers[2], SIZE), value(words, 64)
    domain.assume([d + 2 * m - 1, m - 1 - d])
    program.stubs["ctf_lanes_done"] = lambda _: mask
    out, done = finish(program, numbers, words)
    model.prove_answer(domain, program.lanes(out.block, 64), 64, done, d, m)


def whole_inversion(program, _, bits, cofactors=True):
    """The first pass and its key, and then enough passes; without cofactors, those of the Jacobi symbol."""
    domain, passes, words = program.domain, Passes(program), count_for(bits, 64)
    f0, g0, f_next, g_next = 2 * domain.word(SIZE - 1) + 1, *(domain.word(SIZE) for _ in range(3))
    x, m, scale = [program.array([low + (domain.word(34) << SIZE)] * words, 64) for low in (g0, f0, 0)]
    out, done, calls = allocate(8 * words), domain.word(32), []
    trail = None if cofactors else Trail(passes)

    def start_limbs(state, *arguments):
        limbs, modulus, _, count = (program.field("ctf_lanes", state, i) for i in range(4))
        expect(list(arguments) == [x, m, scale if cofactors else NULL, words], "the numbers")
        expect(bits <= SIZE * count < 64 * words + SIZE and (modulus != NULL) == cofactors, "the start")
        if cofactors:
            modulus.write([None] * 4 * count)
        limbs.write(program.vector([f0, g0, 0, 0, f_next, g_next] + [0] * (4 * count - 6), 64))
        expect(not cofactors or None in modulus.read(4 * count), "the limbs and m are apart")
        calls.append((state, limbs))

    def later_pass(p, key, state, *_):
        if len(calls) == 1:
            expect(
                1 <= passes.steps <= SIZE and model.same(program.read(p, 3, 64), passes.last),
                "the first pass",
            )
            passes.prove_start(f0, g0, 1 << 63)
            passes.prove_key(key, f_next, g_next)
            found = low_halves(program, program.field("ctf_lanes", state, 2))
            model.prove_words(domain, "the inverse of m", found, [0, 0, passes.inverse, passes.inverse], 32)
            if trail:
                trail.prove(f_next, g_next)
        expect(state == calls[0][0] and (len(calls) == 1 or calls[-1] == (p, key)), "a pass's arguments")
        calls.append((p, key))

    def last_pass(*arguments):
        later_pass(*arguments)
        calls.append("last")

    def finish_limbs(*arguments):
        expect(arguments == (out, calls[0][0], m, words, calls[0][1]) and calls[-1] == "last", "the finish")
        return done

    program.stubs.update(
        ctf_lanes_start=start_limbs, ctf_pass_overlapped=later_pass, ctf_pass_apply_last=last_pass
    )

    def first_pass(p, key, state, pointer, *arguments):
        trail.pointer = pointer
        (pointer + 8).write(program.vector([program.field("ctf_trail", pointer, 0) + 8], 64))  # one value
        return program.run("ctf_first_pass", p, key, state, pointer, *arguments)

    if trail:
        program.stubs.update(ctf_first_pass=first_pass)
        program.stubs.update(dict.fromkeys(("ctf_turns_differ", "ctf_lanes_done"), lambda *_: 0))
        program.call("jacobi", x, m, bits)
    else:
        program.stubs.update(ctf_lanes_finish=finish_limbs)
        expect(program.call("invert", out, x, m, scale, bits) is done, "the verdict")
    expect(
        passes.steps + SIZE * (len(calls) - 3) >= model.steps_needed("half_delta", bits),
        "the number of steps",
    )


class Tuned(Proofs):
    def prove(self, domain, statement, cases, *faults):
        self.check(TUNED, domain, statement, cases, faults, TUNED_FLAGS)

    def test_start(self):
        self.prove(Bits, start, SPECIALISED + GENERAL, (LIMBS, "at + 1 < words", "at + 2 < words"))

    def test_key_start(self):
        self.prove(Integers, key_start, [(64, False), (64, True)], (PASS, "right < 32", "right < 20"))

    def test_pass(self):
        cases = [(*case, False) for case in (*GENERAL[:2], *SPECIALISED, LONG)]
        no_lift = LIMBS, "t->crossed & ctf_lanes_partners(negative)", "ctf_lanes_splat(0)"
        self.prove(
            Integers,
            one_pass,
            cases,
            no_lift,
            (PASS, " + rounding", ""),
            (PASS, "INT64_C(1) << 31", "INT64_C(1) << 29"),
            (PASS, "pace->halves % 4", "0"),
            (PACE, "pace->halves-- % 2", "--pace->halves % 2"),
        )

    def test_last_pass(self):
        self.prove(
            Integers,
            one_pass,
            [(*case, True) for case in GENERAL[:2]],
            (PASS, "_mm256_sign_epi32(end.right, sign)", "end.right"),
        )

    def test_verdict(self):
        self.prove(
            Bits,
            verdict,
            GENERAL + SPECIALISED,
            (LIMBS, " | wrong[1]", ""),
            (LIMBS, "i = 1; i < s->n", "i = 2; i < s->n"),
        )

    def test_answer(self):
        self.prove(Integers, answer, GENERAL + SPECIALISED, (LIMBS, "ctf_limb_negative(d[n - 1])", "0"))

    def test_whole(self):
        cases = [(64, bits) for bits in SIZES]
        self.prove(
            Integers,
            whole_inversion,
            cases,
            (INVERSION, "passes > 0", "passes > 1"),
            (INVERSION, "0xF0", "0xFC"),
        )
