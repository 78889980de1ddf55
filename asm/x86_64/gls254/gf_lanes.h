/* GF(2^127), with an element in each 128-bit lane of a register. */
#ifndef GLS254_X86_64_GF_LANES_H
#define GLS254_X86_64_GF_LANES_H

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

#endif
