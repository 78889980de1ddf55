/* A long run of doublings, arranged so that each waits on the last as little as it can. The steps are those
 * of point_double, with every square conjugated. Such a square treats the two halves of an element alike, so
 * nothing moves between them. A step then takes p to 2*zeta(p), and every fourth gives a true multiple.
 *
 * It needs a field with FE_HAS_HALVES. */
#ifndef GLS254_CURVE_DOUBLING_CHAIN_H
#define GLS254_CURVE_DOUBLING_CHAIN_H

#include "gls254/curve/group_law.h"

/* The names of point_double. A step reads only Y, T and D. */
typedef struct {
    fe X, Y, Z, T, D;
} chain;

/* r = S + X^2 + a*T, which turns S into Y and back. */
CTF_INLINE void chain_convert(fe *r, const fe *S, const fe *X, const fe *T)
{
    fe square, t;

    fe_sqr(&square, X);
    fe_mul_u(&t, T);
    fe_add(&t, &t, &square);
    fe_add(r, S, &t);
}

CTF_INLINE void chain_start(chain *c, const point *p)
{
    chain_convert(&c->Y, &p->S, &p->X, &p->T);
    c->X = p->X;
    c->Z = p->Z;
    c->T = p->T;
    fe_mul_sqrt_b(&c->D, &p->Z);
    fe_add(&c->D, &c->D, &p->X);
    fe_sqr(&c->D, &c->D);
}

CTF_INLINE void chain_step(chain *c)
{
    fe factor, true_X, true_Z, t;

    fe_sqr_halves(&c->Z, &c->T);
    fe_sqr_halves(&c->X, &c->D);
    fe_add(&factor, &c->T, &c->D);
    fe_add(&factor, &factor, &c->Y);
    fe_mul(&c->T, &c->Z, &c->X);

    fe_frobenius(&true_X, &c->X);
    fe_frobenius(&true_Z, &c->Z);
    fe_mul_sqrt_b(&c->D, &true_Z);
    fe_add(&c->D, &c->D, &true_X);
    fe_sqr_halves(&c->D, &c->D);

    fe_mul_b(&true_Z, &true_Z);
    fe_swap_halves(&t, &c->Z);
    fe_add(&t, &t, &true_Z);
    fe_mul(&c->Y, &factor, &c->Y);
    fe_add(&c->Y, &c->Y, &t);
    fe_sqr_halves(&c->Y, &c->Y);
}

/* After at least one step. */
CTF_INLINE void chain_point(scaled_point *r, const chain *c)
{
    chain_convert(&r->S, &c->Y, &c->X, &c->T);
    fe_add(&r->S, &r->S, &c->T);
    r->X = c->Z;
    r->Z = c->X;
    r->T = c->T;
}

#endif
