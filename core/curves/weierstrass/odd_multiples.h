/* The table of a point that is not known beforehand. It is made affine, because one inversion costs less than
 * it saves in the additions that follow. */
#ifndef CTC_WEIERSTRASS_ODD_MULTIPLES_H
#define CTC_WEIERSTRASS_ODD_MULTIPLES_H

#include "curves/weierstrass/law.h"

enum { MOST_MULTIPLES = 16 };

/* Sets multiples[i] to the x and y of (2i + 1) p, each over a z of its own, given twice = 2p. That ends over
 * the last z.
 *
 * Each addition also rewrites 2p over the z of its result, which makes the next addition cheap. It
 * multiplies z by the chord's run (see law.h), which is kept in runs[i]. */
CTC_OUT_OF_LINE void jacobian_multiples(affine_point *multiples, fe *runs, point *twice, int count,
                                        const affine_point *p)
{
    point sum;

    affine_rescale(&multiples[0], p, &twice->z);
    for (int i = 1; i < count; i++) {
        affine_point rescaled;
        chord c;

        fe_sub(&c.run, &multiples[i - 1].x, &twice->x);
        fe_sub(&c.rise, &multiples[i - 1].y, &twice->y);
        chord_add(&sum, &rescaled, twice, &c);
        *twice = (point){rescaled.x, rescaled.y, sum.z};
        multiples[i] = (affine_point){sum.x, sum.y};
        runs[i] = c.run;
    }
}

/* multiples[i] = (2i + 1) p, for i below count. The order is a prime above 2 count + 1, so no sum is of
 * equal or opposite points. Constant time.
 *
 * We invert only the last z. Multiplying that by the runs, from last to first, gives the inverse of each
 * earlier one. The doubling and the inversion are the deepest points of a multiplication's stack, so this
 * frame and its callers' hold only what must outlast them. */
CTC_OUT_OF_LINE void odd_multiples(affine_point *multiples, int count, const affine_point *p)
{
    fe runs[MOST_MULTIPLES], inverse;
    point twice;

    CTF_ASSERT(count >= 2 && count <= MOST_MULTIPLES);
    point_from_affine(&twice, p);
    point_double(&twice, &twice);
    jacobian_multiples(multiples, runs, &twice, count, p);
    CTF_ASSERT(!fe_is_zero(&twice.z));
    fe_inv(&inverse, &twice.z);
    for (int i = count - 1; i > 0; i--) {
        affine_rescale(&multiples[i], &multiples[i], &inverse);
        fe_mul(&inverse, &inverse, &runs[i]);
    }
    multiples[0] = *p;
}

#endif
