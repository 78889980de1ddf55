/* ECDSA and ECDH without OpenSSL, on every back end that this CPU runs, or on the one named. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/field_backend.h"
#include "curves/ec.h"
#include "each_backend.h"
#include "vectors.h"

enum { MAX = CTC_EC_MAX_BYTES };

static const ctc_ec_curve *curve_of(const vector_field *f)
{
    for (size_t i = 0; ctc_ec_curve_at(i) != NULL; i++) {
        if (strcmp(ctc_ec_curve_at(i)->name, f[1].text) == 0)
            return ctc_ec_curve_at(i);
    }
    printf("no curve is named %s\n", f[1].text);
    exit(EXIT_FAILURE);
}

/* An empty result is a refusal, which leaves zeros. */
static void expect(const vector_field *f, int status, const uint8_t *out, size_t len,
                   const vector_field *want)
{
    if (!CHECK(status == (want->len != 0)) || !CHECK_BYTES(out, want->bytes, len))
        printf("  %s %s %s %s\n", f[0].text, f[1].text, f[2].text, f[3].text);
}

static void gives_edge_result(const vector_field *f)
{
    const ctc_ec_curve *curve = curve_of(f);
    const size_t len = curve->bytes;
    uint8_t out[2 * MAX];

    memset(out, 0xaa, sizeof out);
    if (strcmp(f[0].text, "public") == 0) {
        CHECK(ctc_ec_scalar_is_valid(curve, f[2].bytes) == (f[3].len != 0));
        CHECK(ctc_ec_point_is_valid(curve, f[3].bytes) == (f[3].len != 0));
        expect(f, ctc_ec_public(curve, out, f[2].bytes), out, 2 * len, &f[3]);
    } else if (strcmp(f[0].text, "derive") == 0) {
        expect(f, ctc_ecdh(curve, out, f[2].bytes, f[3].bytes), out, len, &f[4]);
    } else if (strcmp(f[0].text, "decompress") == 0) {
        expect(f, ctc_ec_point_decompress(curve, out, f[2].bytes, f[3].bytes[0]), out, 2 * len, &f[4]);
    } else if (strcmp(f[0].text, "sign") == 0) {
        expect(f, ctc_ecdsa_sign(curve, out, f[2].bytes, f[3].bytes, f[4].bytes, f[4].len), out, 2 * len,
               &f[5]);
    } else {
        out[0] = (uint8_t)ctc_ecdsa_verify(curve, f[4].bytes, f[2].bytes, f[3].bytes, f[3].len);
        expect(f, 1, out, 1, &f[5]);
    }
}

static void random_scalar(const ctc_ec_curve *curve, uint8_t *k)
{
    uint8_t wide[2 * MAX];

    test_random_bytes(wide, sizeof wide);
    ctc_ec_scalar_from_random(curve, k, wide, curve->bytes + 16);
}

/* n, as the least number that is no valid scalar although 1 is. */
static void find_order(const ctc_ec_curve *curve, uint8_t *n)
{
    memset(n, 0, curve->bytes);
    for (size_t bit = 0; bit < 8 * curve->bytes; bit++) {
        n[bit / 8] ^= (uint8_t)(0x80 >> bit % 8);
        if (!ctc_ec_scalar_is_valid(curve, n))
            n[bit / 8] ^= (uint8_t)(0x80 >> bit % 8);
    }
    n[curve->bytes - 1] |= 1;
}

static void random_bytes_and_digests_reduce(const ctc_ec_curve *curve)
{
    const size_t len = curve->bytes;
    uint8_t wide[2 * MAX] = {0}, k[MAX], want[MAX] = {0}, digest[MAX + 1] = {0};

    want[len - 1] = 1;
    find_order(curve, wide);
    ctc_ec_scalar_from_random(curve, k, wide, len);
    CHECK_BYTES(k, want, len);
    random_scalar(curve, want);
    memcpy(wide + len, want, len);
    ctc_ec_scalar_from_random(curve, k, wide, 2 * len);
    CHECK_BYTES(k, want, len);

    /* n as the leading bits of a longer digest. */
    for (size_t i = 0; i < len; i++)
        digest[i] =
            (uint8_t)((wide[i] << 8 | (i + 1 < len ? wide[i + 1] : 0xff)) << (8 * len - curve->bits) >> 8);
    memset(want, 0, sizeof want);
    ctc_ec_scalar_from_digest(curve, k, digest, len + 1);
    CHECK_BYTES(k, want, len);
}

/* The comb and the chain share no table, and recode with different widths. */
static void both_multiplications_agree(const ctc_ec_curve *curve, const uint8_t *k, const uint8_t *generator)
{
    uint8_t point[2 * MAX], x[MAX];

    CHECK(ctc_ec_public(curve, point, k));
    CHECK(ctc_ecdh(curve, x, k, generator));
    if (!CHECK_BYTES(x, point, curve->bytes))
        printf("  %s\n", curve->name);
}

/* Whatever a back end's windows are, its exceptional scalars are likely among these. */
static void scalars_near_zero_and_the_order(const ctc_ec_curve *curve)
{
    const size_t len = curve->bytes;
    uint8_t small[MAX] = {0}, large[MAX], generator[2 * MAX];

    small[len - 1] = 1;
    CHECK(ctc_ec_public(curve, generator, small));
    find_order(curve, large);
    for (; small[len - 1] <= 64; small[len - 1]++) {
        for (size_t i = len; large[--i]-- == 0;)
            continue;
        /* Every other one of each kind: an odd scalar has the digits of the even one opposite, negated. */
        both_multiplications_agree(curve, small[len - 1] % 4 < 2 ? small : large, generator);
    }
}

static void signatures_verify_until_changed(const ctc_ec_curve *curve)
{
    const size_t len = curve->bytes;

    for (int round = 0; round < 8; round++) {
        uint8_t d[MAX], k[MAX], digest[32], point[2 * MAX], again[2 * MAX], signature[2 * MAX];

        random_scalar(curve, d);
        random_scalar(curve, k);
        test_random_bytes(digest, sizeof digest);
        CHECK(ctc_ec_public(curve, point, d));
        CHECK(ctc_ec_point_decompress(curve, again, point, point[2 * len - 1] & 1));
        CHECK_BYTES(again, point, 2 * len);
        CHECK(ctc_ecdsa_sign(curve, signature, d, k, digest, sizeof digest));
        CHECK(ctc_ecdsa_verify(curve, signature, point, digest, sizeof digest) == 1);
        signature[test_random() % (2 * len)] ^= (uint8_t)(1 << round);
        CHECK(ctc_ecdsa_verify(curve, signature, point, digest, sizeof digest) == 0);
    }
}

static void checks(void)
{
    each_vector(EC_EDGE_VECTORS, NULL, gives_edge_result);
    for (size_t i = 0; ctc_ec_curve_at(i) != NULL; i++) {
        random_bytes_and_digests_reduce(ctc_ec_curve_at(i));
        scalars_near_zero_and_the_order(ctc_ec_curve_at(i));
        signatures_verify_until_changed(ctc_ec_curve_at(i));
    }
}

int main(int argc, char **argv)
{
    return test_each_backend(&ctf_field_chooser, argc > 1 ? argv[1] : NULL, checks);
}
