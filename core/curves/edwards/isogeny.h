/* The maps of degree 4 between edwards448, x^2 + y^2 = 1 + d x^2 y^2, and its model with a = -1 and d - 1, on
 * which additions are cheaper (Hamburg, "Twisting Edwards curves with isogenies"). There and back is
 * multiplication by 4. Results may alias inputs. */
#ifndef CTC_EDWARDS_ISOGENY_H
#define CTC_EDWARDS_ISOGENY_H

#include "curves/edwards/law.h"

/* From the curve with coefficient a to that with -a: (2xy/(y^2 - a x^2), (y^2 + a x^2)/(2 - y^2 - a x^2)).
 * On the way to the model it takes the four points of order 1, 2 or 4 to the neutral element, so every image
 * has odd order. */
CTC_OUT_OF_LINE void point_isogeny(point *r, const point *p, int a)
{
    extended_point q;
    fe xx, yy, zz, xy, h;

    point_project(&q, p);
    fe_sqr(&xx, &q.x);
    fe_sqr(&yy, &q.y);
    fe_sqr(&zz, &q.z);
    fe_mul(&xy, &q.x, &q.y);
    if (a < 0)
        fe_neg(&xx, &xx);
    fe_add(&h, &yy, &xx);
    fe_add(&zz, &zz, &zz);
    fe_add_lazy(&r->e, &xy, &xy);
    fe_sub_lazy(&r->f, &zz, &h);
    fe_sub_lazy(&r->g, &yy, &xx);
    r->h = h.loose;
}

#endif
