/* One pass of 30 divsteps, overlapped with the work of the pass before.
 *
 * Each step waits for the last, so the steps alone set the time of an inversion, provided that nothing
 * else delays them. While the integer unit makes a pass, the vector unit therefore unpacks the previous
 * pass's matrix, and applies it to the long numbers.
 *
 * That means a pass must start before the new f and g exist. In the terms of core/modinv/jump.h, with f =
 * f0 + f'*2^30 and g = g0 + g'*2^30, a pass takes f to f1 + u*f' + v*g'. Modulo 2^30, u = -v*g0/f0, so the
 * next pass can start from
 *
 *     f1 + v*c  and  g1 + r*c,  where c = g' - f'*g0/f0.
 *
 * c does not depend on the steps, and is ready before they end. So only one product separates two passes. */
#ifndef CTF_X86_64_MODINV_PASS_H
#define CTF_X86_64_MODINV_PASS_H

#include "x86_64/modinv/vector_limbs.h"

/* A pass yields only the right column of its matrix. These numbers, which come from the f and g that it
 * starts with, give the left column and the start of the next pass. Each is modulo 2^32, and fills all four
 * lanes. */
typedef struct {
    __m256i inverse; /* 1/f0 */
    __m256i ratio;   /* g0/f0 */
    __m256i c;
} ctf_pass_key;

/* How a pass ends: (F, G, F, G), and their upper halves (v, r, v, r). */
typedef struct {
    __m256i words, right;
} ctf_pass_end;

/* inverse, as ctf_limb_inverse finds it, and ratio, from (f0, g0, f0, g0). */
CTF_INLINE void ctf_key_start(ctf_pass_key *key, __m256i low, ctf_pace *pace)
{
    __m256i f0 = ctf_lanes_firsts(low), inverse = ctf_paced(pace, f0 + f0 + f0) ^ ctf_lanes_splat(2);
    __m256i error = ctf_paced(pace, _mm256_sub_epi32(ctf_lanes_splat(1), _mm256_mul_epu32(f0, inverse)));

    CTF_UNROLL
    for (unsigned right = 5; right < 32; right *= 2) {
        inverse = ctf_paced(pace, _mm256_mul_epu32(inverse, _mm256_add_epi32(ctf_lanes_splat(1), error)));
        error = _mm256_mul_epu32(error, error);
    }
    key->inverse = inverse;
    key->ratio = ctf_paced(pace, _mm256_mul_epu32(ctf_lanes_seconds(low), inverse));
}

/* c, once limb 1 is up to date. */
CTF_INLINE void ctf_key_finish(ctf_pass_key *key, const ctf_lanes *s, ctf_pace *pace)
{
    __m256i next = ctf_lanes_fg_twice(s->limbs[1]);
    __m256i product = ctf_paced(pace, _mm256_mul_epu32(ctf_lanes_firsts(next), key->ratio));

    key->c = ctf_paced(pace, _mm256_sub_epi32(ctf_lanes_seconds(next), product));
}

CTF_INLINE ctf_pass_end ctf_pass_unpack(const ctf_packed *p, ctf_pace *pace)
{
    __m256i b = ctf_paced(pace, ctf_lanes_splat(p->b));
    __m256i ba = ctf_paced(pace, _mm256_blend_epi32(b, ctf_lanes_splat(p->a), 0xCC));
    __m256i words =
        ctf_paced(pace, _mm256_sllv_epi64(ba, _mm256_setr_epi64x(1, 0, 1, 0)) + ctf_lanes_splat(1));
    __m256i right = ctf_paced(pace, _mm256_srli_epi64(words + ctf_lanes_splat(INT64_C(1) << 31), 32));

    return (ctf_pass_end){words, right};
}

/* (u, q, u, q), as ctf_jump_pass recovers them. */
CTF_INLINE __m256i ctf_pass_left(ctf_pass_end end, const ctf_pass_key *key)
{
    return _mm256_sub_epi32(_mm256_mul_epu32(end.words, _mm256_slli_epi32(key->inverse, CTF_LANE_BITS)),
                            _mm256_mul_epu32(end.right, key->ratio));
}

/* The next (f0, g0, f0, g0). */
CTF_INLINE __m256i ctf_pass_next_low(ctf_pass_end end, const ctf_pass_key *key)
{
    return ctf_lanes_low_limb(_mm256_add_epi32(end.words, _mm256_mul_epu32(end.right, key->c)));
}

/* ctf_packed_start on the same numbers. v is even, so the upper half of b = (F - 1)/2 is v/2. */
CTF_INLINE void ctf_pass_restart(ctf_packed *p, const ctf_pass_key *key)
{
    uint32_t c = (uint32_t)_mm256_cvtsi256_si32(key->c);
    /* ctf_packed_high(a)*c, with its rounding done beside the product, not before it. */
    uint32_t rounding = c & (uint32_t)((int32_t)p->a >> 31);
    uint32_t g0 = (uint32_t)(p->a >> 32) * c + ctf_opaque32((uint32_t)p->a + 1 + rounding);
    uint32_t b = (uint32_t)ctf_packed_high(p->b) * c + (uint32_t)p->b;

    ctf_packed_start(p, 0, g0 & CTF_PASS_MASK);
    p->b = b & (CTF_PASS_MASK >> 1);
}

