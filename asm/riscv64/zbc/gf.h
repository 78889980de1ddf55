/* GF(2^127), with squares by the carry-less multiplier too. */
#ifndef GLS254_RISCV64_ZBC_GF_H
#define GLS254_RISCV64_ZBC_GF_H

#include "gls254/field/gf127_product.h"

CTF_INLINE void gf_sqr(gf *r, const gf *a)
{
    gf_reduce(r, clmul64(a->lo, a->lo), clmul64(a->hi, a->hi));
}

#endif
