/* The state of core/modinv/gcd.h in AVX2 lanes: one vector holds a 30-bit limb of each of (f, g, d, e).
 * Products read the low 32 bits of each 64-bit lane. The last limb is signed. */
#ifndef CTF_X86_64_MODINV_VECTOR_LIMBS_H
#define CTF_X86_64_MODINV_VECTOR_LIMBS_H

#include "modinv/gcd.h"
#include "x86_64/modinv/pace.h"

#define CTF_UNROLL _Pragma("GCC unroll 32")

enum { CTF_LANE_BITS = CTF_PASS_STEPS };

typedef struct {
    __m256i *limbs;
    int32_t *m;        /* NULL if only f and g are wanted: then d and e stay 0 */
    __m256i m_inverse; /* 1/m mod 2^30 for d and e, and 0 for f and g */
    unsigned n;
} ctf_lanes;

/* A matrix that is being applied, one limb after another. A lane's new value is its old one times `straight`,
 * plus its partner's (f and g are partners, as are d and e) times `crossed`, plus m times `multiple`. */
typedef struct {
    __m256i straight, crossed; /* (u, r, u, r) and (v, q, v, q) */
    __m256i multiple;          /* of m, as ctf_gcd_multiple gives it */
    __m256i carry;             /* plus CTF_CARRY_BIAS */
} ctf_lanes_update;

/* AVX2 cannot shift signed 64-bit lanes, so sums, which are within +-2^63, are raised by 2^63. */
#define CTF_CARRY_BIAS (INT64_C(1) << (63 - CTF_LANE_BITS))
#define CTF_SHARE_BIAS (INT64_MAX - CTF_CARRY_BIAS + 1) /* the rest of 2^63 */

CTF_INLINE __m256i ctf_lanes_splat(int64_t x)
{
    return _mm256_set1_epi64x(x);
}

CTF_INLINE __m256i ctf_lanes_low_limb(__m256i x)
{
    return x & ctf_lanes_splat(CTF_PASS_MASK);
}

/* (g, f, e, d). */
CTF_INLINE __m256i ctf_lanes_partners(__m256i x)
{
    return _mm256_shuffle_epi32(x, 0x4E);
}

/* (f, f, d, d) and (g, g, e, e). */
CTF_INLINE __m256i ctf_lanes_firsts(__m256i x)
{
    return _mm256_unpacklo_epi64(x, x);
}

CTF_INLINE __m256i ctf_lanes_seconds(__m256i x)
{
    return _mm256_unpackhi_epi64(x, x);
}

/* (f, g, f, g). */
CTF_INLINE __m256i ctf_lanes_fg_twice(__m256i x)
{
    return _mm256_permute2x128_si256(x, x, 0);
}

/* Limb i of m in every lane, by one load. Compilers would go through a general register, or hoist all of m
 * only to spill it. */
CTF_INLINE __m256i ctf_lanes_modulus(const ctf_lanes *s, unsigned i)
{
    __m256i limb;

    __asm__ volatile("vpbroadcastd {%1, %0|%0, %1}" : "=x"(limb) : "m"(s->m[i]));
    return limb;
}

/* The share of the running sum that comes from a limb x of the numbers, plus CTF_SHARE_BIAS. */
CTF_INLINE __m256i ctf_lanes_share(const ctf_lanes_update *t, const __m256i *x, ctf_pace *pace)
{
    __m256i share = _mm256_mul_epi32(t->crossed, ctf_lanes_partners(*x));

    share = ctf_paced(pace, _mm256_add_epi64(share, ctf_lanes_splat(CTF_SHARE_BIAS)));
    return _mm256_add_epi64(share, _mm256_mul_epi32(t->straight, *x));
}

