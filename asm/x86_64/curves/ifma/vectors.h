/* The instructions that move and scale lanes, for which C has no operator. */
#ifndef CTC_IFMA_VECTORS_H
#define CTC_IFMA_VECTORS_H

#include "x86_64/fields/ifma.h"

/* Lane i of the result is lane order[i] mod 8 of x. The order may be secret: no memory is addressed. */
CTF_INLINE ctf_u64x8 vector_permute(ctf_u64x8 x, ctf_u64x8 order)
{
    return (ctf_u64x8)_mm512_permutexvar_epi64((__m512i)order, (__m512i)x);
}

/* The same among sixteen lanes. */
CTF_INLINE ctf_u64x8 vector_permute_two(ctf_u64x8 low, ctf_u64x8 high, ctf_u64x8 order)
{
    return (ctf_u64x8)_mm512_permutex2var_epi64((__m512i)low, (__m512i)order, (__m512i)high);
}

/* The order 1 0 3 2 5 4 7 6, which takes less than half the time of others. */
CTF_INLINE ctf_u64x8 vector_swap_pairs(ctf_u64x8 x)
{
    return (ctf_u64x8)_mm512_shuffle_epi32((__m512i)x, _MM_PERM_BADC);
}

/* x << counts, which is 0 for a count of 64. */
CTF_INLINE ctf_u64x8 vector_shift(ctf_u64x8 x, ctf_u64x8 counts)
{
    return (ctf_u64x8)_mm512_sllv_epi64((__m512i)x, (__m512i)counts);
}

/* x + y and x - y in the lanes of a public set, which has a bit for each; x elsewhere. */
CTF_INLINE ctf_u64x8 vector_add_in(unsigned set, ctf_u64x8 x, ctf_u64x8 y)
{
    return (ctf_u64x8)_mm512_mask_add_epi64((__m512i)x, (__mmask8)set, (__m512i)x, (__m512i)y);
}

CTF_INLINE ctf_u64x8 vector_subtract_in(unsigned set, ctf_u64x8 x, ctf_u64x8 y)
{
    return (ctf_u64x8)_mm512_mask_sub_epi64((__m512i)x, (__mmask8)set, (__m512i)x, (__m512i)y);
}

/* All ones in the lanes where x = y, for numbers below 2^63. The barrier keeps the compiler from moving it to
 * a mask register, where it could suppress the load of a table's entry. */
CTF_INLINE ctf_u64x8 vector_equal(ctf_u64x8 x, ctf_u64x8 y)
{
    ctf_u64x8 mask = (ctf_u64x8)_mm512_srai_epi64((__m512i)((x ^ y) - 1), 63);

    __asm__("" : "+v"(mask));
    return mask;
}

#endif
