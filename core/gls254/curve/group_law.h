/* The complete (x, s) formulas of Pornin's "Faster Complete Formulas for the GLS254 Binary Curve", on
 * s^2 + x*s = (x^2 + a*x + b)^2 with a = u and b = 1 + z^54. No input is a special case; results may alias
 * inputs.
 *
 * The paper scales every point by sqrt(b), and pays for that in each operation. Here there are two forms:
 *   plain    x = X/Z,    s = S/Z^2
 *   scaled   x = b*X/Z,  s = b*S/Z^2        (T = X*Z in both)
 * Addition takes one of each and gives a plain point; doubling takes a plain one and gives a scaled one.
 * So a loop of doublings and additions converts nothing. */
#ifndef GLS254_CURVE_GROUP_LAW_H
#define GLS254_CURVE_GROUP_LAW_H

#include "gls254/field/interface.h"

typedef struct {
    fe X, S, Z, T;
} point;

/* Z = 1 and T = X. */
typedef struct {
    fe X, S;
} affine;

typedef point scaled_point;
typedef affine scaled_affine;

static inline void fe_mul_b(fe *r, const fe *a)
{
    fe_mul_binomial(r, a, 54);
}

static inline void fe_mul_sqrt_b(fe *r, const fe *a)
{
    fe_mul_binomial(r, a, 27);
}

GLS254_FORMULA void point_scale(scaled_point *r, const point *p)
{
    r->X = p->X;
    fe_mul_b(&r->S, &p->S);
    fe_mul_b(&r->Z, &p->Z);
    fe_mul_b(&r->T, &p->T);
}

GLS254_FORMULA void point_unscale(point *r, const scaled_point *p)
{
    fe_mul_b(&r->X, &p->X);
    fe_mul_b(&r->S, &p->S);
    r->Z = p->Z;
    fe_mul_b(&r->T, &p->T);
}

/* The products that an addition starts from. */
typedef struct {
    fe XX, ZZ, SS, TT, D; /* D = (S1 + T1)*(S2 + T2) */
} addition;

/* With E = a^2*TT, F = XX^2 and G = ZZ^2: X = SS + D, Z = F + G and S = G*(SS + E) + F*(D + E).
 * Sets X and Z, and leaves F, G, SS + E and D + E in the places of XX, ZZ, SS and D. */
CTF_INLINE void addition_midway(point *r, addition *m)
{
    fe E;

    fe_mul_u(&E, &m->TT);
    fe_add(&E, &E, &m->TT);
    fe_sqr(&m->XX, &m->XX);
    fe_sqr(&m->ZZ, &m->ZZ);
    fe_add(&r->X, &m->SS, &m->D);
    fe_add(&r->Z, &m->XX, &m->ZZ);
    fe_add(&m->SS, &m->SS, &E);
    fe_add(&m->D, &m->D, &E);
}

CTF_INLINE void addition_finish(point *r, addition *m)
{
    addition_midway(r, m);
    fe_mul(&r->T, &r->X, &r->Z);
    fe_mul_sum(&r->S, &m->ZZ, &m->SS, &m->XX, &m->D);
}

/* r = p + q in 8M + 2S. */
GLS254_FORMULA void point_add(point *r, const point *p, const scaled_point *q)
{
    addition m;

    fe_mul2(&m.XX, &p->X, &q->X, &m.ZZ, &p->Z, &q->Z);
    fe_add(&m.D, &p->S, &p->T);
    fe_add(&m.TT, &q->S, &q->T);
    fe_mul(&m.D, &m.D, &m.TT);
    fe_mul2(&m.SS, &p->S, &q->S, &m.TT, &p->T, &q->T);
    addition_finish(r, &m);
}

/* r = p + q in 7M + 2S. Either of the two is scaled. */
GLS254_FORMULA void point_add_mixed(point *r, const point *p, const affine *q)
{
    addition m;

    fe_add(&m.D, &p->S, &p->T);
    fe_add(&m.SS, &q->S, &q->X);
    fe_mul2(&m.XX, &p->X, &q->X, &m.TT, &p->T, &q->X);
    fe_mul2(&m.D, &m.D, &m.SS, &m.SS, &p->S, &q->S);
    m.ZZ = p->Z;
    addition_finish(r, &m);
}

