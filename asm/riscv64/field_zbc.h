/* The field over clmul and clmulh. */
#ifndef GLS254_RISCV64_FIELD_ZBC_H
#define GLS254_RISCV64_FIELD_ZBC_H

#include "gls254/field/gf127_words.h"

CTF_INLINE gf clmul64(uint64_t a, uint64_t b)
{
    gf r;

    __asm__("clmul %0, %1, %2" : "=r"(r.lo) : "r"(a), "r"(b));
    __asm__("clmulh %0, %1, %2" : "=r"(r.hi) : "r"(a), "r"(b));
    return r;
}

#define GF_PRODUCT CTF_INLINE
#include "gls254/field/gf127_product.h"

CTF_INLINE void gf_sqr(gf *r, const gf *a)
{
    gf_reduce(r, clmul64(a->lo, a->lo), clmul64(a->hi, a->hi));
}

#define GF_LINEAR_COST 42
#include "gls254/field/tower.h"

#endif
