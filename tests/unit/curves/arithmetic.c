/* core/curves without OpenSSL, on every back end that this CPU runs. */
#include <stdio.h>
#include <string.h>

#include <ctfield/ed25519_order.h>

#include "curves/curves.h"
#include "curves/fraction.h"
#include "common/field_backend.h"
#include "each_backend.h"
#include "vectors.h"

static const uint8_t base_25519[32] = {9};

static void derives_rfc_value(const vector_field *f)
{
    uint8_t secret[56];

    CHECK((f[2].len == 32 ? ctc_x25519 : ctc_x448)(secret, f[2].bytes, f[3].bytes));
    CHECK_BYTES(secret, f[4].bytes, f[4].len);
}

static void makes_rfc_public_key(const vector_field *f)
{
    uint8_t key[56];

    if (f[1].text[0] == 'X') {
        (f[2].len == 32 ? ctc_x25519_public : ctc_x448_public)(key, f[2].bytes);
        CHECK_BYTES(key, f[3].bytes, f[3].len);
    }
}

static void gives_edge_verdict(const vector_field *f)
{
    if (!CHECK(ctc_ed25519_verify(f[4].bytes, f[2].bytes, f[5].bytes) == (f[1].text[0] == '1')))
        printf("  %s %s\n", f[0].text, f[4].text);
}

/* The ladder shares no formula and no table with it. The keys put each value into each window. */
static void base_multiples_match_the_ladder(void)
{
    for (unsigned round = 0; round < 72; round++) {
        uint8_t key[32] = {0}, by_tables[32], by_ladder[32];

        for (unsigned bit = 0; bit < 255; bit++)
            key[bit / 8] |= (uint8_t)((round >> bit % 6 & 1) << bit % 8);
        if (round >= 64)
            test_random_bytes(key, sizeof key);
        ctc_x25519_public(by_tables, key);
        CHECK(ctc_x25519(by_ladder, key, base_25519));
        CHECK_BYTES(by_tables, by_ladder, 32);
    }
}

/* A challenge that no hash would give: 0, or a run of ones, or its negative, or a ratio of two such runs.
 * These give Euclid's algorithm quotients of every size. */
static void odd_challenge(uint8_t k[32])
{
    ctf_ed25519_order part[2];

    for (int i = 0; i < 2; i++) {
        unsigned start = test_random() % 3 ? 0 : test_random() % 256, end = test_random() % 257;

        memset(k, 0, 32);
        for (unsigned bit = start; bit < end; bit++)
            k[bit / 8] |= (uint8_t)(1 << bit % 8);
        ctf_ed25519_order_reduce(&part[i], k);
    }
    if (test_random() & 1) {
        ctf_ed25519_order_inv(&part[1], &part[1]);
        ctf_ed25519_order_mul(&part[0], &part[0], &part[1]);
    }
    if (test_random() & 1)
        ctf_ed25519_order_neg(&part[0], &part[0]);
    ctf_ed25519_order_encode(k, &part[0]);
}

static void signatures_verify_until_changed(void)
{
    for (int round = 0; round < 60; round++) {
        uint8_t a[32], r[64], k[64] = {0}, public_key[32], signature[64];

        test_random_bytes(a, sizeof a);
        test_random_bytes(r, sizeof r);
        if (round % 3 == 0)
            test_random_bytes(k, sizeof k);
        else
            odd_challenge(k);
        ctc_x25519_clamp(a);
        ctc_ed25519_public(public_key, a);
        ctc_ed25519_commit(signature, r);
        ctc_ed25519_respond(signature + 32, r, k, a);
        CHECK(ctc_ed25519_verify(signature, public_key, k));
        signature[round] ^= (uint8_t)(1 << round % 8);
        CHECK(!ctc_ed25519_verify(signature, public_key, k));
    }
}

static int byte_length(const uint8_t x[32])
{
    int len = 32;

    while (len > 0 && x[len - 1] == 0)
        len--;
    return len;
}

/* Returns the length of the longer part. */
static int check_fraction(const uint8_t k[32])
{
    ctf_ed25519_order n, d, product;
    ctc_fraction f;

    ctc_fraction_var(&f, k);
    ctf_ed25519_order_reduce(&n, f.numerator);
    ctf_ed25519_order_reduce(&d, f.denominator);
    ctf_ed25519_order_reduce(&product, k);
    ctf_ed25519_order_mul(&product, &product, &d);
    if (f.negative)
        ctf_ed25519_order_neg(&n, &n);
    CHECK(ctf_ed25519_order_equal(&product, &n));
    CHECK((k[0] * f.denominator[0] + (f.negative ? f.numerator[0] : -f.numerator[0])) % 8 == 0);
    CHECK(f.denominator[0] % 2 == 1 && byte_length(f.denominator) <= 24);
    return byte_length(byte_length(f.numerator) > byte_length(f.denominator) ? f.numerator : f.denominator);
}

static void fractions_are_congruent_odd_and_short(void)
{
    for (int round = 0; round < 1000; round++) {
        uint8_t k[32];

        odd_challenge(k);
        check_fraction(k);
        test_random_bytes(k, sizeof k);
        k[31] &= 0x0f;
        CHECK(check_fraction(k) <= 18);
    }
}

static void check_backend(void)
{
    each_vector(RFC_VECTORS, "derive", derives_rfc_value);
    each_vector(RFC_VECTORS, "public", makes_rfc_public_key);
    each_vector(EDGE_VECTORS, NULL, gives_edge_verdict);
    base_multiples_match_the_ladder();
    signatures_verify_until_changed();
}

int main(void)
{
    fractions_are_congruent_odd_and_short();
    return test_each_backend(&ctf_field_chooser, NULL, check_backend);
}
