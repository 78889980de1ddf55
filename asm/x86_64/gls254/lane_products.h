/* A multiplication in each of LANES lanes, in constant time: mul_window.h at width 2, with digits that differ
 * between lanes. lane_ops.h has the contract. */
#ifndef GLS254_X86_64_LANE_PRODUCTS_H
#define GLS254_X86_64_LANE_PRODUCTS_H

#include "gls254/curve/mul_window.h"
#include "x86_64/gls254/lane_points.h"

/* The mask of the top bit of each lane's low word. */
CTF_INLINE fe_mask mask_of_top(gfv words)
{
    return fe_mask_of_bit(GFV(shuffle_epi32)(words, 0x55), 31);
}

/* As plane_lookup, for the digits 2*t - 3 of the top two bits t of each word of v. A digit is positive if the
 * first bit is set, and of size 1 if the bits differ. */
CTF_INLINE void lookup_top(point *r, const point table[4], gfv v)
{
    const gfv other = GFV(shuffle_epi32)(v, 0x4E), small = v ^ GFV(add_epi64)(v, v);
    const fe_mask opposite = mask_of_top(v ^ other), small_other = GFV(shuffle_epi32)(small, 0x4E);
    const fe_mask small_i = mask_of_top(gfv_blend(small, small_other, opposite));
    const fe_mask small_j = mask_of_top(gfv_blend(small_other, small, opposite));
    point turned;

#pragma GCC unroll 8
    for (size_t part = 0; part < sizeof(point) / sizeof(gfv); part++) {
        gfv e[4];

        for (int i = 0; i < 4; i++)
            e[i] = ((const gfv *)&table[i])[part];
        ((gfv *)r)[part] = gfv_blend(gfv_blend(e[3], e[2], small_i), gfv_blend(e[1], e[0], small_i), small_j);
    }
    point_zeta(&turned, r);
    point_copy_if(r, &turned, opposite);
    point_negate_if(r, mask_of_top(~other));
}

static void lanes_mul_each(gls254_xszt *points, const uint64_t windows[][2], int bits)
{
    point table[4], sum, term;
    scaled_point doubled;
    gfv v;

    __builtin_memcpy(&v, windows, sizeof v);
    point_load_each(&sum, points);
    plane_build(table, &sum, 2);
    lookup_top(&sum, table, v);
    while ((bits -= 2) > 0) {
        v = GFV(slli_epi64)(v, 2);
        point_double(&doubled, &sum, 2);
        lookup_top(&term, table, v);
        point_add(&sum, &term, &doubled);
    }
    point_store_each(points, &sum);
}

#endif
