/* The field with x0 and x1 in the halves of one register: all but the products in GF(2^254). */
#ifndef GLS254_X86_64_FIELD_AVX2_H
#define GLS254_X86_64_FIELD_AVX2_H

#include "x86_64/gls254/gf_vector.h"

typedef __m128i gf;
typedef __m256i fe;

CTF_INLINE __m128i low_half(__m256i a)
{
    return _mm256_castsi256_si128(a);
}

CTF_INLINE __m128i high_half(__m256i a)
{
    return _mm256_extracti128_si256(a, 1);
}

CTF_INLINE void gf_add(gf *r, const gf *a, const gf *b)
{
    *r = *a ^ *b;
}

/* Inversion waits on each product in turn, so this takes four carry-less ones and no sums before them.
 * The reduction is that of wide_reduce. */
CTF_INLINE void gf_mul(gf *r, const gf *a, const gf *b)
{
    __m128i middle = _mm_clmulepi64_si128(*a, *b, 0x01) ^ _mm_clmulepi64_si128(*a, *b, 0x10);
    __m128i high = _mm_clmulepi64_si128(*a, *b, 0x11), low = _mm_clmulepi64_si128(*a, *b, 0x00);
    __m128i top = high ^ _mm_bsrli_si128(middle ^ high, 8);

    *r = low ^ _mm_add_epi64(top, top) ^ _mm_bslli_si128(middle ^ top ^ _mm_srli_epi64(top, 63), 8);
}

CTF_INLINE void gf_sqr(gf *r, const gf *a)
{
    *r = low_half(gfv_sqr_by_table(_mm256_zextsi128_si256(*a)));
}

static inline void gf_linear(gf *r, const gf *a, const gls254_linear_map *map)
{
    __m256i both = _mm256_set_m128i(*a, *a), masks[8], sum = _mm256_setzero_si256();

#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        masks[i] = _mm256_cmpgt_epi8(_mm256_setzero_si256(), _mm256_slli_epi64(both, 7 - i));
#pragma GCC unroll 8
    for (int g = 7; g >= 0; g--) {
        const __m256i *row = (const __m256i *)map->diagonal[g];
        __m256i even = (masks[0] & row[0]) ^ (masks[2] & row[2]) ^ (masks[4] & row[4]) ^ (masks[6] & row[6]);
        __m256i odd = (masks[1] & row[1]) ^ (masks[3] & row[3]) ^ (masks[5] & row[5]) ^ (masks[7] & row[7]);

        sum = _mm256_alignr_epi8(sum, sum, 15) ^ (even ^ odd);
    }
    *r = low_half(sum) ^ _mm_shuffle_epi32(high_half(sum), 0x4E);
}

CTF_INLINE void fe_load(fe *r, const gls254_element *a)
{
    *r = _mm256_loadu_si256((const __m256i *)a);
}

CTF_INLINE void fe_store(gls254_element *r, const fe *a)
{
    _mm256_storeu_si256((__m256i *)r, *a);
}

#define FE_HAS_LOOKUP
CTF_INLINE void fe_lookup(fe *r, const void *first, size_t stride, uint32_t count, fe_mask index)
{
    *r = gfv_lookup(first, stride, count, index);
}

CTF_INLINE void fe_split(gf *x0, gf *x1, const fe *a)
{
    *x0 = low_half(*a);
    *x1 = high_half(*a);
}

CTF_INLINE void fe_join(fe *r, const gf *x0, const gf *x1)
{
    *r = _mm256_set_m128i(*x1, *x0);
}

CTF_INLINE void fe_add(fe *r, const fe *a, const fe *b)
{
    *r = *a ^ *b;
}

CTF_INLINE void fe_add_masked(fe *r, const fe *a, const fe *b, fe_mask mask)
{
    *r = *a ^ (*b & mask);
}

CTF_INLINE void fe_mul_u(fe *r, const fe *a)
{
    *r = _mm256_permute2x128_si256(*a, *a, 0x01) ^ _mm256_blend_epi32(_mm256_setzero_si256(), *a, 0xF0);
}

CTF_INLINE void fe_mul_binomial(fe *r, const fe *a, int n)
{
    *r = gfv_mul_binomial(*a, n);
}

CTF_INLINE void fe_frobenius(fe *r, const fe *a)
{
    *r = *a ^ _mm256_zextsi128_si256(high_half(*a));
}

CTF_INLINE void fe_swap_halves(fe *r, const fe *a)
{
    *r = _mm256_permute2x128_si256(*a, *a, 0x01);
}

CTF_INLINE void fe_sqr_halves(fe *r, const fe *a)
{
    *r = gfv_sqr(*a);
}

CTF_INLINE void fe_sqr(fe *r, const fe *a)
{
    fe_frobenius(r, a);
    *r = gfv_sqr(*r);
}

#define FE_HAS_SQRT
CTF_INLINE void fe_sqrt(fe *r, const fe *a)
{
    fe_frobenius(r, a);
    *r = gfv_sqrt(*r);
}

#endif
