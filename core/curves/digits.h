/* Scalars as signed digits. */
#ifndef CTC_DIGITS_H
#define CTC_DIGITS_H

#include <stddef.h>

#include "curves/tables.h"

/* k = sum of digits[i] * 64^i, each in -32..31, for k below 2^255. Constant time. */
void ctc_window_digits(int8_t digits[CTC_WINDOWS], const uint8_t k[32]);

/* A non-adjacent form: the sum of digits[i] * 2^i. Digits from `length` on are zero. */
typedef struct {
    int8_t digits[256 + 1];
    int length;
} ctc_naf;

/* The len <= 32 bytes of k, negated if asked, in digits that are zero, or odd and below 2^(width - 1) in
 * magnitude. The width is at most 8. */
void ctc_naf_var(ctc_naf *naf, const uint8_t *k, size_t len, int negative, int width);

#endif
