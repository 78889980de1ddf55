/* Two independent field elements at once, one in each half of a pair of registers. Nothing crosses between
 * the halves, which makes this the cheapest form for work that comes in twos. fe_load gives both the same
 * value. */
#ifndef GLS254_X86_64_FIELD_LANES_H
#define GLS254_X86_64_FIELD_LANES_H

#include "x86_64/gls254/halves.h"

typedef __m256i gf;

CTF_INLINE void gf_load(gf *r, const uint64_t words[2])
{
    *r = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)words));
}

/* Stores the first lane. */
CTF_INLINE void gf_store(uint64_t words[2], const gf *a)
{
    _mm_storeu_si128((__m128i *)words, _mm256_castsi256_si128(*a));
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
    *r = halves_mul_binomial(*a, n);
}

CTF_INLINE void gf_sqr(gf *r, const gf *a)
{
    *r = halves_sqr(*a);
}

#define FE_HAS_MASK
#define FE_HAS_MUL
#include "gls254/field/tower.h"

CTF_INLINE void fe_mul(fe *r, const fe *a, const fe *b)
{
    wide product[2];

    halves_mul_tower(product, a->x0, a->x1, b->x0, b->x1);
    *r = (fe){wide_reduce(product[0]), wide_reduce(product[1])};
}

#define FE_HAS_MUL_SUM
CTF_INLINE void fe_mul_sum(fe *r, const fe *a, const fe *b, const fe *c, const fe *d)
{
    wide first[2], second[2];

    halves_mul_tower(first, a->x0, a->x1, b->x0, b->x1);
    halves_mul_tower(second, c->x0, c->x1, d->x0, d->x1);
    *r = (fe){wide_reduce(wide_add(first[0], second[0])), wide_reduce(wide_add(first[1], second[1]))};
}

CTF_INLINE gf gf_lookup(const char *first, size_t stride, uint32_t count, fe_mask index)
{
    gf values[16];

#pragma GCC unroll 16
    for (uint32_t i = 0; i < count; i++)
        gf_load(&values[i], (const uint64_t *)(first + i * stride));
    return halves_choose(values, count, index);
}

/* From one table of stored elements, with an index for each lane. */
#define FE_HAS_LOOKUP
CTF_INLINE void fe_lookup(fe *r, const void *first, size_t stride, uint32_t count, fe_mask index)
{
    r->x0 = gf_lookup(first, stride, count, index);
    r->x1 = gf_lookup((const char *)first + 16, stride, count, index);
}

CTF_INLINE fe_mask fe_mask_from_each(uint32_t first, uint32_t second)
{
    return _mm256_blend_epi32(fe_mask_from(first), fe_mask_from(second), 0xF0);
}

/* The first lane of a, and the second of b. */
CTF_INLINE void fe_mix(fe *r, const fe *a, const fe *b)
{
    *r = (fe){_mm256_blend_epi32(a->x0, b->x0, 0xF0), _mm256_blend_epi32(a->x1, b->x1, 0xF0)};
}

CTF_INLINE void fe_load_each(fe *r, const gls254_element *first, const gls254_element *second)
{
    r->x0 = _mm256_loadu2_m128i((const __m128i *)second->w, (const __m128i *)first->w);
    r->x1 = _mm256_loadu2_m128i((const __m128i *)(second->w + 2), (const __m128i *)(first->w + 2));
}

CTF_INLINE void fe_store_each(gls254_element *first, gls254_element *second, const fe *a)
{
    _mm256_storeu_si256((__m256i *)first, _mm256_permute2x128_si256(a->x0, a->x1, 0x20));
    _mm256_storeu_si256((__m256i *)second, _mm256_permute2x128_si256(a->x0, a->x1, 0x31));
}

#endif
