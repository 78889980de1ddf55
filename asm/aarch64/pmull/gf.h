/* GF(2^127) in one NEON register. Values are kept mod z*(1 + z^63 + z^127): with y = z^64, y^2 = y + z. */
#ifndef GLS254_AARCH64_PMULL_GF_H
#define GLS254_AARCH64_PMULL_GF_H

#include <arm_neon.h>

#include "common/ct.h"
#include "gls254/types.h"

typedef uint64x2_t gf;

/* The unreduced value low + y*cross + y^2*high, each part below z^127. */
typedef struct {
    gf low, cross, high;
} gf_wide;

CTF_INLINE gf clmul_low(gf a, gf b)
{
    return vreinterpretq_u64_p128(vmull_p64(vgetq_lane_u64(a, 0), vgetq_lane_u64(b, 0)));
}

CTF_INLINE gf clmul_high(gf a, gf b)
{
    return vreinterpretq_u64_p128(vmull_high_p64(vreinterpretq_p64_u64(a), vreinterpretq_p64_u64(b)));
}

/* a/y, and y*a mod y^2. */
CTF_INLINE gf word_down(gf a)
{
    return vextq_u64(a, vdupq_n_u64(0), 1);
}

CTF_INLINE gf word_up(gf a)
{
    return vextq_u64(vdupq_n_u64(0), a, 1);
}

CTF_INLINE gf_wide wide_mul(gf a, gf b)
{
    gf swapped = vextq_u64(b, b, 1);

    return (gf_wide){clmul_low(a, b), clmul_low(a, swapped) ^ clmul_high(a, swapped), clmul_high(a, b)};
}

CTF_INLINE gf_wide wide_add(gf_wide a, gf_wide b)
{
    return (gf_wide){a.low ^ b.low, a.cross ^ b.cross, a.high ^ b.high};
}

/* With n = cross + high = n0 + y*n1, the value is low + y*(n0 + n1) + z*(high + n1). */
CTF_INLINE gf wide_reduce(gf_wide a)
{
    gf n = a.cross ^ a.high, n1 = word_down(n), t = a.high ^ n1;

    return a.low ^ (t << 1) ^ word_up(n ^ n1 ^ (t >> 63));
}

CTF_INLINE void gf_load(gf *r, const uint64_t words[2])
{
    *r = vld1q_u64(words);
}

CTF_INLINE void gf_store(uint64_t words[2], const gf *a)
{
    vst1q_u64(words, *a);
}

CTF_INLINE void gf_add(gf *r, const gf *a, const gf *b)
{
    *r = *a ^ *b;
}

CTF_INLINE void gf_add_masked(gf *r, const gf *a, const gf *b, uint32_t mask)
{
    *r = *a ^ (*b & vreinterpretq_u64_u32(vdupq_n_u32(mask)));
}

CTF_INLINE void gf_mul(gf *r, const gf *a, const gf *b)
{
    *r = wide_reduce(wide_mul(*a, *b));
}

/* A square has even bits only, so the product by z carries nothing between words. */
CTF_INLINE void gf_sqr(gf *r, const gf *a)
{
    gf high = clmul_high(*a, *a), t = high ^ word_down(high);

    *r = clmul_low(*a, *a) ^ (t << 1) ^ word_up(t);
}

/* With c = c0 + y*c1 the high word's product, y*c = z*c1 + y*(c0 + c1). */
CTF_INLINE void gf_mul_binomial(gf *r, const gf *a, int n)
{
    gf factor = vdupq_n_u64(1 | UINT64_C(1) << n), c = clmul_high(*a, factor);

    *r = clmul_low(*a, factor) ^ vextq_u64(c << 1, c ^ word_down(c), 1);
}

static inline void gf_linear(gf *r, const gf *a, const gls254_linear_map *map)
{
    gf masks[8], sum = vdupq_n_u64(0);

#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        masks[i] = vreinterpretq_u64_u8(vtstq_u8(vreinterpretq_u8_u64(*a), vdupq_n_u8((uint8_t)(1 << i))));
    for (int g = 15; g >= 0; g--) {
        sum = vreinterpretq_u64_u8(vextq_u8(vreinterpretq_u8_u64(sum), vreinterpretq_u8_u64(sum), 15));
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            sum ^= masks[i] & vld1q_u64(map->diagonal[g & 7][i][g >> 3]);
    }
    *r = sum;
}

#endif
