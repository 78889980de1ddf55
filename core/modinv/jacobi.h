/* The Jacobi symbol, by the very rounds of the binary GCD, so that their bound holds here too.
 *
 * (x/m) = +-(g/|f|) throughout, and the sign flips
 *   - on a swap, if f = g = 3 mod 4. Reciprocity has this form unless both are negative, which no choice of
 *     steps brings about: a step keeps one of them as f, and if that is negative, g - f is positive;
 *   - on halving g, if f = +-3 mod 8;
 *   - on negating g after a round, if |f| = 3 mod 4. */
#ifndef CTF_MODINV_JACOBI_H
#define CTF_MODINV_JACOBI_H

#include "modinv/bingcd.h"

/* The true low bits of the number that a row of the matrix gives, some steps into a round. */
CTF_INLINE ctf_slimb ctf_jacobi_low_bits(const ctf_gcd *s, ctf_slimb row, unsigned steps)
{
    ctf_limb sum = ctf_limb_mul(ctf_packed_low(row), s->f[0]) + ctf_limb_mul(ctf_packed_high(row), s->g[0]);

    return (ctf_slimb)(sum >> steps);
}

/* One step, where f and g are right modulo 8. Bit 1 of the result says whether the sign flips. */
CTF_INLINE ctf_slimb ctf_jacobi_step(ctf_bingcd *w, ctf_slimb f, ctf_slimb g)
{
    ctf_slimb swap = ctf_bingcd_step(w), divisor = ctf_limb_select(swap, g, f);

    return (swap & f & g) ^ divisor ^ (divisor >> 1);
}

/* The approximations lose a true low bit with each step, and have under three for a round's last two. */
enum { CTF_JACOBI_PLAIN_STEPS = CTF_BINGCD_STEPS - 2 };

/* A round after that many steps. Bit 1 of the result says whether the sign flips. */
CTF_INLINE ctf_slimb ctf_jacobi_round_end(const ctf_gcd *s, ctf_bingcd w)
{
    ctf_slimb flips = 0;

    for (unsigned i = CTF_JACOBI_PLAIN_STEPS; i < CTF_BINGCD_STEPS; i++)
        flips ^= ctf_jacobi_step(&w, ctf_jacobi_low_bits(s, w.f_row, i), ctf_jacobi_low_bits(s, w.g_row, i));
    ctf_bingcd_apply(s, &w);
    ctf_limbs_abs(s->f, s->n);
    return flips ^ (ctf_limbs_abs(s->g, s->n) & s->f[0]);
}

/* A whole round, with the same result. */
CTF_INLINE ctf_slimb ctf_jacobi_round(const ctf_gcd *s)
{
    ctf_bingcd w = ctf_bingcd_start(s);
    ctf_slimb flips = 0;

    for (unsigned i = 0; i < CTF_JACOBI_PLAIN_STEPS; i++)
        flips ^= ctf_jacobi_step(&w, w.f, w.g);
    return flips ^ ctf_jacobi_round_end(s, w);
}

/* Defines name(x, m, bits, work), which is (x/m) by that round, for odd m and any x, both below 2^bits and in
 * full words. Time depends on bits alone. work has 2*CTF_MODINV_LIMBS(bits) elements. */
#define CTF_DEFINE_JACOBI(name, round)                                                                       \
    CTF_INLINE int name(const ctf_limb *x, const ctf_limb *m, unsigned bits, ctf_slimb *work)                \
    {                                                                                                        \
        unsigned n = CTF_MODINV_LIMBS(bits);                                                                 \
        ctf_gcd s = {.f = work, .g = work + n, .m = work, .n = n};                                           \
        ctf_slimb flips = 0;                                                                                 \
                                                                                                             \
        ctf_limbs_from_words(s.f, n, m, CTF_MODINV_WORDS(bits));                                             \
        ctf_limbs_from_words(s.g, n, x, CTF_MODINV_WORDS(bits));                                             \
        for (unsigned left = ctf_bingcd_rounds(bits); left > 0; left--)                                      \
            flips ^= round(&s);                                                                              \
        return (int)((1 - (flips & 2)) & ctf_limbs_equal(s.f, 1, n) & ctf_limbs_equal(s.g, 0, n));           \
    }

CTF_DEFINE_JACOBI(ctf_jacobi_symbol, ctf_jacobi_round)

#endif