/* r = p + q in 5M + 1S: here TT = XX and G = 1. */
GLS254_FORMULA void point_add_affine(point *r, const affine *p, const scaled_affine *q)
{
    static const gls254_element one = {{1}};
    fe XX, SS, D, E;

    fe_add(&D, &p->S, &p->X);
    fe_add(&E, &q->S, &q->X);
    fe_mul(&D, &D, &E);
    fe_mul2(&XX, &p->X, &q->X, &SS, &p->S, &q->S);
    fe_mul_u(&E, &XX);
    fe_add(&E, &E, &XX);
    fe_sqr(&XX, &XX);
    fe_load(&r->Z, &one);
    fe_add(&r->Z, &r->Z, &XX);
    fe_add(&r->X, &SS, &D);
    fe_add(&SS, &SS, &E);
    fe_add(&D, &D, &E);
    fe_mul2(&r->T, &r->X, &r->Z, &D, &D, &XX);
    fe_add(&r->S, &SS, &D);
}

/* r = 2^n * p for n > 0, in n*(2M + 4S) + 1S. The doublings run on the Weierstrass curve, where
 * y = Y/Z^2 = s + x^2 + a*x; the way back adds the point of order 2, which swaps X and Z. */
GLS254_FORMULA void point_double(scaled_point *r, const point *p, unsigned n)
{
    fe X = p->X, Y, Z = p->Z, T = p->T, D, t;

    fe_sqr(&Y, &X);
    fe_add(&Y, &Y, &p->S);
    fe_mul_u(&t, &T);
    for (;;) {
        fe_add(&Y, &Y, &t);
        fe_mul_sqrt_b(&D, &Z);
        fe_add(&D, &D, &X);
        fe_sqr(&D, &D); /* D = (X + sqrt(b)*Z)^2 */
        fe_sqr(&Z, &T);
        fe_sqr(&X, &D);
        fe_add(&D, &D, &T);
        fe_add(&D, &D, &Y);
        fe_mul2(&T, &X, &Z, &Y, &Y, &D);
        fe_mul_u(&t, &Z);
        fe_mul_b(&D, &Z);
        fe_add(&t, &t, &D);
        fe_add(&Y, &Y, &t); /* the new Y is this squared, plus (a + 1)*T */
        if (--n == 0)
            break;
        fe_sqr(&Y, &Y);
        fe_mul_u(&t, &T);
        fe_add(&t, &t, &T);
    }
    fe_add(&Y, &Y, &X);
    fe_sqr(&r->S, &Y);
    r->X = Z;
    r->Z = X;
    r->T = T;
}

/* Negation, and the endomorphism zeta(p) = mu*p, are the same in both forms. */

static inline void point_negate_if(point *p, fe_mask mask)
{
    fe_add_masked(&p->S, &p->S, &p->T, mask);
}

static inline void affine_negate_if(affine *p, fe_mask mask)
{
    fe_add_masked(&p->S, &p->S, &p->X, mask);
}

/* With phi the Frobenius map: S becomes phi(S) + (u + 1)*phi(T) = phi(S + u*T). */
CTF_INLINE void zeta_of_s(fe *r, const fe *S, const fe *T)
{
    fe t;

    fe_mul_u(&t, T);
    fe_add(&t, &t, S);
    fe_frobenius(r, &t);
}

static inline void point_zeta(point *r, const point *p)
{
    zeta_of_s(&r->S, &p->S, &p->T);
    fe_frobenius(&r->X, &p->X);
    fe_frobenius(&r->Z, &p->Z);
    fe_frobenius(&r->T, &p->T);
}

static inline void affine_zeta(affine *r, const affine *p)
{
    zeta_of_s(&r->S, &p->S, &p->X);
    fe_frobenius(&r->X, &p->X);
}

#endif
