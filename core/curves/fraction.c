/* Euclid's algorithm on 8L and k, stopped half way, with Lehmer's word-sized rounds.
 *
 * Two rows (r, t) keep r = t k mod 8L. A round applies a matrix of determinant +-1, so the two t stay coprime
 * and one of them is odd. Neither fact needs the quotients, which come from leading bits, to be exact. */
#include "curves/fraction.h"

#include "common/ct.h"

/* A round takes about 30 bits off r, and its matrix has entries below 2^31: it adds at most 32 to t. */
enum { WORDS = 9, HALF_BITS = 128, LEADING_BITS = 63, MOST_ROUNDS = 6 };
_Static_assert(32 * MOST_ROUNDS <= 192, "the bound on the denominator");

/* Two's complement, least significant word first. Between rounds r is not negative. */
typedef struct {
    uint32_t r[WORDS], t[WORDS];
} row;

static const row group_order = {
    .r = {0xe7ae9f68, 0xc09318d2, 0x17bce6b2, 0xa6f7cef5, 0, 0, 0, 0x80000000},
};

static int is_negative(const uint32_t x[WORDS])
{
    return (int)(x[WORDS - 1] >> 31);
}

static void negate(uint32_t x[WORDS])
{
    uint64_t carry = 1;

    for (int i = 0; i < WORDS; i++, carry >>= 32)
        x[i] = (uint32_t)(carry += (uint32_t)~x[i]);
}

static int bit_length(const uint32_t x[WORDS])
{
    for (int i = WORDS - 1; i >= 0; i--) {
        if (x[i] != 0)
            return 32 * i + 64 - __builtin_clzll(x[i]);
    }
    return 0;
}

/* The low 64 bits of x >> shift, for a shift below 224. */
static uint64_t bits_from(const uint32_t x[WORDS], unsigned shift)
{
    const uint32_t *word = x + shift / 32;
    uint64_t high = (uint64_t)word[2] << 32 | word[1];

    return high << (32 - shift % 32) | word[0] >> shift % 32;
}

/* out = a x + b y, for a and b of opposite signs and below 2^31 in magnitude. */
static void combine(uint32_t out[WORDS], int64_t a, const uint32_t x[WORDS], int64_t b,
                    const uint32_t y[WORDS])
{
    int64_t carry = 0;

    for (int i = 0; i < WORDS; i++, carry >>= 32)
        out[i] = (uint32_t)(carry += a * x[i] + b * y[i]);
}

static row combine_rows(int64_t a, const row *u, int64_t b, const row *v)
{
    row sum;

    combine(sum.r, a, u->r, b, v->r);
    combine(sum.t, a, u->t, b, v->t);
    if (is_negative(sum.r)) {
        negate(sum.r);
        negate(sum.t);
    }
    return sum;
}

/* Returns 0, with the rows unchanged, once v is short enough, or if the next quotient exceeds a word. */
static int lehmer_round_var(row *u, row *v)
{
    int u_bits = bit_length(u->r), v_bits = bit_length(v->r);
    int shift = (u_bits > v_bits ? u_bits : v_bits) - LEADING_BITS;

    if (v_bits <= HALF_BITS || v_bits <= shift + 32)
        return 0;

    uint64_t x = bits_from(u->r, (unsigned)shift), y = bits_from(v->r, (unsigned)shift);
    uint64_t least = (uint64_t)1 << (HALF_BITS - shift > 32 ? HALF_BITS - shift : 32);
    int64_t xu = 1, xv = 0, yu = 0, yv = 1;

    while (y >= least) {
        uint64_t quotient = x / y, z = x % y;
        int64_t zu = xu - (int64_t)quotient * yu, zv = xv - (int64_t)quotient * yv;

        x = y, xu = yu, xv = yv;
        y = z, yu = zu, yv = zv;
    }

    row first = combine_rows(xu, u, xv, v);

    *v = combine_rows(yu, u, yv, v);
    *u = first;
    return 1;
}

void ctc_fraction_var(ctc_fraction *f, const uint8_t k[32])
{
    row u = group_order, v = {.t = {1}};

    for (int i = 0; i < 8; i++)
        v.r[i] = ctf_load32(k + 4 * i);
    for (int round = 0; round < MOST_ROUNDS && lehmer_round_var(&u, &v); round++)
        continue;

    row *odd = v.t[0] & 1 ? &v : &u;

    f->negative = is_negative(odd->t);
    if (f->negative)
        negate(odd->t);
    for (int i = 0; i < 8; i++) {
        ctf_store32(f->numerator + 4 * i, odd->r[i]);
        ctf_store32(f->denominator + 4 * i, odd->t[i]);
    }
}
