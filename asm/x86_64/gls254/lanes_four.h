/* Moving values into and out of four lanes. lane_points.h has the contracts. */
#ifndef GLS254_X86_64_LANES_FOUR_H
#define GLS254_X86_64_LANES_FOUR_H

#define LANES 4
#include "x86_64/gls254/field_lanes.h"

CTF_INLINE gfv lanes_mix(const gfv values[4])
{
    return _mm512_mask_blend_epi64(0xF0, _mm512_mask_blend_epi64(0x0C, values[0], values[1]),
                                   _mm512_mask_blend_epi64(0xC0, values[2], values[3]));
}

CTF_INLINE __m256i lane_element(const fe *a, int lane)
{
    const gfv words =
        _mm512_add_epi64(_mm512_setr_epi64(0, 1, 8, 9, 0, 1, 8, 9), _mm512_set1_epi64(2 * lane));

    return _mm512_castsi512_si256(_mm512_permutex2var_epi64(a->x0, words, a->x1));
}

/* An entry fills a register. Each lane chooses its own, and the four are then transposed. */
CTF_INLINE void lanes_lookup(gfv parts[4], const gls254_affine *const rows[2], const fe_mask digits[4])
{
    gfv entries[4];

#pragma GCC unroll 4
    for (int lane = 0; lane < 4; lane++)
        entries[lane] = gfv_lookup(rows[lane / 2], sizeof(gls254_affine), 16, digits[lane]);

    gfv x01 = _mm512_shuffle_i64x2(entries[0], entries[1], 0x44),
        s01 = _mm512_shuffle_i64x2(entries[0], entries[1], 0xEE);
    gfv x23 = _mm512_shuffle_i64x2(entries[2], entries[3], 0x44),
        s23 = _mm512_shuffle_i64x2(entries[2], entries[3], 0xEE);
    parts[0] = _mm512_shuffle_i64x2(x01, x23, 0x88);
    parts[1] = _mm512_shuffle_i64x2(x01, x23, 0xDD);
    parts[2] = _mm512_shuffle_i64x2(s01, s23, 0x88);
    parts[3] = _mm512_shuffle_i64x2(s01, s23, 0xDD);
}

#endif
