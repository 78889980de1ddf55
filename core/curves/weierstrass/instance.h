/* The operations of curves/operations.h for one Weierstrass curve, compiled over one back end's field. */
#ifndef CTC_WEIERSTRASS_INSTANCE_H
#define CTC_WEIERSTRASS_INSTANCE_H

#include "curves/comb.h"
#include "curves/operations.h"
#include "curves/straus.h"
#include "curves/weierstrass/multipliers.h"
#include "curves/weierstrass/odd_multiples.h"

/* Writes a Jacobian point, (x/z^2, y/z^3), over the one denominator that callers expect: (x z, y)/z^3. */
static void point_export(ctc_projective *r, const point *p)
{
    fe xz, cube;

    fe_mul(&xz, &p->x, &p->z);
    fe_sqr(&cube, &p->z);
    fe_mul(&cube, &cube, &p->z);
    fe_encode(r->x, &xz);
    fe_encode(r->y, &p->y);
    fe_encode(r->z, &cube);
}

/* For each part of a multiplier, `count` odd multiples of its point. */
static void multiples_of_parts(affine_point *multiples, int count, const ctc_affine *bytes)
{
    affine_point p;

    fe_reduce(&p.x, bytes->x);
    fe_reduce(&p.y, bytes->y);
    odd_multiples(multiples, count, &p);
#if CTC_PARTS == 2
    fe beta;

    fe_from_words(&beta, curve_beta);
    for (int i = 0; i < count; i++) {
        fe_mul(&multiples[count + i].x, &multiples[i].x, &beta);
        multiples[count + i].y = multiples[i].y;
    }
#endif
}

static void base_mul(ctc_projective *r, const uint8_t *k)
{
    point sum;

    comb(&sum, k);
    point_export(r, &sum);
}

enum { CHAIN_MULTIPLES = 1 << (CHAIN_WINDOW_BITS - 1) };

static CTF_NOINLINE void chain_term(affine_point *r, const affine_point *multiples, int8_t digit)
{
    scan_table(r, multiples, sizeof *r, CHAIN_MULTIPLES, ctc_digit_index(digit));
    affine_negate_if(r, ctc_digit_is_negative(digit));
}

/* r = k p, from the multiples of p. From the highest digit of k down, it doubles the sum five times and adds
 * that digit's multiple.
 *
 * The quick addition fails on equal or opposite points, which only the lowest digit can meet. For above
 * it, the sum plus or minus the term is p times a multiplier that is not 0 modulo n. Its parts are not all
 * 0, since one is a multiple of 32 plus an odd digit. And they are too short to make a multiple of n,
 * since each is at most 32 more than a 32nd of the whole part. */
static CTF_NOINLINE void chain(ctc_projective *r, const uint8_t *k, const affine_point *multiples)
{
    affine_point term;
    int8_t digits[CTC_PARTS][CHAIN_WINDOWS];
    point sum;

    multiplier_digits(digits, k);
    for (int window = CHAIN_WINDOWS; window-- > 0;) {
        for (int part = 0; part < CTC_PARTS; part++) {
            chain_term(&term, multiples + part * CHAIN_MULTIPLES, digits[part][window]);
            if (window == CHAIN_WINDOWS - 1 && part == 0)
                point_from_affine(&sum, &term);
            else
                sum_add_secret(&sum, &term, window == 0);
        }
        for (int i = 0; window > 0 && i < CHAIN_WINDOW_BITS; i++)
            point_double(&sum, &sum);
    }
    point_export(r, &sum);
}

static void mul(ctc_projective *r, const uint8_t *k, const ctc_affine *p)
{
    affine_point multiples[CTC_PARTS * CHAIN_MULTIPLES];

    multiples_of_parts(multiples, CHAIN_MULTIPLES, p);
    chain(r, k, multiples);
}

/* r = u G + v q, from the multiples of q. */
static CTF_NOINLINE void chain2_var(ctc_projective *r, const uint8_t *u, const uint8_t *v,
                                    const affine_point *multiples)
{
    ctc_signed parts[CTC_PARTS];
    point sum;

    multiplier_parts_var(parts, v);
    straus_var(&sum, u, parts, multiples);
    point_export(r, &sum);
}

static void mul2_var(ctc_projective *r, const uint8_t *u, const uint8_t *v, const ctc_affine *q)
{
    affine_point multiples[CTC_PARTS * NAF_MULTIPLES];

    multiples_of_parts(multiples, NAF_MULTIPLES, q);
    chain2_var(r, u, v, multiples);
}

const ctc_operations CTC_OPERATIONS(CTC_CURVE, CTC_BACKEND) = {
    .base_mul = base_mul,
    .mul = mul,
    .mul2_var = mul2_var,
    .stack_bytes = 48 * sizeof(fe),
};

#endif
