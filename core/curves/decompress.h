/* Points of edwards25519 from their encodings (RFC 8032, section 5.1.3), over curves/field.h. */
#ifndef CTC_DECOMPRESS_H
#define CTC_DECOMPRESS_H

#include "curves/words.h"
#include "fields/chain.h"

/* A power is one long chain of dependent products. Two side by side keep the multiplier busy. */
typedef struct {
    fe of[2];
} fe_pair;

CTF_INLINE void fe_pair_sqr(fe_pair *r, const fe_pair *a)
{
    fe_sqr(&r->of[0], &a->of[0]);
    fe_sqr(&r->of[1], &a->of[1]);
}

CTF_INLINE void fe_pair_mul(fe_pair *r, const fe_pair *a, const fe_pair *b)
{
    fe_mul(&r->of[0], &a->of[0], &b->of[0]);
    fe_mul(&r->of[1], &a->of[1], &b->of[1]);
}

CTF_DEFINE_POWER(fe_pair_power, fe_pair, fe_pair_sqr, fe_pair_mul)

/* The curve's equation is x^2 = u/v, with u = y^2 - 1 and v = d y^2 + 1, which is never 0. */
static void curve_ratio(fe *u, fe *v, const fe *y)
{
    fe one, d, yy;

    fe_one(&one);
    fe_from_words(&d, ctc_d);
    fe_sqr(&yy, y);
    fe_sub(u, &yy, &one);
    fe_mul(v, &yy, &d);
    fe_add(v, v, &one);
}

/* Whether u/v has a root x, given power = (uv)^((p - 5)/8). For x = u power, v x^2 = u (uv)^((p - 1)/4):
 * that is u or -u if u/v is a square, and else u times a root of -1. */
static int root_of_ratio_var(fe *x, const fe *u, const fe *v, const fe *power)
{
    fe check, i;

    fe_mul(x, u, power);
    fe_sqr(&check, x);
    fe_mul(&check, &check, v);
    if (fe_equal(&check, u))
        return 1;
    fe_from_words(&i, ctc_sqrt_minus_one);
    fe_mul(x, x, &i);
    fe_add(&check, &check, u);
    return fe_is_zero(&check);
}

/* Whether both encodings give points (x, y). Like OpenSSL, it takes y >= p, and a sign on x = 0. */
static int decompress_pair_var(fe x[2], fe y[2], const uint8_t *const encodings[2])
{
    fe_pair u, v, power;
    uint8_t bytes[32];

    for (int i = 0; i < 2; i++) {
        __builtin_memcpy(bytes, encodings[i], 32);
        bytes[31] &= 0x7f;
        fe_reduce(&y[i], bytes);
        curve_ratio(&u.of[i], &v.of[i], &y[i]);
    }
    fe_pair_mul(&power, &u, &v);
    fe_pair_power(&power, &power, &ctf_p25519_fe_root_chain);
    for (int i = 0; i < 2; i++) {
        if (!root_of_ratio_var(&x[i], &u.of[i], &v.of[i], &power.of[i]))
            return 0;
        fe_encode(bytes, &x[i]);
        if ((bytes[0] & 1) != encodings[i][31] >> 7)
            fe_neg(&x[i], &x[i]);
    }
    return 1;
}

#endif
