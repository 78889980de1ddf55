/* GF(2^254) in pairs of NEON registers, reduced once for each product or sum of two. */
#ifndef GLS254_AARCH64_PMULL_FIELD_H
#define GLS254_AARCH64_PMULL_FIELD_H

#include "gls254/field/tower.h"

#define FE_HAS_LOOKUP
#define FE_HAS_MUL_SUM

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

/* wide_reduce of both halves, with one half in each lane. */
CTF_INLINE fe fe_reduce(gf_wide x0, gf_wide x1)
{
    gf n_of_x0 = x0.cross ^ x0.high, n_of_x1 = x1.cross ^ x1.high;
    gf n0 = vzip1q_u64(n_of_x0, n_of_x1), n1 = vzip2q_u64(n_of_x0, n_of_x1);
    gf t0 = vzip1q_u64(x0.high, x1.high) ^ n1, t1 = vzip2q_u64(x0.high, x1.high);
    gf w0 = t0 << 1, w1 = n0 ^ n1 ^ vsraq_n_u64(t1 << 1, t0, 63);

    return (fe){x0.low ^ vzip1q_u64(w0, w1), x1.low ^ vzip2q_u64(w0, w1)};
}

CTF_INLINE void fe_mul(fe *r, const fe *a, const fe *b)
{
    fe_wide product = fe_wide_mul(a, b);

    *r = fe_reduce(product.x0, product.x1);
}

CTF_INLINE void fe_mul_sum(fe *r, const fe *a, const fe *b, const fe *c, const fe *d)
{
    fe_wide ab = fe_wide_mul(a, b), cd = fe_wide_mul(c, d);

    *r = fe_reduce(wide_add(ab.x0, cd.x0), wide_add(ab.x1, cd.x1));
}

/* Unrolled, so that the look-ups of one point's coordinates share their masks. */
CTF_INLINE void fe_lookup(fe *r, const void *first, size_t stride, uint32_t count, fe_mask index)
{
    fe chosen;

    fe_load(&chosen, first);
#pragma GCC unroll 16
    for (uint32_t i = 1; i < count; i++) {
        const uint64_t *words = (const uint64_t *)((const char *)first + i * stride);
        gf hit = vreinterpretq_u64_u32(vceqq_u32(vdupq_n_u32(index), vdupq_n_u32(i)));

        __asm__("" : "+w"(hit));
        chosen = (fe){vbslq_u64(hit, vld1q_u64(words), chosen.x0),
                      vbslq_u64(hit, vld1q_u64(words + 2), chosen.x1)};
    }
    *r = chosen;
}

#endif
