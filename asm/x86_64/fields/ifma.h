/* What the generated eight-lane fields are made of. Needs AVX-512 F, DQ and IFMA.
 *
 * A field F has four types, each with one number in every lane, and these functions on them:
 *
 *   F          a tight element: only the low 52 bits of a limb count, as they do for the multiplier
 *   F_loose    an uncarried element, as a product leaves it
 *   F_words    any number with no more bits than p, in 64-bit words
 *   F_packed   the same with room for any tight element
 *
 *   F_mul(r, a, b), F_sqr(r, a)   r = a b, a^2
 *   F_carry(r, a)                 r = a, where a is loose elements added and subtracted limb by limb, modulo
 *                                 2^64, and at most F_weight of them: 2x - 3y counts as five
 *   F_scale_add(r, a, k, b)       r = k a + b, for k below 2^17
 *   F_unpack(r, a), F_pack(r, a)  the same number, cut up in the other way
 *
 * An element stands for the sum of limb[i] 2^(F_radix i), over 2^F_montgomery_bits, modulo p. Results may
 * alias inputs. The checker proves all of this from the generated text, taking the helpers below on trust. */
#ifndef CTF_X86_64_FIELDS_IFMA_H
#define CTF_X86_64_FIELDS_IFMA_H

#include <immintrin.h>

#include "common/ct.h"

/* C's operators act on each lane. */
typedef uint64_t ctf_u64x8 __attribute__((vector_size(64)));

CTF_INLINE ctf_u64x8 ctf_splat_x8(uint64_t x)
{
    return (ctf_u64x8){x, x, x, x, x, x, x, x};
}

/* sum + (x y mod 2^52), where x and y are the low 52 bits of a and b. */
CTF_INLINE ctf_u64x8 ctf_madd52lo_x8(ctf_u64x8 sum, ctf_u64x8 a, ctf_u64x8 b)
{
    return (ctf_u64x8)_mm512_madd52lo_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

/* sum + (x y >> 52), likewise. */
CTF_INLINE ctf_u64x8 ctf_madd52hi_x8(ctf_u64x8 sum, ctf_u64x8 a, ctf_u64x8 b)
{
    return (ctf_u64x8)_mm512_madd52hi_epu64((__m512i)sum, (__m512i)a, (__m512i)b);
}

#endif