/* Adds the share of limb i, and that of m, to the running sum. Returns the sum's low bits, and drops them. */
CTF_INLINE __m256i ctf_lanes_accumulate(ctf_lanes_update *t, const ctf_lanes *s, unsigned i, __m256i share,
                                        ctf_pace *pace)
{
    if (s->m != NULL) {
        const __m256i m = ctf_lanes_modulus(s, i);

        share = ctf_paced(pace, share);
        share = _mm256_add_epi64(share, _mm256_mul_epi32(t->multiple, m));
    }
    /* Pinned, so that only one addition waits for the carry. */
    __m256i sum = ctf_paced(pace, _mm256_add_epi64(ctf_lanes_pinned(share), t->carry));

    t->carry = _mm256_srli_epi64(sum, CTF_LANE_BITS);
    if (pace != NULL)
        t->carry = ctf_lanes_pinned(t->carry);
    return ctf_lanes_low_limb(sum);
}

/* t->multiple, from the share of limb 0, whose low bits the bias leaves alone. */
CTF_INLINE __m256i ctf_lanes_multiple(const ctf_lanes_update *t, const ctf_lanes *s, __m256i share,
                                      ctf_pace *pace)
{
    __m256i negative = _mm256_cmpgt_epi64(_mm256_setr_epi64x(INT64_MIN, INT64_MIN, 0, 0), s->limbs[s->n - 1]);
    __m256i lift = ctf_paced(pace, t->straight & negative), excess;

    lift = ctf_paced(pace, _mm256_add_epi32(lift, t->crossed & ctf_lanes_partners(negative)));
    excess = ctf_lanes_low_limb(_mm256_add_epi32(_mm256_mul_epu32(share, s->m_inverse), lift));
    return _mm256_sub_epi32(lift, ctf_paced(pace, excess));
}

/* Starts to apply the matrix whose columns are (u, q, u, q) and (v, r, v, r), with limb 0. */
CTF_INLINE ctf_lanes_update ctf_lanes_update_start(const ctf_lanes *s, __m256i left, __m256i right,
                                                   ctf_pace *pace)
{
    ctf_lanes_update t = {.carry = ctf_lanes_splat(CTF_CARRY_BIAS)};
    __m256i share;

    t.straight = ctf_lanes_pinned(_mm256_blend_epi32(left, right, 0xCC));
    t.crossed = ctf_paced(pace, _mm256_blend_epi32(right, left, 0xCC));
    share = ctf_paced(pace, ctf_lanes_share(&t, &s->limbs[0], pace));
    if (s->m != NULL)
        t.multiple = ctf_lanes_multiple(&t, s, share, pace);
    ctf_lanes_accumulate(&t, s, 0, share, pace);
    ctf_pace_gap(pace);
    return t;
}

/* Goes on with limb i > 0, which settles limb i - 1. */
CTF_INLINE void ctf_lanes_update_limb(ctf_lanes_update *t, const ctf_lanes *s, unsigned i, ctf_pace *pace)
{
    s->limbs[i - 1] = ctf_lanes_accumulate(t, s, i, ctf_lanes_share(t, &s->limbs[i], pace), pace);
    /* Compilers would keep a known number of limbs in registers, and then spill them to a second place. */
    if (__builtin_constant_p(s->n))
        __asm__ volatile("" : "+m"(s->limbs[i - 1]));
    ctf_pace_gap(pace);
}

/* For assertions: whether d (lane 2) or e (lane 3) is in (-2m, m). */
CTF_INLINE int ctf_lanes_in_range_var(const ctf_lanes *s, int lane)
{
    ctf_range r = {0, 0};

    for (unsigned i = 0; i < s->n; i++)
        ctf_range_take(&r, s->limbs[i][lane], s->m[i], CTF_LANE_BITS);
    return r.over < 0 && r.under < 0;
}

/* The last carry is the signed top limb. */
CTF_INLINE void ctf_lanes_update_finish(const ctf_lanes_update *t, const ctf_lanes *s)
{
    s->limbs[s->n - 1] = t->carry - ctf_lanes_splat(CTF_CARRY_BIAS);
    if (s->m == NULL)
        return;
    CTF_ASSERT(ctf_lanes_in_range_var(s, 2) && ctf_lanes_in_range_var(s, 3));
}

