/* The fe_pair of curve/doubling_chain.h: two elements of field_vpclmul.h in one 512-bit register. The chain
 * waits on each of these in turn, so they spend instructions to save steps. */
#ifndef GLS254_X86_64_VPCLMUL_FIELD_PAIRS_H
#define GLS254_X86_64_VPCLMUL_FIELD_PAIRS_H

#include "x86_64/gls254/field_vpclmul.h"

#define FE_HAS_PAIRS
#define PAIR(intrinsic) _mm512_##intrinsic
typedef __m512i fe_pair;

/* Masks of 64-bit words. */
enum { FIRST_X0 = 0x03, SECOND_X0 = 0x30, SECOND_X1 = 0xC0, SECOND = 0xF0, HIGH_WORDS = 0xAA };

CTF_INLINE fe_pair add_in(__mmask8 words, fe_pair a, fe_pair b)
{
    return _mm512_mask_xor_epi64(a, words, a, b);
}

CTF_INLINE fe_pair add_two_in(__mmask8 words, fe_pair a, fe_pair b, fe_pair c)
{
    return _mm512_mask_ternarylogic_epi64(a, words, b, c, 0x96);
}

CTF_INLINE fe_pair pair_of_words(gfv words)
{
    return _mm512_broadcast_i64x4(words);
}

CTF_INLINE void fe_swap_halves(fe *r, const fe *a)
{
    *r = _mm256_permute2x128_si256(*a, *a, 0x01);
}

CTF_INLINE void fe_sqr_halves(fe *r, const fe *a)
{
    *r = gfv_sqr(*a);
}

CTF_INLINE void fe_pair_join(fe_pair *r, const fe *first, const fe *second)
{
    *r = _mm512_inserti64x4(_mm512_castsi256_si512(*first), *second, 1);
}

CTF_INLINE void fe_pair_split(fe *first, fe *second, const fe_pair *a)
{
    *first = _mm512_castsi512_si256(*a);
    *second = _mm512_extracti64x4_epi64(*a, 1);
}

CTF_INLINE void fe_pair_sqr_halves(fe_pair *r, const fe_pair *a)
{
    SQR_BY_MATRIX(*r, *a, PAIR, pair_of_words);
}

/* In each lane, a*b + c*d + e in GF(2^127). The reduction is that of gf_mul. */
CTF_INLINE fe_pair lane_products(fe_pair a, fe_pair b, fe_pair c, fe_pair d, fe_pair e)
{
    fe_pair ab_sums = _mm512_unpacklo_epi64(a, b) ^ _mm512_unpackhi_epi64(a, b);
    fe_pair cd_sums = _mm512_unpacklo_epi64(c, d) ^ _mm512_unpackhi_epi64(c, d);
    fe_pair high = _mm512_clmulepi64_epi128(a, b, 0x11) ^ _mm512_clmulepi64_epi128(c, d, 0x11);
    fe_pair ab_low = _mm512_clmulepi64_epi128(a, b, 0x00), cd_low = _mm512_clmulepi64_epi128(c, d, 0x00);
    fe_pair raised = _mm512_bslli_epi128(high, 8);
    fe_pair m0_e = XOR3(XOR3(ab_low, cd_low, raised), _mm512_clmulepi64_epi128(ab_sums, ab_sums, 0x01),
                        _mm512_clmulepi64_epi128(cd_sums, cd_sums, 0x01));
    fe_pair low = add_two_in(HIGH_WORDS, XOR3(ab_low, cd_low, e), raised, _mm512_add_epi64(high, high));

    return _mm512_sllv_epi64(_mm512_shuffle_epi32(m0_e, 0x4E), pair_of_words(gfv_of(1, 0))) ^
           add_two_in(HIGH_WORDS, low, m0_e, _mm512_srli_epi64(m0_e, 63));
}

/* Half by half, k*y = (k0, k0 + k1)*(y0, y1) + (k1, k1)*(y1, y0), and y^2 = (y0, y1)*(y0, y1) + (y1, 0)*(y1,
 * y0). So the first products need not wait for the halves of p to be swapped. */
CTF_INLINE void fe_pair_products(fe_pair *r, const fe_pair *p, const fe *x, const fe *k, const fe *e)
{
    const fe zero = _mm256_setzero_si256();
    const fe_pair wide_x = _mm512_castsi256_si512(*x), wide_k = _mm512_castsi256_si512(*k);
    const fe_pair x0_k0 = _mm512_shuffle_i64x2(wide_x, wide_k, 0x00),
                  x1_k1 = _mm512_shuffle_i64x2(wide_x, wide_k, 0x55);
    const fe_pair swapped = _mm512_shuffle_i64x2(*p, *p, 0xB1);
    fe_pair addend;

    fe_pair_join(&addend, &zero, e);
    *r = lane_products(add_in(SECOND, add_in(FIRST_X0 | SECOND_X1, x0_k0, x1_k1), *p), *p,
                       add_in(SECOND_X0, x1_k1, swapped), swapped, addend);
}

#endif
