/* A scalar as a quotient of two of half its length, which halves the doublings of a verification
 * (Antipa, Brown, Gallant, Lambert, Struik and Vanstone, "Accelerated verification of ECDSA signatures"). */
#ifndef CTC_FRACTION_H
#define CTC_FRACTION_H

#include "curves/number.h"

/* Writes k < m as a fraction modulo m = 8L or 4L, the size of a whole curve. Each number has the length of m.
 * The denominator is odd and has at most three quarters of m's bits, so it is prime to m: multiplying an
 * equation between points of any order by it changes no verdict. Both parts have about half of m's bits, but
 * for rare k, whose numerator has up to all of them. */
void ctc_fraction_var(ctc_signed *numerator, uint8_t *denominator, const uint8_t *k, const ctc_modulus *m);

#endif
