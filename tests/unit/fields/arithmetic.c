/* Every built-in field against schoolbook arithmetic on bytes, on whatever platform and back end this runs.
 */
#include <stdio.h>
#include <string.h>

#include "ctfield/fields.h"
#include "fields/generated/field_list.h"
#include "common/field_backend.h"
#include "each_backend.h"
#include "test.h"

enum { MAX_LEN = CTF_BLS48_575_BYTES, ROUNDS = 24, LOOPING_ROUNDS = 6 };

typedef uint8_t number[MAX_LEN];

/* What a field makes of two numbers a and b. */
typedef struct {
    number sum, difference, negation, product, square, sevenfold, lazy_product, wide;
    number inverse, fermat_inverse, batch_inverse, root_of_square, cube;
    number big_endian, reread, integer;
    int decoded, order, square_symbol, odd;
} results;

#define DEFINE(name, NAME)                                                                                   \
    static void name##_compute(results *out, const uint8_t *ab, int looping)                                 \
    {                                                                                                        \
        ctf_##name a, b, r[2];                                                                               \
        ctf_##name##_loose sum, difference;                                                                  \
        out->decoded = ctf_##name##_decode(&a, ab) & ctf_##name##_decode(&b, ab + CTF_##NAME##_BYTES);       \
        out->order = ctf_##name##_cmp(&a, &b);                                                               \
        ctf_##name##_add_lazy(&sum, &a, &b);                                                                 \
        ctf_##name##_sub_lazy(&difference, &a, &b);                                                          \
        ENCODED(name, sum, add, &a, &b);                                                                     \
        ENCODED(name, difference, sub, &a, &b);                                                              \
        ENCODED(name, negation, neg, &a);                                                                    \
        ENCODED(name, product, mul, &a, &b);                                                                 \
        ENCODED(name, sevenfold, mul_small, &a, 7);                                                          \
        ENCODED(name, lazy_product, loose_mul, &sum, &difference);                                           \
        ENCODED(name, wide, reduce_wide, ab);                                                                \
        out->odd = ctf_##name##_is_odd(&a);                                                                  \
        ctf_##name##_encode_be(out->big_endian, &a);                                                         \
        ENCODED(name, reread, decode_be, out->big_endian);                                                   \
        ENCODED(name, integer, from_u64, ctf_load64(ab));                                                    \
        ENCODED(name, square, sqr, &a);                                                                      \
        if (!looping)                                                                                        \
            return;                                                                                          \
        out->square_symbol = ctf_##name##_legendre(r);                                                       \
        ENCODED(name, root_of_square, sqrt, r);                                                              \
        ENCODED(name, inverse, inv, &a);                                                                     \
        ENCODED(name, fermat_inverse, inv_fermat, &a);                                                       \
        ENCODED(name, cube, pow, &a, (const uint8_t *)"\3", 1);                                              \
        r[0] = a;                                                                                            \
        r[1] = b;                                                                                            \
        ENCODED(name, batch_inverse, batch_inv, r, 2);                                                       \
    }
