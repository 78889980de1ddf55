/* The field of GLS254 over handles, and the configuration that names it. */
#ifndef TESTS_PROOFS_GLS254_FIELD_H
#define TESTS_PROOFS_GLS254_FIELD_H

#define GLS254_FIELD_HEADER GLS254_CONFIG

#include "symbolic.h"

#include "gls254/types.h"

typedef handle fe;
typedef uint32_t fe_mask;

CTF_INLINE void fe_load(fe *r, const gls254_element *element)
{
    *r = operate("load", 0, 0, element);
}

CTF_INLINE void fe_add(fe *r, const fe *a, const fe *b)
{
    *r = operate("add", *a, *b, NULL);
}

CTF_INLINE void fe_add_masked(fe *r, const fe *a, const fe *b, fe_mask mask)
{
    *r = mask ? operate("add", *a, *b, NULL) : *a;
}

CTF_INLINE void fe_mul(fe *r, const fe *a, const fe *b)
{
    *r = operate("mul", *a, *b, NULL);
}

CTF_INLINE void fe_sqr(fe *r, const fe *a)
{
    fe_mul(r, a, a);
}

CTF_INLINE void fe_mul_u(fe *r, const fe *a)
{
    *r = operate("mul_u", *a, 0, NULL);
}

CTF_INLINE void fe_mul_binomial(fe *r, const fe *a, uint32_t n)
{
    *r = operate("mul_binomial", *a, n, NULL);
}

CTF_INLINE void fe_frobenius(fe *r, const fe *a)
{
    *r = operate("frobenius", *a, 0, NULL);
}

CTF_INLINE void fe_sqr_halves(fe *r, const fe *a)
{
    fe_sqr(r, a);
    fe_frobenius(r, r);
}

CTF_INLINE void fe_swap_halves(fe *r, const fe *a)
{
    fe_frobenius(r, a);
    fe_mul_u(r, r);
}

typedef struct {
    fe first, second;
} fe_pair;

CTF_INLINE void fe_pair_join(fe_pair *r, const fe *first, const fe *second)
{
    *r = (fe_pair){*first, *second};
}

CTF_INLINE void fe_pair_split(fe *first, fe *second, const fe_pair *a)
{
    *first = a->first;
    *second = a->second;
}

CTF_INLINE void fe_pair_sqr_halves(fe_pair *r, const fe_pair *a)
{
    fe_sqr_halves(&r->first, &a->first);
    fe_sqr_halves(&r->second, &a->second);
}

CTF_INLINE void fe_pair_products(fe_pair *r, const fe_pair *p, const fe *x, const fe *k, const fe *e)
{
    fe t;

    fe_frobenius(&t, x);
    fe_mul(&r->first, &t, &p->first);
    fe_add(&t, k, &p->second);
    fe_mul(&t, &t, &p->second);
    fe_add(&r->second, &t, e);
}

#endif
