/* The parts of a back end that serve batches alone, against the complete formulas and the one-by-one hash. */
#include <gls254/group.h>
#include <string.h>

#include "each_backend.h"
#include "gls254/backend.h"
#include "gaussian.h"
#include "gls254/keys.h"

enum { MOST = GLS254_MOST_CLAIMS };

static struct {
    uint8_t sig[48], want[32];
    gls254_public_key pub;
} cases[MOST];

static gls254_scalar random_scalar(void)
{
    uint8_t bytes[40];
    gls254_scalar k;

    test_random_bytes(bytes, sizeof bytes);
    gls254_scalar_reduce(&k, bytes, sizeof bytes);
    return k;
}

/* The claim with R = nonce*G, which makes s = nonce + c*key. */
static void set_case(size_t i, gls254_scalar key, gls254_scalar nonce, uint64_t c0, uint64_t c1)
{
    gls254_scalar s = gaussian(scalar_of(c0), scalar_of(c1));
    gls254_point p;
    uint8_t encoded[32];

    gls254_point_mul_generator(&p, &key);
    gls254_point_encode(encoded, &p);
    CHECK(gls254_public_key_decode(&cases[i].pub, encoded));
    gls254_point_mul_generator(&p, &nonce);
    gls254_point_encode(cases[i].want, &p);
    gls254_scalar_mul(&s, &s, &key);
    gls254_scalar_add(&s, &s, &nonce);
    ctf_store64(cases[i].sig, c0);
    ctf_store64(cases[i].sig + 8, c1);
    gls254_scalar_encode(cases[i].sig + 16, &s);
}

static void set_random_case(size_t i)
{
    set_case(i, random_scalar(), random_scalar(), test_random(), test_random());
}

/* Returns whether the affine formulas took the first count cases. If they did, they must be right. */
static int run_cases(size_t count)
{
    gls254_claim claims[MOST];
    uint8_t out[MOST + 1][32], untouched[32];

    memset(out, 0x55, sizeof out);
    memset(untouched, 0x55, sizeof untouched);
    for (size_t i = 0; i < count; i++) {
        const public_key *pub = public_key_of(&cases[i].pub);

        claims[i] = (gls254_claim){cases[i].sig, &pub->point, pub->encoded};
    }
    int taken = gls254_ops()->commitments_var(out, claims, count);
    for (size_t i = 0; taken && i < count; i++)
        CHECK_BYTES(out[i], cases[i].want, 32);
    CHECK_BYTES(out[count], untouched, 32);
    return taken;
}

static void every_count_is_taken(void)
{
    for (size_t count = 1; count <= MOST; count++) {
        set_random_case(count - 1);
        CHECK(run_cases(count));
    }
}

/* Every value of both halves' top three bits, with and without carries that run up to them. */
static void the_last_digits_are_right(void)
{
    const uint64_t below = UINT64_MAX >> 3;

    for (uint64_t n = 0; n < 8 * 8 * 9; n++) {
        uint64_t c[2];

        for (uint64_t half = 0, kind = n / 64; half < 2; half++, kind /= 3) {
            const uint64_t middles[] = {0, below, test_random() & below};

            c[half] = n >> 3 * half << 61 | middles[kind % 3] >> 32 << 32 | (uint32_t)test_random();
        }
        set_case(n % MOST, random_scalar(), random_scalar(), c[0], c[1]);
        if (n % MOST == MOST - 1)
            CHECK(run_cases(MOST));
    }
}

static void special_cases_are_refused(void)
{
    for (size_t i = 0; i < MOST; i++) {
        if (i / 8 % 2 == 0) /* R is neutral */
            set_case(i, random_scalar(), scalar_of(0), test_random(), test_random());
        else /* two buckets stay as they start, and cancel */
            set_case(i, random_scalar(), random_scalar(), i % 2, 0);
        CHECK(!run_cases(MOST));
        CHECK(!run_cases(i + 1));
        set_random_case(i);
    }
}

/* Small keys and nonces make the multiples of Q meet the entries of the table. */
static void related_points_are_right_or_refused(void)
{
    int taken = 0, refused = 0;

    for (uint64_t n = 0; n < 128; n++) {
        const uint64_t sparse = test_random() & test_random() & test_random();
        gls254_scalar key = scalar_of(1 + n % 4), shift = scalar_of(UINT64_C(1) << (56 + n / 4 % 2 * 4));

        for (int i = 0; i < 2 && n / 8 % 2 == 1; i++)
            gls254_scalar_mul(&key, &key, &shift);
        set_case(0, key, scalar_of(test_random() % 4), sparse >> n / 16 * 8, test_random() % 4);
        *(run_cases(1) ? &taken : &refused) += 1;
    }
    CHECK(taken > 0 && refused > 0);
}

static void eight_hashes_are_eight_single_ones(void)
{
    uint8_t data[400], got[8][32], want[32];
    gls254_hash h[8];

    test_random_bytes(data, sizeof data);
    for (size_t len = 0; len < 300; len++) {
        for (size_t i = 0; i < 8; i++) {
            gls254_hash_init(&h[i]);
            /* As if after a long input, so that the count of bytes carries into its upper word. */
            h[i].length = len % 3 == 0 ? 0 : (UINT64_C(1) << 32) * (1 + i) - 64 * (len % 3);
            gls254_hash_update(&h[i], data + i, i == len % 8 ? len : test_random() % 300);
        }
        gls254_ops()->finish_eight(got, h);
        for (size_t i = 0; i < 8; i++) {
            gls254_hash_final(want, &h[i]);
            CHECK_BYTES(got[i], want, 32);
        }
    }
}

static void checks(void)
{
    if (gls254_ops()->finish_eight != NULL)
        eight_hashes_are_eight_single_ones();
    if (gls254_ops()->commitments_var != NULL) {
        every_count_is_taken();
        the_last_digits_are_right();
        special_cases_are_refused();
        related_points_are_right_or_refused();
    }
}

int main(int argc, char **argv)
{
    return argc == 2 ? test_each_backend(&gls254_chooser, argv[1], checks) : 2;
}