/* Makes any step of a pass. After the first 28, the two lowest bits of b are no longer those of the true
 * (f - 1)/2, so this mends them for the trail, as ctf_pass_restart would. */
CTF_INLINE void ctf_pass_late_step(ctf_step *step, ctf_packed *p, const ctf_pass_key *key, ctf_trail *trail)
{
    ctf_step_begin(step, p);
    ctf_step_end(step, p);
    if (trail != NULL)
        ctf_trail_add(trail,
                      p->b + ((uint32_t)ctf_packed_high(p->b) * (uint32_t)_mm256_cvtsi256_si32(key->c) & 3));
}

/* Makes a whole step. After each half it updates a limb from i on, unless t is NULL. */
CTF_INLINE void ctf_pass_step(ctf_pace *pace, ctf_lanes_update *t, const ctf_lanes *s, unsigned i)
{
    ctf_pace_begin(pace);
    if (t != NULL)
        ctf_lanes_update_limb(t, s, i, NULL);
    ctf_pace_end(pace);
    if (t != NULL)
        ctf_lanes_update_limb(t, s, i + 1, NULL);
}

/* Updates the limbs from 3 up, and makes the steps that the pace has left. If n is no constant, the gaps are
 * whole limbs apart. The loops make steps in pairs, which bring a back to its register. */
CTF_INLINE void ctf_pass_rest(ctf_pace *pace, ctf_lanes_update *t, const ctf_lanes *s)
{
    unsigned i = 3, pairs;

    if (__builtin_constant_p(s->n)) {
        CTF_UNROLL
        for (; i < s->n; i++)
            ctf_lanes_update_limb(t, s, i, pace);
    }
    CTF_UNROLL
    for (unsigned odd = pace->halves % 4; odd > 0; odd--)
        ctf_pace_gap(pace);
    for (pairs = pace->halves / 4; pairs > 0 && i + 4 <= s->n; pairs--, i += 4) {
        ctf_pass_step(pace, t, s, i);
        ctf_pass_step(pace, t, s, i + 2);
    }
    for (; i < s->n; i++)
        ctf_lanes_update_limb(t, s, i, NULL);
    ctf_lanes_update_finish(t, s);
    for (; pairs > 0; pairs--) {
        ctf_pass_step(pace, NULL, s, 0);
        ctf_pass_step(pace, NULL, s, 0);
    }
}

/* Makes the next pass, and meanwhile applies the one that p has just ended. */
CTF_INLINE void ctf_pass_overlapped(ctf_packed *p, ctf_pass_key *key, const ctf_lanes *s, ctf_trail *trail)
{
    const ctf_packed ended = *p;
    const unsigned late = trail != NULL ? 2 : 0;
    ctf_pace pace = {.p = p, .trail = trail, .halves = 2 * (CTF_PASS_STEPS - late)};
    ctf_pass_end end;
    ctf_lanes_update t;
    __m256i left, low;

    ctf_pass_restart(p, key);
    if (trail != NULL)
        ctf_trail_start(trail, p->b);
    end = ctf_pass_unpack(&ended, &pace);
    left = ctf_paced(&pace, ctf_pass_left(end, key));
    low = ctf_paced(&pace, ctf_pass_next_low(end, key));
    t = ctf_lanes_update_start(s, left, end.right, &pace);
    ctf_key_start(key, low, &pace);
    ctf_lanes_update_limb(&t, s, 1, &pace);
    ctf_lanes_update_limb(&t, s, 2, &pace);
    ctf_key_finish(key, s, &pace);
    ctf_pass_rest(&pace, &t, s);
    CTF_UNROLL
    for (unsigned i = 0; i < late; i++)
        ctf_pass_late_step(&pace.step, p, key, trail);
}

/* Applies the last pass, times the sign that takes f = +-1 to 1: that is 2 - (f mod 4). */
CTF_INLINE void ctf_pass_apply_last(const ctf_packed *p, const ctf_pass_key *key, const ctf_lanes *s)
{
    ctf_pass_end end = ctf_pass_unpack(p, NULL);
    __m256i sign = ctf_lanes_splat(2) - (ctf_lanes_firsts(ctf_pass_next_low(end, key)) & ctf_lanes_splat(3));
    ctf_lanes_update t = ctf_lanes_update_start(s, _mm256_sign_epi32(ctf_pass_left(end, key), sign),
                                                _mm256_sign_epi32(end.right, sign), NULL);

    for (unsigned i = 1; i < s->n; i++)
        ctf_lanes_update_limb(&t, s, i, NULL);
    ctf_lanes_update_finish(&t, s);
}

#endif
