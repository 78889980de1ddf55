/* Moves between the lanes of a four-lane field, over curves/field.h. They keep each limb as it is, so they
 * serve an fe and an fe_loose alike. Lanes are listed from 0 to 3. Results may alias inputs. */
#ifndef CTC_X86_64_LANE_MOVES_H
#define CTC_X86_64_LANE_MOVES_H

#include "curves/field.h"
#include "x86_64/fields/lanes.h"

enum { LIMBS = sizeof(fe) / sizeof(ctf_u64x4) };

/* Sets each limb of r to the value, in which LIMB(a) is the same limb of a. */
#define LIMB(element) ((__m256i)(element)->w32[limb])
#define SET_LIMBS(r, value)                                                                                  \
    _Pragma("GCC unroll 16") for (int limb = 0; limb < LIMBS; limb++)(r)->w32[limb] = (ctf_u64x4)(value)

/* r = (a1, a0, a3, a2). */
#define lanes_swap_pairs(r, a) SET_LIMBS(r, _mm256_shuffle_epi32(LIMB(a), 0x4e))

/* Lane i of r is lane order[i] of a. The order may be secret. */
#define lanes_permute(r, a, order) SET_LIMBS(r, _mm256_permutevar8x32_epi32(LIMB(a), (__m256i)(order)))
#define LANES_ORDER(a, b, c, d) ((ctf_u64x4){a, b, c, d} * 0x200000002 + 0x100000000)

/* r = b in the lanes of the constant set, such as LANE_1 | LANE_3, and a in the rest. */
#define lanes_blend(r, a, b, set) SET_LIMBS(r, _mm256_blend_epi32(LIMB(a), LIMB(b), set))
enum { LANE_0 = 0x03, LANE_1 = 0x0c, LANE_2 = 0x30, LANE_3 = 0xc0 };

/* r = b in the lanes where the mask, which may be secret, is all ones, and a where it is zero. */
#define lanes_select(r, a, b, mask) SET_LIMBS(r, _mm256_blendv_epi8(LIMB(a), LIMB(b), (__m256i)(mask)))

#endif
