/* Secret scalars as signed digits that are all odd (after Joye and Tunstall, "Exponent recoding and regular
 * exponentiation algorithms"). No digit is 0, so no sum meets the neutral element, and a table holds only odd
 * multiples. Numbers are 32-bit words, least significant first, in two's complement. Constant time. */
#ifndef CTC_ODD_DIGITS_H
#define CTC_ODD_DIGITS_H

#include "common/assert.h"
#include "common/ct.h"

/* The words that ctc_odd_digits reads: those of bits 0 to count * width, and one more. */
#define CTC_ODD_DIGITS_WORDS(count, width) ((count) * (width) / 32 + 2)

/* k becomes whichever of k and k - n is odd, for an odd n. n has n_words words, and k has at least as many.
 */
CTF_INLINE void ctc_make_odd(uint32_t *k, size_t words, const uint32_t *n, size_t n_words)
{
    const uint32_t even = ctf_mask32(~k[0] & 1);
    uint64_t difference = 0;

    for (size_t i = 0; i < words; i++) {
        difference = (uint64_t)k[i] - (i < n_words ? n[i] & even : 0) - (difference >> 63);
        k[i] = (uint32_t)difference;
    }
}

/* k = the sum of digits[i] * 2^(width i), where each digit is odd and below 2^width in magnitude. k is odd
 * and below 2^L in magnitude, for L = count * width. The width is at most 7.
 *
 * t = (k + 2^L - 1)/2 has L bits, and k = 2t - (2^L - 1). So each window t_i of t gives the digit
 * 2 t_i - (2^width - 1). And t is bits 1 to L of k, with the last flipped. */
CTF_INLINE void ctc_odd_digits(int8_t *digits, unsigned count, unsigned width, const uint32_t *k)
{
    const uint32_t ones = (1U << width) - 1;

    CTF_ASSERT(k[0] & 1);
    CTF_ASSERT((int32_t)k[count * width / 32] >> count * width % 32 == (int32_t)k[count * width / 32 + 1]);
#pragma GCC unroll 64
    for (unsigned i = 0; i < count; i++) {
        const unsigned position = width * i + 1;
        const uint64_t pair = (uint64_t)k[position / 32 + 1] << 32 | k[position / 32];
        const uint32_t flip = i == count - 1 ? 1U << (width - 1) : 0;

        digits[i] = (int8_t)(2 * (((uint32_t)(pair >> position % 32) & ones) ^ flip) - ones);
    }
}

/* Both steps, for the `len` little-endian bytes of k. k and n are below 2^L, and L is below 544. */
CTF_INLINE void ctc_recode_scalar(int8_t *digits, unsigned count, unsigned width, const uint8_t *k,
                                  size_t len, const uint32_t *n)
{
    uint32_t words[CTC_ODD_DIGITS_WORDS(543, 1)] = {0};

    for (size_t i = 0; i < len / 4; i++)
        words[i] = ctf_load32(k + 4 * i);
    for (size_t i = len - len % 4; i < len; i++)
        words[i / 4] |= (uint32_t)k[i] << 8 * (i % 4);
    ctc_make_odd(words, CTC_ODD_DIGITS_WORDS(count, width), n, (len + 3) / 4);
    ctc_odd_digits(digits, count, width, words);
}

/* 1 or 0. */
CTF_INLINE uint32_t ctc_digit_is_negative(int8_t digit)
{
    return (uint8_t)digit >> 7;
}

/* i, where the digit is 2i + 1 or its negative. */
CTF_INLINE uint32_t ctc_digit_index(int8_t digit)
{
    return (uint8_t)((uint8_t)digit ^ ctf_mask32(ctc_digit_is_negative(digit))) >> 1;
}

#endif
