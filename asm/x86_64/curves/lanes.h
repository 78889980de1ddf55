/* Moves between the lanes of a four-lane field, over curves/field.h. They keep each limb as it is, so they
 * serve an fe and an fe_loose alike. Lanes are listed from 0 to 3. Results may alias inputs.
 * The including file defines CTC_SINGLE_FIELD, the same field with one element at a time. */
#ifndef CTC_X86_64_LANES_H
#define CTC_X86_64_LANES_H

#include "curves/field.h"
#include "x86_64/fields/lanes.h"

enum { LIMBS = sizeof(fe) / sizeof(ctf_u64x4) };

#define EACH_LIMB(i) _Pragma("GCC unroll 16") for (int i = 0; i < LIMBS; i++)
#define LIMB(element, i) ((__m256i)(element)->w32[i])

/* r = (a1, a0, a3, a2). */
#define lanes_swap_pairs(r, a) EACH_LIMB(i_)(r)->w32[i_] = (ctf_u64x4)_mm256_shuffle_epi32(LIMB(a, i_), 0x4e)

/* r = (a2, a3, a0, a1). */
#define lanes_swap_halves(r, a)                                                                              \
    EACH_LIMB(i_)(r)->w32[i_] = (ctf_u64x4)_mm256_permute2x128_si256(LIMB(a, i_), LIMB(a, i_), 1)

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

#define fe_unpack CTC_JOIN(CTC_FIELD, _unpack)
#define fe_pack CTC_JOIN(CTC_FIELD, _pack)

/* Every lane of r = the len little-endian bytes, less any bits above the prime's length. */
CTF_INLINE void lanes_load(fe *r, const uint8_t *bytes, size_t len)
{
    ctf_u64x4 words[LIMBS];

    for (size_t i = 0; i < len / 8; i++)
        words[i] = ctf_splat(ctf_load64(bytes + 8 * i));
    fe_unpack(r, words);
}

/* The lanes of r = the four numbers below p25519 whose words are a, b, c and d. */
CTF_INLINE void lanes_from_words(fe *r, ctf_u64x4 a, ctf_u64x4 b, ctf_u64x4 c, ctf_u64x4 d)
{
    const __m256i even_ab = _mm256_unpacklo_epi64((__m256i)a, (__m256i)b);
    const __m256i odd_ab = _mm256_unpackhi_epi64((__m256i)a, (__m256i)b);
    const __m256i even_cd = _mm256_unpacklo_epi64((__m256i)c, (__m256i)d);
    const __m256i odd_cd = _mm256_unpackhi_epi64((__m256i)c, (__m256i)d);
    const ctf_u64x4 words[LIMBS] = {
        (ctf_u64x4)_mm256_permute2x128_si256(even_ab, even_cd, 0x20),
        (ctf_u64x4)_mm256_permute2x128_si256(odd_ab, odd_cd, 0x20),
        (ctf_u64x4)_mm256_permute2x128_si256(even_ab, even_cd, 0x31),
        (ctf_u64x4)_mm256_permute2x128_si256(odd_ab, odd_cd, 0x31),
    };

    fe_unpack(r, words);
}

/* out = the canonical bytes of one lane of a. */
static void lanes_encode(uint8_t *out, const fe *a, int lane)
{
    ctf_u64x4 digits[LIMBS] = {0};
    uint8_t wide[8 * LIMBS] = {0};
    CTC_SINGLE_FIELD single;

    fe_pack(digits, a);
    for (int i = 0; i < LIMBS; i++)
        ctf_store32(wide + 4 * i, (uint32_t)digits[i][lane]);
    CTC_JOIN(CTC_SINGLE_FIELD, _reduce_wide)(&single, wide);
    CTC_JOIN(CTC_SINGLE_FIELD, _encode)(out, &single);
}

#endif
