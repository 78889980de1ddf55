/* Arithmetic in GF(2^127) on each 128-bit half of a 256-bit register. */
#ifndef GLS254_X86_64_HALVES_H
#define GLS254_X86_64_HALVES_H

#include <immintrin.h>

#include "common/ct.h"
#include "gls254/types.h"

#define GLS254_FORMULA CTF_INLINE

typedef __m256i fe_mask;

CTF_INLINE fe_mask fe_mask_from(uint32_t value)
{
    fe_mask mask = _mm256_set1_epi32((int)value);

    /* A compiler that saw a broadcast here could choose by a branch instead of a blend. */
    if (!__builtin_constant_p(value))
        __asm__("" : "+x"(mask));
    return mask;
}

CTF_INLINE fe_mask fe_mask_equal(fe_mask i, fe_mask j)
{
    return _mm256_cmpeq_epi32(i, j);
}

CTF_INLINE __m256i halves_of(int64_t low, int64_t high)
{
    return _mm256_setr_epi64x(low, high, low, high);
}

CTF_INLINE __m256i low_nibbles(__m256i a)
{
    return a & _mm256_set1_epi8(0x0F);
}

CTF_INLINE __m256i high_nibbles(__m256i a)
{
    return low_nibbles(_mm256_srli_epi16(a, 4));
}

/* Chooses among count values, 2 to 16 and a power of two, by a tree of blends on the bits of index. */
CTF_INLINE __m256i halves_choose(__m256i values[], uint32_t count, fe_mask index)
{
#pragma GCC unroll 4
    for (int bit = 0; count >> bit > 1; bit++) {
        __m256 sign = (__m256)_mm256_slli_epi32(index, 31 - bit);

#pragma GCC unroll 8
        for (uint32_t i = 0; i < count >> (bit + 1); i++)
            values[i] = (__m256i)_mm256_blendv_ps((__m256)values[2 * i], (__m256)values[2 * i + 1], sign);
    }
    return values[0];
}

/* Karatsuba's three 64-bit products: of the low words, of the high words, and of their sums. */
typedef struct {
    __m256i low, high, sums;
} wide;

CTF_INLINE wide wide_add(wide a, wide b)
{
    return (wide){a.low ^ b.low, a.high ^ b.high, a.sums ^ b.sums};
}

/* The product has the words (d0, d1 + m0, d2 + m1, d3), where m = low + high + sums. With e = d2 + m1 + d3
 * and z^128 = z^64 + z, that is (d0, d1 + m0 + e) + z*(e, d3). */
CTF_INLINE __m256i wide_reduce(wide a)
{
    __m256i m_high = a.sums ^ a.low, moved = _mm256_bsrli_epi128(m_high, 8), top = moved ^ a.high;

    return a.low ^ _mm256_add_epi64(top, top) ^
           _mm256_bslli_epi128(m_high ^ moved ^ _mm256_srli_epi64(top, 63), 8);
}

/* The same for a square, which has no middle, and no odd bit to carry between words. */
CTF_INLINE __m256i square_reduce(__m256i low, __m256i high)
{
    __m256i top = high ^ _mm256_bsrli_epi128(high, 8);

    return low ^ _mm256_add_epi64(top, top) ^ _mm256_bslli_epi128(top, 8);
}

/* (1 + z^n)*a. What leaves the high word comes back times z^64 + z. */
CTF_INLINE __m256i halves_mul_binomial(__m256i a, int n)
{
    __m256i out = _mm256_srli_epi64(a, 64 - n), over = _mm256_unpackhi_epi64(out, out);

    return a ^ _mm256_slli_epi64(a, n) ^ _mm256_bslli_epi128(out, 8) ^
           _mm256_sllv_epi64(over, halves_of(1, 0));
}

#ifdef __VPCLMULQDQ__

CTF_INLINE wide halves_mul(__m256i a, __m256i b)
{
    __m256i sums = _mm256_unpacklo_epi64(a, b) ^ _mm256_unpackhi_epi64(a, b);

    return (wide){_mm256_clmulepi64_epi128(a, b, 0x00), _mm256_clmulepi64_epi128(a, b, 0x11),
                  _mm256_clmulepi64_epi128(sums, sums, 0x01)};
}

/* In each half, (a0 + u*a1)*(b0 + u*b1) = r[0] + u*r[1]: nine carry-less products. */
CTF_INLINE void halves_mul_tower(wide r[2], __m256i a0, __m256i a1, __m256i b0, __m256i b1)
{
    __m256i sums0 = _mm256_unpacklo_epi64(a0, b0) ^ _mm256_unpackhi_epi64(a0, b0);
    __m256i sums1 = _mm256_unpacklo_epi64(a1, b1) ^ _mm256_unpackhi_epi64(a1, b1);
    __m256i a = a0 ^ a1, b = b0 ^ b1, sums = sums0 ^ sums1;
    wide low = halves_mul(a0, b0);

    r[0] = wide_add(low, halves_mul(a1, b1));
    r[1] = wide_add(low, (wide){_mm256_clmulepi64_epi128(a, b, 0x00), _mm256_clmulepi64_epi128(a, b, 0x11),
                                _mm256_clmulepi64_epi128(sums, sums, 0x01)});
}

#endif

/* Spreads each nibble over a byte, by table look-up within a register. Its result comes sooner than that of
 * carry-less products. */
CTF_INLINE __m256i halves_sqr_by_table(__m256i a)
{
    const __m256i spread = halves_of(0x1514111005040100, 0x5554515045444140);
    __m256i even = _mm256_shuffle_epi8(spread, low_nibbles(a)),
            odd = _mm256_shuffle_epi8(spread, high_nibbles(a));

    return square_reduce(_mm256_unpacklo_epi8(even, odd), _mm256_unpackhi_epi8(even, odd));
}

CTF_INLINE __m256i halves_sqr(__m256i a)
{
#ifdef __VPCLMULQDQ__
    return square_reduce(_mm256_clmulepi64_epi128(a, a, 0x00), _mm256_clmulepi64_epi128(a, a, 0x11));
#else
    return halves_sqr_by_table(a);
#endif
}

/* sqrt(even^2 + z*odd^2) = even + (z^32 + z^64)*odd. A first step sorts the bits of each byte into nibbles.
 */
CTF_INLINE __m256i halves_sqrt(__m256i a)
{
    const __m256i sort = halves_of(0x1312030211100100, 0x3332232231302120), pack = _mm256_set1_epi16(0x1001);
    __m256i sorted = _mm256_shuffle_epi8(sort, low_nibbles(a)) |
                     _mm256_shuffle_epi8(_mm256_slli_epi16(sort, 2), high_nibbles(a));
    __m256i parts = _mm256_packus_epi16(_mm256_maddubs_epi16(low_nibbles(sorted), pack),
                                        _mm256_maddubs_epi16(high_nibbles(sorted), pack));

    return parts ^ _mm256_bslli_epi128(_mm256_bsrli_epi128(parts, 8), 4);
}

#endif
