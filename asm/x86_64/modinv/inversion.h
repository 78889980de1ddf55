/* A whole inversion from the passes of pass.h. Needs -mavx2 -mbmi -mbmi2. */
#ifndef CTF_X86_64_MODINV_INVERSION_H
#define CTF_X86_64_MODINV_INVERSION_H

#include "x86_64/modinv/pass.h"

/* The 30-bit limbs for this many bits. 64 bits take three, which is the least that a pass needs. */
#define CTF_LANE_LIMBS(bits) CTF_QUOTIENT((bits) + CTF_LANE_BITS - 1, CTF_LANE_BITS)

CTF_INLINE int ctf_low_g_is_zero_var(ctf_packed p, const ctf_pass_key *key)
{
    __asm__ volatile("" : "+r"(p.a)); /* so that nothing here moves above the test of early */
    ctf_pass_restart(&p, key);
    return ((p.a + 1) & CTF_PASS_MASK) == 0;
}

/* The inversion of core/modinv/gcd.h, on numbers of this many words. s has CTF_LANE_LIMBS(bits) limbs or
 * more, each of which begins within the words, and work is as for ctf_lanes_finish. With early, which is for
 * public data, it stops when the low limb of g is 0, and fails if the rest is not.
 *
 * The first pass is the short one, and the last has no steps to hide its update. */
CTF_INLINE int ctf_tuned_invert(uint64_t *out, const uint64_t *x, const uint64_t *m, const uint64_t *scale,
                                unsigned bits, unsigned words, int early, ctf_lanes s, ctf_slimb *work)
{
    unsigned total = ctf_half_delta_bound(bits), passes = CTF_QUOTIENT(total - 1, CTF_PASS_STEPS);
    ctf_packed p = {.z = CTF_TUNED_FIRST_Z};
    ctf_pass_key key;

    if (s.n < 3)
        __builtin_unreachable();
    ctf_packed_start(&p, (int64_t)m[0] & CTF_PASS_MASK, (int64_t)x[0] & CTF_PASS_MASK);
    ctf_lanes_start(&s, x, m, scale, words);
    ctf_key_start(&key, ctf_lanes_fg_twice(s.limbs[0]));
    ctf_key_finish(&key, &s);
    s.m_inverse = _mm256_blend_epi32(ctf_lanes_splat(0), key.inverse, 0xF0);
    for (unsigned i = passes * CTF_PASS_STEPS; i < total; i++)
        ctf_tuned_step(&p);

    for (; passes > 0 && !(early && ctf_low_g_is_zero_var(p, &key)); passes--)
        ctf_pass_overlapped(&p, &key, &s);

    ctf_pass_apply_last(&p, &key, &s);
    return ctf_lanes_finish(out, &s, m, words, work);
}

#endif
