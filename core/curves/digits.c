#include "curves/digits.h"

#include "common/ct.h"

void ctc_window_digits(int8_t digits[CTC_WINDOWS], const uint8_t k[32])
{
    uint8_t padded[32 + 4] = {0};
    uint32_t carry = 0;

    __builtin_memcpy(padded, k, 32);
#pragma GCC unroll 64
    for (unsigned i = 0; i < CTC_WINDOWS; i++) {
        unsigned position = CTC_WINDOW_BITS * i;
        uint32_t window = ctf_load32(padded + position / 8) >> position % 8;
        uint32_t value = (window & (2 * CTC_WINDOW_POINTS - 1)) + carry;

        carry = (value + CTC_WINDOW_POINTS) >> CTC_WINDOW_BITS;
        digits[i] = (int8_t)(value - (carry << CTC_WINDOW_BITS));
    }
}

void ctc_naf_var(ctc_naf *naf, const uint8_t *k, size_t len, int negative, int width)
{
    uint8_t padded[32 + 8] = {0};
    uint32_t carry = 0;

    *naf = (ctc_naf){0};
    __builtin_memcpy(padded, k, len);
    for (int position = 0; position <= 8 * (int)len;) {
        /* Bits equal to the carry give zero digits. A load holds 25 bits; 16 may go, and leave a window. */
        uint32_t bits = ctf_load32(padded + position / 8) >> position % 8;
        int zeros = __builtin_ctzll((bits ^ (0 - carry)) | 1 << 16);

        position += zeros;
        if (zeros == 16)
            continue;

        int value = (int)((bits >> zeros & ((1U << width) - 1)) + carry);

        carry = (uint32_t)value >> (width - 1);
        value -= (int)(carry << width);
        naf->digits[position] = (int8_t)(negative ? -value : value);
        naf->length = position + 1;
        position += width;
    }
}