#define ENCODED(name, member, function, ...)                                                                 \
    (ctf_##name##_##function(r, __VA_ARGS__), ctf_##name##_encode(out->member, r))
#define ENTRY(name, NAME) name##_compute,

CTF_FIELDS(DEFINE)
static void (*const compute[])(results *, const uint8_t *, int) = {CTF_FIELDS(ENTRY)};

/* r = a + sign * b on len bytes; returns what carries out: -1, 0 or 1. */
static int add_bytes(uint8_t *r, const uint8_t *a, int sign, const uint8_t *b, size_t len)
{
    int carry = 0;

    for (size_t i = 0; i < len; i++) {
        const int sum = a[i] + sign * b[i] + carry;
        r[i] = (uint8_t)sum;
        carry = sum < 0 ? -1 : sum >> 8;
    }
    return carry;
}

static int is_below(const uint8_t *a, const uint8_t *b, size_t len)
{
    number unused;

    return add_bytes(unused, a, -1, b, len) < 0;
}

static const uint8_t *add_mod(uint8_t *r, const uint8_t *a, int sign, const uint8_t *b, const ctf_field *f)
{
    if (add_bytes(r, a, sign, b, f->len) != 0 || !is_below(r, f->modulus, f->len))
        add_bytes(r, r, -sign, f->modulus, f->len);
    return r;
}

/* r = a * b mod p, for a < p and any b of b_len bytes. r is neither. */
static const uint8_t *mul_mod(uint8_t *r, const uint8_t *a, const uint8_t *b, size_t b_len,
                              const ctf_field *f)
{
    memset(r, 0, f->len);
    for (size_t bit = 8 * b_len; bit-- > 0;) {
        add_mod(r, r, 1, r, f);
        if (b[bit / 8] >> bit % 8 & 1)
            add_mod(r, r, 1, a, f);
    }
    return r;
}

/* The first rounds take 0, 1 and p - 1; the others, runs of equal bytes, which make long carries. */
static void pick(uint8_t *x, int round, const ctf_field *f)
{
    static const number one = {1};

    memset(x, 0, f->len);
    if (round < 3) {
        add_mod(x, x, round == 2 ? -1 : 1, round == 0 ? x : one, f);
        return;
    }
    number raw;
    for (size_t i = 0; i < f->len; i++) {
        const uint64_t random = test_random();
        const uint8_t choices[] = {0, 0xff, (uint8_t)(random >> 8)};
        raw[i] = i > 0 && round % 2 && random & 0x70000 ? raw[i - 1] : choices[(uint8_t)random % 3];
    }
    mul_mod(x, one, raw, f->len, f);
}

static void check_round(size_t index, int round)
{
    static const number zero = {0}, one = {1}, seven = {7};
    const ctf_field *f = ctf_field_at(index);
    const size_t len = f->len;
    uint8_t ab[2 * MAX_LEN], *a = ab, *b = ab + len;
    results got;
    number r;

    pick(a, round, f);
    pick(b, round + 2 * (round % 3 != 2), f);
    compute[index](&got, ab, round < LOOPING_ROUNDS);
    CHECK(got.decoded == 1);
    CHECK(got.order == is_below(b, a, len) - is_below(a, b, len));
    CHECK_BYTES(got.sum, add_mod(r, a, 1, b, f), len);
    CHECK_BYTES(got.difference, add_mod(r, a, -1, b, f), len);
    CHECK_BYTES(got.negation, add_mod(r, zero, -1, a, f), len);
    CHECK_BYTES(got.product, mul_mod(r, a, b, len, f), len);
    CHECK_BYTES(got.square, mul_mod(r, a, a, len, f), len);
    CHECK_BYTES(got.sevenfold, mul_mod(r, a, seven, 1, f), len);
    CHECK_BYTES(got.lazy_product, mul_mod(r, got.sum, got.difference, len, f), len);
    CHECK_BYTES(got.wide, mul_mod(r, one, ab, 2 * len, f), len);
    CHECK(got.odd == (a[0] & 1));
    for (size_t i = 0; i < len; i++)
        CHECK(got.big_endian[i] == a[len - 1 - i]);
    CHECK_BYTES(got.reread, a, len);
    CHECK_BYTES(got.integer, mul_mod(r, one, a, 8, f), len);
    if (round >= LOOPING_ROUNDS)
        return;

    const int nonzero = memcmp(a, zero, len) != 0;
    CHECK(got.square_symbol == nonzero);
    CHECK_BYTES(got.root_of_square, a[0] & 1 ? got.negation : a, len);
    CHECK_BYTES(got.cube, mul_mod(r, a, got.square, len, f), len);
    CHECK_BYTES(nonzero ? mul_mod(r, a, got.inverse, len, f) : got.inverse, nonzero ? one : zero, len);
    CHECK_BYTES(got.fermat_inverse, got.inverse, len);
    CHECK_BYTES(got.batch_inverse, got.inverse, len);
}

static void check_backend(void)
{
    for (size_t field = 0; field < COUNT(compute); field++)
        for (int round = 0; round < ROUNDS; round++)
            check_round(field, round);
}

int main(void)
{
    return test_each_backend(&ctf_field_chooser, NULL, check_backend);
}
