/* Moves between the lanes of a four-lane field, over curves/field.h. They keep each limb as it is, so they
 * serve an fe and an fe_loose alike. Lanes are listed from 0 to 3. Results may alias inputs. */
#ifndef CTC_X86_64_LANES_H
#define CTC_X86_64_LANES_H

#include "curves/field.h"
#include "x86_64/fields/lanes.h"

enum { LIMBS = sizeof(fe) / sizeof(ctf_u64x4) };

#define EACH_LIMB(i) _Pragma("GCC unroll 16") for (int i = 0; i < LIMBS; i++)
#define LIMB(element, i) ((__m256i)(element)->w32[i])

/* r = (a1, a0, a3, a2). */
#define lanes_swap_pairs(r, a) EACH_LIMB(i_)(r)->w32[i_] = (ctf_u64x4)_mm256_shuffle_epi32(LIMB(a, i_), 0x4e)

/* Lane i of r is lane order[i] of a. The order may be secret. */
#define lanes_permute(r, a, order)                                                                           \
    EACH_LIMB(i_)(r)->w32[i_] = (ctf_u64x4)_mm256_permutevar8x32_epi32(LIMB(a, i_), (__m256i)(order))
#define LANES_ORDER(a, b, c, d) ((ctf_u64x4){a, b, c, d} * 0x200000002 + 0x100000000)

/* r = b in the lanes of the constant set, such as LANE_1 | LANE_3, and a in the rest. */
#define lanes_blend(r, a, b, set)                                                                            \
    EACH_LIMB(i_)(r)->w32[i_] = (ctf_u64x4)_mm256_blend_epi32(LIMB(a, i_), LIMB(b, i_), set)
enum { LANE_0 = 0x03, LANE_1 = 0x0c, LANE_2 = 0x30, LANE_3 = 0xc0 };

/* r = b in the lanes where the mask, which may be secret, is all ones, and a where it is zero. */
#define lanes_select(r, a, b, mask)                                                                          \
    EACH_LIMB(i_)(r)->w32[i_] = (ctf_u64x4)_mm256_blendv_epi8(LIMB(a, i_), LIMB(b, i_), (__m256i)(mask))

#endif
