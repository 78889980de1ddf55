/* A long run of doublings, arranged so that each waits on the last as little as it can. The steps are those
 * of point_double, with every square conjugated. Such a square treats the two halves of an element alike, so
 * nothing moves between them. A step then takes p to 2*zeta(p), and every fourth gives a true multiple.
 *
 * Beyond field/interface.h it needs these, with a' for the conjugate of a:
 *   fe_sqr_halves(r, a)               r = (a^2)'
 *   fe_swap_halves(r, a)              r = u*a'
 *   fe_pair, of two elements, with fe_pair_join, fe_pair_split and fe_pair_sqr_halves
 *   fe_pair_products(r, p, x, k, e)   r = (x'*z, (k + y)*y + e), for p = (z, y) */
#ifndef GLS254_CURVE_DOUBLING_CHAIN_H
#define GLS254_CURVE_DOUBLING_CHAIN_H

#include "gls254/curve/group_law.h"

/* In the names of point_double. A step reads only the first three. */
typedef struct {
    fe_pair ZY;     /* the next Z, and this Y */
    fe conjugate_X; /* of the next X */
    fe K;           /* T + D */
    fe X, Z, T;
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

/* From X and Z: sets conjugate_X, and K but for its T. */
CTF_INLINE void chain_advance(chain *c)
{
    fe conjugate_D;

    fe_mul_sqrt_b(&conjugate_D, &c->Z);
    fe_add(&conjugate_D, &conjugate_D, &c->X);
    fe_sqr_halves(&conjugate_D, &conjugate_D);
    fe_frobenius(&c->K, &conjugate_D);
    fe_sqr_halves(&c->conjugate_X, &conjugate_D);
}

CTF_INLINE void chain_start(chain *c, const point *p)
{
    fe Y, next_Z;

    chain_convert(&Y, &p->S, &p->X, &p->T);
    fe_sqr_halves(&next_Z, &p->T);
    fe_pair_join(&c->ZY, &next_Z, &Y);
    c->X = p->X;
    c->Z = p->Z;
    c->T = p->T;
    chain_advance(c);
    fe_add(&c->K, &c->K, &c->T);
}

CTF_INLINE void chain_step(chain *c)
{
    const fe conjugate_X = c->conjugate_X, K = c->K;
    fe addend, t;

    fe_pair_split(&c->Z, &t, &c->ZY);
    fe_frobenius(&c->X, &conjugate_X);
    chain_advance(c);

    /* (a + b) times the conjugate of Z. */
    fe_frobenius(&addend, &c->Z);
    fe_mul_b(&addend, &addend);
    fe_swap_halves(&t, &c->Z);
    fe_add(&addend, &addend, &t);
    fe_pair_products(&c->ZY, &c->ZY, &conjugate_X, &K, &addend);
    fe_pair_split(&c->T, &t, &c->ZY);
    fe_add(&c->K, &c->K, &c->T);
    fe_pair_sqr_halves(&c->ZY, &c->ZY);
}

/* After at least one step. */
CTF_INLINE void chain_point(scaled_point *r, const chain *c)
{
    fe next_Z, Y;

    fe_pair_split(&next_Z, &Y, &c->ZY);
    chain_convert(&r->xszt.S, &Y, &c->X, &c->T);
    fe_add(&r->xszt.S, &r->xszt.S, &c->T);
    r->xszt.X = c->Z;
    r->xszt.Z = c->X;
    r->xszt.T = c->T;
}

#endif