/* Word i of (m, x, 0, scale), where NULL is a scale of 0. */
CTF_INLINE __m256i ctf_lanes_start_word(const uint64_t *x, const uint64_t *m, const uint64_t *scale,
                                        unsigned i)
{
    __m256i fg = _mm256_blend_epi32(ctf_lanes_splat((int64_t)m[i]), ctf_lanes_splat((int64_t)x[i]), 0x0C);
    __m256i e = ctf_lanes_splat(scale != NULL ? (int64_t)scale[i] : 0);

    return _mm256_blend_epi32(fg, _mm256_slli_si256(e, 8), 0xF0);
}

CTF_INLINE void ctf_lanes_start_limb(const ctf_lanes *s, const uint64_t *x, const uint64_t *m,
                                     const uint64_t *scale, unsigned words, unsigned i)
{
    unsigned at = i * CTF_LANE_BITS / 64, shift = i * CTF_LANE_BITS % 64;
    __m256i limb = _mm256_srli_epi64(ctf_lanes_start_word(x, m, scale, at), (int)shift);

    if (shift + CTF_LANE_BITS > 64 && at + 1 < words)
        limb |= _mm256_slli_epi64(ctf_lanes_start_word(x, m, scale, at + 1), (int)(64 - shift));
    s->limbs[i] = ctf_lanes_low_limb(limb);
    if (s->m != NULL)
        s->m[i] = _mm256_cvtsi256_si32(s->limbs[i]);
}

/* ctf_gcd_start, but for m_inverse. Every limb must begin within the words. */
CTF_INLINE void ctf_lanes_start(const ctf_lanes *s, const uint64_t *x, const uint64_t *m,
                                const uint64_t *scale, unsigned words)
{
    if (__builtin_constant_p(s->n)) {
        CTF_UNROLL
        for (unsigned i = 0; i < s->n; i++)
            ctf_lanes_start_limb(s, x, m, scale, words, i);
    } else {
        for (unsigned i = 0; i < s->n; i++)
            ctf_lanes_start_limb(s, x, m, scale, words, i);
    }
}

/* The mask of f = 1 and g = 0. */
CTF_INLINE ctf_slimb ctf_lanes_done(const ctf_lanes *s)
{
    __m256i wrong = s->limbs[0] ^ _mm256_setr_epi64x(1, 0, 0, 0);

    for (unsigned i = 1; i < s->n; i++)
        wrong |= s->limbs[i];
    return ~ctf_limb_nonzero(wrong[0] | wrong[1]);
}

/* ctf_gcd_finish, for a last matrix that was negated if need be to make f positive. So f must be 1, and
 * d, with limbs joined in pairs, needs at most two additions of m. work has n + 1 elements. It may be
 * the storage of the limbs, since each is read before it is overwritten. */
CTF_INLINE int ctf_lanes_finish(uint64_t *out, const ctf_lanes *s, const uint64_t *m, unsigned words,
                                ctf_slimb *work)
{
    unsigned n = (s->n + 1) / 2;
    ctf_slimb *d = work, *modulus = work + n, done = ctf_lanes_done(s);

    for (unsigned i = 0; i < s->n; i += 2) {
        __m256i x = s->limbs[i];

        if (i + 1 < s->n)
            x += _mm256_slli_epi64(s->limbs[i + 1], CTF_LANE_BITS);
        d[i / 2] = x[2];
    }
    ctf_limbs_from_words(modulus, n, m, words);
    ctf_limbs_add_negate(d, modulus, ctf_limb_negative(d[n - 1]), 0, n);
    ctf_limbs_add_negate(d, modulus, ctf_limb_negative(d[n - 1]), 0, n);
    ctf_limbs_to_words(out, words, d, n, done);
    return (int)(done & 1);
}

#endif
