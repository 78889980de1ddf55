/* A whole inversion from the passes of pass.h. Needs -mavx2 -mbmi -mbmi2. */
#ifndef CTF_X86_64_MODINV_INVERSION_H
#define CTF_X86_64_MODINV_INVERSION_H

#include "x86_64/modinv/pass.h"

/* The 30-bit limbs for this many bits. 64 bits take three, which is the least that a pass needs. */
#define CTF_LANE_LIMBS(bits) CTF_QUOTIENT((bits) + CTF_LANE_BITS - 1, CTF_LANE_BITS)

/* Sets up the state (m, x, 0, scale), and makes the first pass, which takes the steps that do not fill a
 * whole one. Returns the number of passes that remain. */
CTF_INLINE unsigned ctf_first_pass(ctf_packed *p, ctf_pass_key *key, ctf_lanes *s, ctf_trail *trail,
                                   const uint64_t *x, const uint64_t *m, const uint64_t *scale, unsigned bits,
                                   unsigned words)
{
    const unsigned total = ctf_half_delta_bound(bits), passes = CTF_QUOTIENT(total - 1, CTF_PASS_STEPS);
    ctf_step step = {0};

    if (s->n < 3)
        __builtin_unreachable();
    p->z = CTF_TUNED_FIRST_Z;
    ctf_packed_start(p, (int64_t)m[0] & CTF_PASS_MASK, (int64_t)x[0] & CTF_PASS_MASK);
    if (trail != NULL)
        ctf_trail_start(trail, p->b);
    ctf_lanes_start(s, x, m, scale, words);
    ctf_key_start(key, ctf_lanes_fg_twice(s->limbs[0]), NULL);
    ctf_key_finish(key, s, NULL);
    s->m_inverse = _mm256_blend_epi32(ctf_lanes_splat(0), key->inverse, 0xF0);
    for (unsigned i = passes * CTF_PASS_STEPS; i < total; i++)
        ctf_pass_late_step(&step, p, key, trail);
    return passes;
}

/* The inversion of core/modinv/gcd.h, on numbers of this many words. s has CTF_LANE_LIMBS(bits) limbs or
 * more, each of which begins within the words, and work is as for ctf_lanes_finish. */
CTF_INLINE int ctf_tuned_invert(uint64_t *out, const uint64_t *x, const uint64_t *m, const uint64_t *scale,
                                unsigned bits, unsigned words, ctf_lanes s, ctf_slimb *work)
{
    ctf_packed p;
    ctf_pass_key key;

    for (unsigned passes = ctf_first_pass(&p, &key, &s, NULL, x, m, scale, bits, words); passes > 0; passes--)
        ctf_pass_overlapped(&p, &key, &s, NULL);
    ctf_pass_apply_last(&p, &key, &s);
    return ctf_lanes_finish(out, &s, m, words, work);
}

#endif
