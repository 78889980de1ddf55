/* PLANE_WIDTH independent field elements at once, with each of their 64-bit words in a register of its own.
 * Sums of words, and shifts by a word, then need no shuffle: a product takes two thirds of the other
 * instructions that field_lanes.h spends. It takes twice the registers too, so it suits short loops over
 * arrays. fe_load gives every element the same value, and a mask has a word for each element. */
#ifndef GLS254_X86_64_FIELD_PLANES_H
#define GLS254_X86_64_FIELD_PLANES_H

#include "x86_64/gls254/gf_vector.h"

enum { PLANE_WIDTH = sizeof(gfv) / 8 };

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is declared */
#define EACH_ELEMENT(i) _Pragma("GCC unroll 8") for (int i = 0; (i) < PLANE_WIDTH; (i)++)

typedef uint64_t plane __attribute__((vector_size(sizeof(gfv))));

typedef struct {
    plane low, high;
} gf;

/* Elements 0, 2, ... in the 128-bit lanes of one register, and 1, 3, ... in those of another. */
typedef struct {
    gfv even, odd;
} gf_lanes;

CTF_INLINE gf gf_from_lanes(gfv even, gfv odd)
{
    return (gf){(plane)GFV(unpacklo_epi64)(even, odd), (plane)GFV(unpackhi_epi64)(even, odd)};
}

CTF_INLINE gf_lanes gf_to_lanes(gf a)
{
    gf r = gf_from_lanes((gfv)a.low, (gfv)a.high);

    return (gf_lanes){(gfv)r.low, (gfv)r.high};
}

CTF_INLINE void gf_load(gf *r, const uint64_t words[2])
{
    *r = (gf){(plane){0} + words[0], (plane){0} + words[1]};
}

/* Stores the first element. */
CTF_INLINE void gf_store(uint64_t words[2], const gf *a)
{
    words[0] = a->low[0];
    words[1] = a->high[0];
}

/* Element i is the 16 bytes at p[i] + offset. */
CTF_INLINE gf gf_gather(const void *const p[PLANE_WIDTH], size_t offset)
{
    return gf_from_lanes(gfv_gather(p, 2, offset), gfv_gather(p + 1, 2, offset));
}

/* mask ? b : a. */
CTF_INLINE plane plane_blend(plane a, plane b, fe_mask mask)
{
    return (plane)gfv_blend((gfv)a, (gfv)b, mask);
}

CTF_INLINE gf gf_blend(gf a, gf b, fe_mask mask)
{
    return (gf){plane_blend(a.low, b.low, mask), plane_blend(a.high, b.high, mask)};
}

CTF_INLINE void gf_add(gf *r, const gf *a, const gf *b)
{
    *r = (gf){a->low ^ b->low, a->high ^ b->high};
}

CTF_INLINE void gf_add_masked(gf *r, const gf *a, const gf *b, fe_mask mask)
{
    gf_add(r, a, &(gf){b->low & (plane)mask, b->high & (plane)mask});
}

/* What leaves the high word comes back times z^64 + z. */
CTF_INLINE void gf_mul_binomial(gf *r, const gf *a, int n)
{
    plane over = a->high >> (64 - n);

    *r = (gf){a->low ^ a->low << n ^ (over + over), a->high ^ a->high << n ^ a->low >> (64 - n) ^ over};
}

/* The 128-bit products of words. */
CTF_INLINE gf_lanes word_mul(plane a, plane b)
{
#ifdef __VPCLMULQDQ__
    return (gf_lanes){GFV(clmulepi64_epi128)((gfv)a, (gfv)b, 0x00),
                      GFV(clmulepi64_epi128)((gfv)a, (gfv)b, 0x11)};
#else
    __m128i a0 = _mm256_castsi256_si128((gfv)a), a1 = _mm256_extracti128_si256((gfv)a, 1);
    __m128i b0 = _mm256_castsi256_si128((gfv)b), b1 = _mm256_extracti128_si256((gfv)b, 1);

    return (gf_lanes){
        _mm256_set_m128i(_mm_clmulepi64_si128(a1, b1, 0x00), _mm_clmulepi64_si128(a0, b0, 0x00)),
        _mm256_set_m128i(_mm_clmulepi64_si128(a1, b1, 0x11), _mm_clmulepi64_si128(a0, b0, 0x11))};
#endif
}

CTF_INLINE gf word_product(plane a, plane b)
{
    gf_lanes product = word_mul(a, b);

    return gf_from_lanes(product.even, product.odd);
}

/* The reduction of wide_reduce, from Karatsuba's three products. */
CTF_INLINE gf planes_reduce(gf low, gf high, gf sums)
{
    plane e = high.low ^ sums.high ^ low.high;

    return (gf){low.low ^ (e + e), low.low ^ sums.low ^ sums.high ^ (high.high + high.high) ^ e >> 63};
}

