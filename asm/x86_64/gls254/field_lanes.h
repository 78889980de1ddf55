/* LANES independent field elements at once, one in each 128-bit lane of a pair of registers. Nothing crosses
 * between lanes, which makes this the cheapest form for independent work. fe_load gives all lanes the same
 * value. */
#ifndef GLS254_X86_64_FIELD_LANES_H
#define GLS254_X86_64_FIELD_LANES_H

#include "gls254/field/tower.h"

CTF_INLINE void fe_mul(fe *r, const fe *a, const fe *b)
{
    wide product[2];

    gfv_mul_tower(product, a->x0, a->x1, b->x0, b->x1);
    *r = (fe){wide_reduce(product[0]), wide_reduce(product[1])};
}

#define FE_HAS_MUL_SUM
CTF_INLINE void fe_mul_sum(fe *r, const fe *a, const fe *b, const fe *c, const fe *d)
{
    wide first[2], second[2];

    gfv_mul_tower(first, a->x0, a->x1, b->x0, b->x1);
    gfv_mul_tower(second, c->x0, c->x1, d->x0, d->x1);
    *r = (fe){wide_reduce(wide_add(first[0], second[0])), wide_reduce(wide_add(first[1], second[1]))};
}

#endif
