/* Splitting a scalar in two along the endomorphism, and cutting the halves into odd digits. */
#ifndef GLS254_DIGITS_H
#define GLS254_DIGITS_H

#include "common/ct.h"
#include "gls254/types.h"

/* k = half[0] + mu*half[1] mod r. Both are odd and below 2^128 in size, in little-endian two's complement. */
typedef struct {
    uint8_t half[2][24];
} gls254_halves;

/* k is little-endian and below r. Constant time. */
void gls254_split(gls254_halves *r, const uint8_t k[32]);

/* The stored form of the digit 2*window - (2^width - 1), for a window of width bits. */
CTF_INLINE uint8_t gls254_digit(uint32_t window, int width)
{
    const uint32_t top = 1U << (width - 1);
    uint32_t negative = ((window >> (width - 1)) & 1) - 1;

    return (uint8_t)(((window ^ negative) & (top - 1)) | (negative & GLS254_DIGIT_NEGATIVE));
}

/* An odd h of n digits is 2*v - (2^(width*n) - 1) for v = (h >> 1) + 2^(width*n - 1), so each digit comes
 * from one window of v, with no carries. width is a constant in 2..8. */
CTF_INLINE void gls254_recode(gls254_digits *r, const uint8_t k[32], int width)
{
    const int count = GLS254_DIGITS(width);
    gls254_halves h;

    gls254_split(&h, k);
    for (int half = 0; half < 2; half++) {
#ifndef __OPTIMIZE_SIZE__
#pragma GCC unroll 64
#endif
        for (int i = 0; i < count; i++) {
            int bit = 1 + width * i;
            uint32_t window = ctf_load32(h.half[half] + bit / 16 * 2) >> (bit % 16);

            r->d[half][i] = gls254_digit(window ^ (uint32_t)(i == count - 1) << (width - 1), width);
        }
    }
}

#endif
