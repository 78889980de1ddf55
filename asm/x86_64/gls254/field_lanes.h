/* LANES independent field elements at once, one in each 128-bit lane of a pair of registers. Nothing crosses
 * between lanes, which makes this the cheapest form for independent work. fe_load gives all lanes the same
 * value. */
#ifndef GLS254_X86_64_FIELD_LANES_H
#define GLS254_X86_64_FIELD_LANES_H

#include "x86_64/gls254/gf_vector.h"

typedef gfv gf;

CTF_INLINE void gf_load(gf *r, const uint64_t words[2])
{
    *r = GFV_BROADCAST(_mm_loadu_si128((const __m128i *)words));
}

/* Stores the first lane. */
CTF_INLINE void gf_store(uint64_t words[2], const gf *a)
{
    __builtin_memcpy(words, a, 16);
}

CTF_INLINE void gf_add(gf *r, const gf *a, const gf *b)
{
    *r = *a ^ *b;
}

CTF_INLINE void gf_add_masked(gf *r, const gf *a, const gf *b, fe_mask mask)
{
    *r = *a ^ (*b & mask);
}

CTF_INLINE void gf_mul_binomial(gf *r, const gf *a, int n)
{
    *r = gfv_mul_binomial(*a, n);
}

CTF_INLINE void gf_sqr(gf *r, const gf *a)
{
    *r = gfv_sqr(*a);
}

#define FE_HAS_MASK
#define FE_HAS_MUL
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
