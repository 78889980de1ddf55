/* The round of core/modinv/jacobi.h, with its steps in conditional moves. Needs -mbmi2. */
#ifndef CTF_X86_64_MODINV_JACOBI_STEPS_H
#define CTF_X86_64_MODINV_JACOBI_STEPS_H

#include "modinv/jacobi.h"

/* ctf_bingcd_step. On a swap it adds the old f & g to *swaps, and it always adds the new f to *divisors, both
 * by exclusive or. The flips of ctf_jacobi_step are linear in those two, so they are worked out once a round.
 */
CTF_INLINE void ctf_tuned_jacobi_step(ctf_bingcd *w, ctf_slimb *swaps, ctf_slimb *divisors)
{
    int64_t taken, taken_row, old, old_row, both;

    __asm__("mov    %[g], %[old]\n\t"
            "mov    %[g_row], %[old_row]\n\t"
            "mov    %[f], %[taken]\n\t"
            "mov    %[f_row], %[taken_row]\n\t"
            "mov    %[f], %[both]\n\t"
            "and    %[g], %[both]\n\t"
            "test   $1, %[g]\n\t"
            "cmovz  %[zero], %[taken]\n\t" /* f if g is odd, else 0 */
            "cmovz  %[zero], %[taken_row]\n\t"
            "sub    %[taken_row], %[g_row]\n\t"
            "sub    %[old_row], %[taken_row]\n\t"
            "sub    %[taken], %[g]\n\t"
            "sub    %[old], %[taken]\n\t" /* greater: g was odd and below f, so they swap */
            "cmovg  %[taken], %[g]\n\t"
            "cmovg  %[old], %[f]\n\t"
            "cmovg  %[taken_row], %[g_row]\n\t"
            "cmovg  %[old_row], %[f_row]\n\t"
            "cmovle %[zero], %[both]\n\t"
            "shr    %[g]\n\t"
            "add    %[f_row], %[f_row]\n\t"
            "xor    %[both], %[swaps]\n\t"
            "xor    %[f], %[divisors]"
            : [f] "+&r"(w->f), [g] "+&r"(w->g), [f_row] "+&r"(w->f_row), [g_row] "+&r"(w->g_row),
              [swaps] "+&r"(*swaps), [divisors] "+&r"(*divisors), [taken] "=&r"(taken),
              [taken_row] "=&r"(taken_row), [old] "=&r"(old), [old_row] "=&r"(old_row), [both] "=&r"(both)
            : [zero] "r"(INT64_C(0))
            : "cc");
}

/* ctf_limb_length, by an instruction that Intel lists among those whose time does not depend on data. */
CTF_INLINE unsigned ctf_tuned_length(ctf_slimb x)
{
    __asm__("bsr %0, %0" : "+r"(x) : : "cc");
    return (unsigned)x + 1;
}

CTF_INLINE ctf_slimb ctf_tuned_jacobi_round(const ctf_gcd *s)
{
    ctf_bingcd_tops tops = ctf_bingcd_find_tops(s);
    ctf_bingcd w = ctf_bingcd_start_from(s, tops, ctf_tuned_length(tops.both));
    ctf_slimb swaps = 0, divisors = 0;

#pragma GCC unroll 7
    for (unsigned i = 0; i < CTF_JACOBI_PLAIN_STEPS; i++)
        ctf_tuned_jacobi_step(&w, &swaps, &divisors);
    return swaps ^ divisors ^ (divisors >> 1) ^ ctf_jacobi_round_end(s, w);
}

CTF_DEFINE_JACOBI(ctf_tuned_jacobi_symbol, ctf_tuned_jacobi_round)

#endif
