/* Scalars agree with GMP, points obey the group's laws, and BLAKE2s does not mind how its input is cut. */
#include "gls254_inputs.h"
#include "integer.h"

static void check_scalar(const gls254_scalar *got, mpz_t want, const mpz_t order)
{
    uint8_t bytes[32];

    gls254_scalar_encode(bytes, got);
    mpz_mod(want, want, order);
    FUZZ_CHECK(fuzz_equals(bytes, sizeof bytes, want));
}

static void scalars(fuzz_input *in)
{
    size_t len = fuzz_below(in, 130);
    uint8_t *wide = fuzz_alloc(len), narrow[32];
    gls254_scalar a, b, c;
    mpz_t x, y, z, order;

    mpz_inits(x, y, z, order, NULL);
    fuzz_import(order, fuzz_gls254_order, 32);
    fuzz_integer(in, wide, len, NULL);
    fuzz_import(x, wide, len);
    gls254_scalar_reduce(&a, wide, len);
    check_scalar(&a, x, order);

    fuzz_integer(in, narrow, sizeof narrow, fuzz_gls254_order);
    fuzz_import(y, narrow, sizeof narrow);
    int valid = gls254_scalar_decode(&b, narrow);
    FUZZ_CHECK(valid == (mpz_cmp(y, order) < 0));
    mpz_mul_si(y, y, valid);
    FUZZ_CHECK(gls254_scalar_equal(&a, &b) == (mpz_cmp(x, y) == 0));

    gls254_scalar_add(&c, &a, &b), mpz_add(z, x, y), check_scalar(&c, z, order);
    gls254_scalar_sub(&c, &a, &b), mpz_sub(z, x, y), check_scalar(&c, z, order);
    gls254_scalar_mul(&c, &a, &b), mpz_mul(z, x, y), check_scalar(&c, z, order);
    gls254_scalar_neg(&c, &c), mpz_neg(z, z), check_scalar(&c, z, order);
    gls254_scalar_inv(&c, &b), fuzz_invert(z, y, order), check_scalar(&c, z, order);
    mpz_clears(x, y, z, order, NULL);
}

static void addition(fuzz_input *in)
{
    size_t len;
    const uint8_t *data = fuzz_slice(in, &len, 80);
    gls254_point p, q, r, left, right;

    fuzz_gls254_point(in, &p);
    fuzz_gls254_point(in, &q);
    gls254_hash_to_curve(&r, fuzz_gls254_hash_name(in), data, len);
    /* (p + q) + r = p - (-q - r) */
    gls254_point_add(&left, &p, &q);
    gls254_point_add(&left, &left, &r);
    gls254_point_neg(&right, &q);
    gls254_point_sub(&right, &right, &r);
    gls254_point_sub(&right, &p, &right);
    FUZZ_CHECK(gls254_point_equal(&left, &right) && !gls254_point_is_neutral(&r));

    unsigned doublings = fuzz_byte(in) % 8;
    gls254_point_double(&left, &p, doublings);
    for (right = p; doublings > 0; doublings--)
        gls254_point_add(&right, &right, &right);
    FUZZ_CHECK(gls254_point_equal(&left, &right));

    /* mu^2 = -1 */
    gls254_point_endomorphism(&left, &q);
    gls254_point_endomorphism(&left, &left);
    gls254_point_add(&left, &left, &q);
    FUZZ_CHECK(gls254_point_is_neutral(&left));
}

/* The schoolbook product, which shares neither tables nor scalar splitting with the real ones. */
static void double_and_add(gls254_point *r, const gls254_scalar *k, const gls254_point *p)
{
    uint8_t bytes[32];

    gls254_scalar_encode(bytes, k);
    gls254_point_neutral(r);
    for (int bit = 253; bit >= 0; bit--) {
        gls254_point_double(r, r, 1);
        if (bytes[bit / 8] >> bit % 8 & 1)
            gls254_point_add(r, r, p);
    }
}

static void multiplication(fuzz_input *in)
{
    gls254_scalar s, c;
    gls254_point q, generator, fixed, variable, want;

    fuzz_gls254_scalar(in, &s);
    fuzz_gls254_scalar(in, &c);
    fuzz_gls254_point(in, &q);
    gls254_point_mul(&variable, &c, &q);
    double_and_add(&want, &c, &q);
    FUZZ_CHECK(gls254_point_equal(&variable, &want));

    gls254_point_generator(&generator);
    gls254_point_mul_generator(&fixed, &s);
    gls254_point_mul(&want, &s, &generator);
    FUZZ_CHECK(gls254_point_equal(&fixed, &want));

    gls254_point_add(&want, &fixed, &variable);
    gls254_point_mul2_var(&q, &s, &c, &q);
    FUZZ_CHECK(gls254_point_equal(&q, &want));
}

static void hashing(fuzz_input *in)
{
    uint8_t whole[32], streamed[32];
    gls254_blake2s_state state;
    size_t len;
    const uint8_t *data = fuzz_slice(in, &len, 400);

    gls254_blake2s(whole, data, len);
    gls254_blake2s_init(&state);
    for (size_t cuts = fuzz_below(in, 8); cuts > 0; cuts--) {
        size_t piece = fuzz_below(in, len + 1);

        gls254_blake2s_update(&state, data, piece);
        data += piece;
        len -= piece;
    }
    gls254_blake2s_update(&state, data, len);
    gls254_blake2s_final(streamed, &state);
    FUZZ_CHECK_BYTES(streamed, whole, sizeof whole);
}

void fuzz_one(fuzz_input *in)
{
    static void (*const cases[])(fuzz_input *) = {scalars, addition, multiplication, hashing};

    fuzz_gls254_choose_backend(in);
    FUZZ_PICK(in, cases)(in);
}