CTF_INLINE void gf_mul(gf *r, const gf *a, const gf *b)
{
    *r = planes_reduce(word_product(a->low, b->low), word_product(a->high, b->high),
                       word_product(a->low ^ a->high, b->low ^ b->high));
}

/* Spreads the low nibbles, or the high ones, of even and odd over the even and odd bits of bytes. */
CTF_INLINE gfv interleave_nibbles(gfv even, gfv odd, int high)
{
#ifdef __GFNI__
    const int64_t spread = high ? SPREAD_HIGH : SPREAD_LOW;

    return GFV(gf2p8affine_epi64_epi8)(even, gfv_of(spread, spread), 0) ^
           GFV(gf2p8affine_epi64_epi8)(odd, gfv_of(spread >> 8, spread >> 8), 0);
#else
    const gfv spread = gfv_of(0x1514111005040100, 0x5554515045444140);

    return GFV(shuffle_epi8)(spread, high ? high_nibbles(even) : low_nibbles(even)) |
           GFV(shuffle_epi8)(GFV(add_epi8)(spread, spread), high ? high_nibbles(odd) : low_nibbles(odd));
#endif
}

/* In 32-bit parts, the reduced square has (a0, a1 + a2 + a3) for its even bits and (a2 + a3, a3) for its odd.
 */
CTF_INLINE void gf_sqr(gf *r, const gf *a)
{
    plane odd = a->high ^ a->high >> 32, even = a->low ^ odd << 32;
    gfv first = interleave_nibbles((gfv)even, (gfv)odd, 0),
        second = interleave_nibbles((gfv)even, (gfv)odd, 1);

    *r = gf_from_lanes(GFV(unpacklo_epi8)(first, second), GFV(unpackhi_epi8)(first, second));
}

CTF_INLINE gf gf_sqrt(gf a)
{
    gf_lanes lanes = gf_to_lanes(a);

    return gf_from_lanes(gfv_sqrt(lanes.even), gfv_sqrt(lanes.odd));
}

#define FE_HAS_MASK
#define FE_HAS_MUL
#include "gls254/field/tower.h"

CTF_INLINE fe fe_gather(const void *const p[PLANE_WIDTH], size_t offset)
{
    return (fe){gf_gather(p, offset), gf_gather(p, offset + 16)};
}

CTF_INLINE gls254_element fe_element(const fe *a, int i)
{
    return (gls254_element){{a->x0.low[i], a->x0.high[i], a->x1.low[i], a->x1.high[i]}};
}

CTF_INLINE fe fe_blend(fe a, fe b, fe_mask mask)
{
    return (fe){gf_blend(a.x0, b.x0, mask), gf_blend(a.x1, b.x1, mask)};
}

CTF_INLINE void fe_frobenius_if(fe *a, fe_mask mask)
{
    gf_add_masked(&a->x0, &a->x0, &a->x1, mask);
}

/* Karatsuba over u, on one word of each half. */
CTF_INLINE fe tower_words(plane a0, plane a1, plane b0, plane b1)
{
    gf_lanes p0 = word_mul(a0, b0), p1 = word_mul(a1, b1), p = word_mul(a0 ^ a1, b0 ^ b1);

    return (fe){gf_from_lanes(p0.even ^ p1.even, p0.odd ^ p1.odd),
                gf_from_lanes(p0.even ^ p.even, p0.odd ^ p.odd)};
}

CTF_INLINE void fe_mul(fe *r, const fe *a, const fe *b)
{
    fe sums = tower_words(a->x0.low ^ a->x0.high, a->x1.low ^ a->x1.high, b->x0.low ^ b->x0.high,
                          b->x1.low ^ b->x1.high);
    fe low = tower_words(a->x0.low, a->x1.low, b->x0.low, b->x1.low);
    fe high = tower_words(a->x0.high, a->x1.high, b->x0.high, b->x1.high);

    *r = (fe){planes_reduce(low.x0, high.x0, sums.x0), planes_reduce(low.x1, high.x1, sums.x1)};
}

/* k*a, for k in GF(2^127). */
CTF_INLINE fe fe_scale(fe a, gf k)
{
    gf_mul(&a.x0, &a.x0, &k);
    gf_mul(&a.x1, &a.x1, &k);
    return a;
}

/* a times its conjugate: x0*x1 + (x0 + x1)^2. */
CTF_INLINE gf fe_norm(const fe *a)
{
    gf product, square;

    gf_mul(&product, &a->x0, &a->x1);
    gf_add(&square, &a->x0, &a->x1);
    gf_sqr(&square, &square);
    gf_add(&product, &product, &square);
    return product;
}

#define FE_HAS_SQRT
CTF_INLINE void fe_sqrt(fe *r, const fe *a)
{
    fe_frobenius(r, a);
    *r = (fe){gf_sqrt(r->x0), gf_sqrt(r->x1)};
}

#endif
