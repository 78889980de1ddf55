/* The back end for ARMv8 processors with the 64-bit polynomial multiplier. */
#include "aarch64/gf127_pmull.h"
#include "common/cpu.h"

#define GF_LINEAR_COST 14
#define FE_HAS_MUL
#define FE_HAS_MUL_SUM
#include "gls254/field/tower.h"

typedef struct {
    gf_wide x0, x1;
} fe_wide;

/* Karatsuba: (a0*b0 + a1*b1) + u*(a0*b0 + (a0 + a1)*(b0 + b1)). */
CTF_INLINE fe_wide fe_wide_mul(const fe *a, const fe *b)
{
    gf_wide low = wide_mul(a->x0, b->x0);

    return (fe_wide){wide_add(low, wide_mul(a->x1, b->x1)),
                     wide_add(low, wide_mul(a->x0 ^ a->x1, b->x0 ^ b->x1))};
}

CTF_INLINE void fe_mul(fe *r, const fe *a, const fe *b)
{
    fe_wide product = fe_wide_mul(a, b);

    *r = (fe){wide_reduce(product.x0), wide_reduce(product.x1)};
}

CTF_INLINE void fe_mul_sum(fe *r, const fe *a, const fe *b, const fe *c, const fe *d)
{
    fe_wide ab = fe_wide_mul(a, b), cd = fe_wide_mul(c, d);

    *r = (fe){wide_reduce(wide_add(ab.x0, cd.x0)), wide_reduce(wide_add(ab.x1, cd.x1))};
}

#include "gls254/curve/operations.h"

const gls254_backend_ops gls254_backend_pmull = {
    .name = "pmull", .needs = CTF_CPU_PMULL, .stack_bytes = 6144, GLS254_OPERATIONS};
