/* The field of GLS254 over handles, and the configuration that names it. */
#ifndef TESTS_PROOFS_GLS254_FIELD_H
#define TESTS_PROOFS_GLS254_FIELD_H

#define GLS254_FIELD_HEADER GLS254_CONFIG
#define GLS254_LONE_HEADER GLS254_CONFIG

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

typedef handle lone;
typedef struct {
    lone first, second;
} lone_pair;

CTF_INLINE void lone_from(lone *r, const fe *a)
{
    *r = *a;
}

CTF_INLINE void lone_add_conjugate(lone *r, const lone *a, const lone *b)
{
    fe t;

    fe_frobenius(&t, b);
    fe_add(r, a, &t);
}

CTF_INLINE void lone_sqr_halves(lone *r, const lone *a)
{
    fe_sqr(r, a);
    fe_frobenius(r, r);
}

CTF_INLINE void pair_join(lone_pair *r, const lone *first, const lone *second)
{
    *r = (lone_pair){*first, *second};
}

CTF_INLINE void pair_first(lone *r, const lone_pair *p)
{
    *r = p->first;
}

CTF_INLINE void pair_sqr_halves(lone_pair *r, const lone_pair *p)
{
    lone_sqr_halves(&r->first, &p->first);
    lone_sqr_halves(&r->second, &p->second);
}

/* Nothing reads the first of e. */
CTF_INLINE void pair_constants(lone *r, lone_pair *e, const lone_pair *p)
{
    fe conjugate, t;

    fe_mul_binomial(r, &p->first, 27);
    fe_frobenius(&conjugate, &p->first);
    fe_mul_u(&t, &conjugate);
    fe_mul_binomial(&conjugate, &conjugate, 54);
    fe_add(&e->second, &conjugate, &t);
}

CTF_INLINE void pair_products(lone_pair *r, const lone_pair *p, const lone *x, const lone *k,
                              const lone_pair *e)
{
    fe t;

    fe_frobenius(&t, x);
    fe_mul(&r->first, &t, &p->first);
    fe_add(&t, k, &p->second);
    fe_mul(&t, &t, &p->second);
    fe_add(&r->second, &t, &e->second);
}

#endif
