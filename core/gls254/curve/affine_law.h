/* Chords and tangents in affine coordinates, for work that can share its inversions. Each formula is given a
 * quotient, and so holds unless that quotient's denominator is 0. For public points only.
 *
 * This is the curve's own law, without the + N of group_law.h. So a result stands for its group element only
 * up to N, the point of order 2, and the trace of x tells which of the two it is. */
#ifndef GLS254_CURVE_AFFINE_LAW_H
#define GLS254_CURVE_AFFINE_LAW_H

#include "gls254/curve/group_law.h"

static const gls254_element ELEMENT_A_SQUARED = {{1, 0, 1, 0}}, ELEMENT_SQRT_B = {{1 | 1 << 27}};

/* r = p + q, given d = x1 + x2 and m = (s1 + s2)/d. The chord's slope is m + d + a. 1M + 1S. */
CTF_INLINE void affine_chord(affine *r, const affine *p, const fe *d, const fe *m)
{
    fe slope, x, e;

    fe_add(&slope, m, d);
    fe_sqr(&x, &slope);
    fe_load(&e, &ELEMENT_A_SQUARED);
    fe_add(&e, &e, m);
    fe_add(&x, &x, &e);
    fe_add(&e, &x, &p->X);
    fe_add(&slope, &slope, &e);
    fe_mul(&e, &e, &slope);
    fe_add(&e, &e, &x);
    fe_add(&r->S, &e, &p->S);
    r->X = x;
}

/* Doublings keep ww = s/x, the square of the encoding, in place of s. The tangent's slope is ww + a. */

/* The x of 2*p, from the ww of p. 1S. */
CTF_INLINE void tangent_x(fe *r, const fe *ww)
{
    fe square, t;

    fe_sqr(&square, ww);
    fe_load(&t, &ELEMENT_A_SQUARED);
    fe_add(&t, &t, ww);
    fe_add(r, &square, &t);
}

/* The quotient of a doubling is v = sqrt(b)/(x + sqrt(b)), with the x of p. */
CTF_INLINE void tangent_denominator(fe *r, const fe *x)
{
    fe root;

    fe_load(&root, &ELEMENT_SQRT_B);
    fe_add(r, x, &root);
}

/* r = v^4. 2S. */
CTF_INLINE void tangent_power(fe *r, const fe *v)
{
    fe_sqr(r, v);
    fe_sqr(r, r);
}

/* The ww of 2*p, from its x, the ww of p, and that power. */
CTF_INLINE void tangent_ww(fe *r, const fe *x, const fe *ww, const fe *power)
{
    fe t;

    fe_add(&t, x, ww);
    fe_add(r, &t, power);
}

#endif
