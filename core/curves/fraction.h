/* A scalar as a quotient of two of half its length, which halves the doublings of a verification
 * (Antipa, Brown, Gallant, Lambert, Struik and Vanstone, "Accelerated verification of ECDSA signatures"). */
#ifndef CTC_FRACTION_H
#define CTC_FRACTION_H

#include <stdint.h>

/* Little-endian magnitudes, and the sign of their quotient. */
typedef struct {
    uint8_t numerator[32], denominator[32];
    int negative;
} ctc_fraction;

/* Writes k < L as a fraction modulo 8L, the order of the whole curve. The denominator is odd and below
 * 2^192, so prime to 8L: multiplying an equation between points of any order by it changes no verdict.
 * Both parts have about 128 bits, but for rare k, whose numerator has up to 256. */
void ctc_fraction_var(ctc_fraction *f, const uint8_t k[32]);

#endif
