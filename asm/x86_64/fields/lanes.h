/* What the generated four-lane fields are made of. Needs -mavx2. */
#ifndef CTF_X86_64_FIELDS_LANES_H
#define CTF_X86_64_FIELDS_LANES_H

#include <immintrin.h>

#include "fields/words.h"

/* C's operators act on each lane. */
typedef uint64_t ctf_u64x4 __attribute__((vector_size(32)));

CTF_INLINE ctf_u64x4 ctf_splat(uint64_t x)
{
    return (ctf_u64x4){x, x, x, x};
}

CTF_INLINE uint32_t ctf_first_lane(ctf_u64x4 x)
{
    return (uint32_t)x[0];
}

/* Lanes 0 and 2 of a, and lanes 1 and 3 of b. */
CTF_INLINE ctf_u64x4 ctf_alternate(ctf_u64x4 a, ctf_u64x4 b)
{
    return (ctf_u64x4)_mm256_blend_epi32((__m256i)a, (__m256i)b, 0xcc);
}

/* (a mod 2^32) * (b mod 2^32). */
CTF_INLINE ctf_u64x4 ctf_mul32x4(ctf_u64x4 a, ctf_u64x4 b)
{
    return (ctf_u64x4)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

/* x, computed here and now. Left to itself, a compiler makes all the products first and spills them. */
CTF_INLINE ctf_u64x4 ctf_pin(ctf_u64x4 x)
{
    __asm__ volatile("" : "+x"(x));
    return x;
}

#endif
