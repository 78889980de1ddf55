/* How many steps each method needs, at most, to reach g = 0 from 0 <= f, g < 2^bits with f odd. */
#ifndef CTF_MODINV_BOUNDS_H
#define CTF_MODINV_BOUNDS_H

#include "modinv/types.h"

/* Divsteps from delta = 1. Bernstein and Yang, "Fast constant-time gcd computation and modular
 * inversion", Theorem 11.2. */
CTF_INLINE unsigned ctf_divstep_bound(unsigned bits)
{
    return CTF_QUOTIENT(49 * bits + (bits < 46 ? 80 : 57), 17);
}

/* Divsteps from delta = 1/2. The formula is Wuille, Maxwell and O'Connor's, for g <= f; the convex-hull
 * certificate in tests/proofs shows it for g > f too. */
CTF_INLINE unsigned ctf_half_delta_bound(unsigned bits)
{
    return CTF_QUOTIENT(45907 * bits + 26313, 19929);
}

/* Binary-GCD steps, in whole rounds. Pornin, "Optimized Binary GCD for Modular
 * Inversion", Appendix A: a round of k - 1 steps takes k - 1 bits off len(f) + len(g), until g = 0. */
CTF_INLINE unsigned ctf_bingcd_bound(unsigned bits)
{
    return 2 * bits - 1;
}

#endif
