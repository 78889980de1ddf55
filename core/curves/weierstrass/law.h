/* The group law of y^2 = x^3 + a x + b, for a = CTC_A = -3 or 0, in Jacobian coordinates. The order is odd,
 * so no point has y = 0. Results may alias inputs. tests/proofs/formulas checks it against chord and tangent.
 *
 * Neighbouring products are independent where they can be, so that the processor overlaps them. */
#ifndef CTC_WEIERSTRASS_LAW_H
#define CTC_WEIERSTRASS_LAW_H

#include "common/assert.h"
#include "curves/field.h"

/* (x/z^2, y/z^3); z = 0 is the point at infinity. */
typedef struct {
    fe x, y, z;
} point;

/* A point (x, y), never the point at infinity. This also holds the x and y of a Jacobian point whose z is
 * known from another. */
typedef struct {
    fe x, y;
} affine_point;

/* From one point to another with the same z: the differences of their x and of their y. */
typedef struct {
    fe run, rise;
} chord;

CTF_INLINE void point_from_affine(point *r, const affine_point *p)
{
    r->x = p->x;
    r->y = p->y;
    fe_one(&r->z);
}

/* r = 2p, for any p. The tangent's slope is m/(y z), for m = (3 x^2 + a z^4)/2. */
CTC_OUT_OF_LINE void point_double(point *r, const point *p)
{
    fe m, half, yy, xyy, t;
    fe_loose sum, difference;

    if (CTC_A == 0) {
        fe_sqr(&m, &p->x);
        fe_sqr(&yy, &p->y);
    } else {
        fe_sqr(&t, &p->z);
        fe_sqr(&yy, &p->y);
        fe_add_lazy(&sum, &p->x, &t);
        fe_sub_lazy(&difference, &p->x, &t);
        fe_loose_mul(&m, &sum, &difference);
    }
    fe_mul(&xyy, &p->x, &yy);
    fe_half(&half, &m);
    fe_add_lazy(&sum, &m, &half);
    fe_loose_sqr(&t, &sum);
    fe_mul(&r->z, &p->y, &p->z);
    fe_sub(&t, &t, &xyy);
    fe_sub(&r->x, &t, &xyy);
    fe_sub_lazy(&difference, &xyy, &r->x);
    fe_loose_mul_sub_sqr(&r->y, &sum, &difference, &yy);
}

/* r = (p.x s^2, p.y s^3): the same point, once its z is multiplied by s. */
CTC_OUT_OF_LINE void affine_rescale(affine_point *r, const affine_point *p, const fe *s)
{
    fe square, cube;

    fe_sqr(&square, s);
    fe_mul(&cube, &square, s);
    fe_mul(&r->x, &p->x, &square);
    fe_mul(&r->y, &p->y, &cube);
}

/* The chord from p to q, at the z of p. */
CTF_INLINE void chord_to_affine(chord *c, const point *p, const affine_point *q)
{
    affine_point scaled;

    affine_rescale(&scaled, q, &p->z);
    fe_sub(&c->run, &scaled.x, &p->x);
    fe_sub(&c->rise, &scaled.y, &p->y);
}

/* r = p + q, given the chord from p to q. As a by-product, `rescaled` is p over the z of r. That z is p's
 * times the run, and is 0 only if p = q or p = -q. The second is the right answer, so only p = q gives a
 * wrong result. This is Meloni's co-Z addition. */
CTC_OUT_OF_LINE void chord_add(point *r, affine_point *rescaled, const point *p, const chord *c)
{
    fe square, cube, t;
    fe_loose difference;

    fe_sqr(&square, &c->run);
    fe_sqr(&t, &c->rise);
    fe_mul(&cube, &square, &c->run);
    fe_mul(&rescaled->x, &p->x, &square);
    fe_sub(&t, &t, &cube);
    fe_mul(&rescaled->y, &p->y, &cube);
    fe_sub(&t, &t, &rescaled->x);
    fe_sub(&r->x, &t, &rescaled->x);
    fe_sub_lazy(&difference, &rescaled->x, &r->x);
    fe_loose_mul(&t, &c->rise.loose, &difference);
    fe_mul(&r->z, &p->z, &c->run);
    fe_sub(&r->y, &t, &rescaled->y);
}

/* r = p + q, where p is none of q, -q and the point at infinity. */
CTF_INLINE void point_add_distinct(point *r, const point *p, const affine_point *q)
{
    affine_point unused;
    chord c;

    chord_to_affine(&c, p, q);
    chord_add(r, &unused, p, &c);
    CTF_ASSERT(!fe_is_zero(&r->z));
}

/* r = b if `choose_b` is 1, and stays as it is for 0. */
CTF_INLINE void point_replace_if(point *r, const point *b, uint32_t choose_b)
{
    fe_select(&r->x, &r->x, &b->x, choose_b);
    fe_select(&r->y, &r->y, &b->y, choose_b);
    fe_select(&r->z, &r->z, &b->z, choose_b);
}

/* r = p + q, for any p, given twice = 2q. It works out every case, and keeps the one that applies. */
CTC_OUT_OF_LINE void point_add_by_cases(point *r, const point *p, const affine_point *q, const point *twice)
{
    const uint32_t at_infinity = (uint32_t)fe_is_zero(&p->z);
    point alone;
    affine_point unused;
    chord c;

    point_from_affine(&alone, q);
    chord_to_affine(&c, p, q);

    const uint32_t same_x = (uint32_t)fe_is_zero(&c.run), same_y = (uint32_t)fe_is_zero(&c.rise);

    chord_add(r, &unused, p, &c);
    point_replace_if(r, twice, same_x & same_y);
    point_replace_if(r, &alone, at_infinity);
}

/* r = p + q, for any p, in constant time. The doubling's frame is large, so this one is kept small. */
CTC_OUT_OF_LINE void point_add_complete(point *r, const point *p, const affine_point *q)
{
    point twice;

    point_from_affine(&twice, q);
    point_double(&twice, &twice);
    point_add_by_cases(r, p, q, &twice);
}

/* r = p + q, for any p. */
CTC_OUT_OF_LINE void point_add_var(point *r, const point *p, const affine_point *q)
{
    affine_point unused;
    chord c;

    if (fe_is_zero(&p->z)) {
        point_from_affine(r, q);
        return;
    }
    chord_to_affine(&c, p, q);
    if (fe_is_zero(&c.run) && fe_is_zero(&c.rise))
        point_double(r, p);
    else
        chord_add(r, &unused, p, &c);
}

/* p = -p if `negate` is 1. */
CTF_INLINE void affine_negate_if(affine_point *p, uint32_t negate)
{
    fe minus;

    fe_neg(&minus, &p->y);
    fe_select(&p->y, &p->y, &minus, negate);
}

/* x^3 + a x + b. */
CTF_INLINE void curve_cubic(fe *r, const fe *x, const fe *b)
{
    fe t;

    fe_sqr(&t, x);
    fe_mul(&t, &t, x);
    for (int i = CTC_A; i < 0; i++)
        fe_sub(&t, &t, x);
    fe_add(r, &t, b);
}

#endif
