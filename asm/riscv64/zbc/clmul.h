/* The carry-less product, by clmul and clmulh. */
#ifndef GLS254_RISCV64_ZBC_CLMUL_H
#define GLS254_RISCV64_ZBC_CLMUL_H

#include "gls254/field/gf127_words.h"

CTF_INLINE gf clmul64(uint64_t a, uint64_t b)
{
    gf r;

    __asm__("clmul %0, %1, %2" : "=r"(r.lo) : "r"(a), "r"(b));
    __asm__("clmulh %0, %1, %2" : "=r"(r.hi) : "r"(a), "r"(b));
    return r;
}

#endif
