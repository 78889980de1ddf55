/* The recodings at the edges of their contracts, which no curve reaches. */
#include "curves/recode/naf.h"
#include "curves/recode/odd_digits.h"
#include "test.h"

#include <string.h>

/* 2^n - 1 has the digits -1 and 1, at positions 0 and n. */
static void naf_of_the_longest_scalar(void)
{
    enum { BITS = 8 * CTC_NAF_MAX_BYTES };
    static volatile size_t len = CTC_NAF_MAX_BYTES; /* so that the call is not worked out by the compiler */
    uint8_t k[CTC_NAF_MAX_BYTES];
    int16_t digits[BITS + 1] = {0}, want[BITS + 1] = {[0] = -1, [BITS] = 1};

    memset(k, 0xFF, sizeof k);
    CHECK(ctc_naf_var(digits, k, len, 0, CTC_NAF_MAX_WIDTH) == BITS + 1);
    CHECK_BYTES(digits, want, sizeof want);
}

/* An even k becomes k - n, whatever follows the words of n. */
static void odd_digits_read_the_order_alone(void)
{
    enum { DIGITS = 8, WIDTH = 4 };
    const uint32_t order[2] = {0xFFFFFFFB, 0x12345678};
    const uint8_t k[4] = {2};
    int8_t digits[DIGITS];
    int64_t sum = 0;

    ctc_recode_scalar(digits, DIGITS, WIDTH, k, sizeof k, order);
    for (size_t i = DIGITS; i-- > 0;)
        sum = sum * (1 << WIDTH) + digits[i];
    CHECK(sum == 2 - (int64_t)order[0]);
}

int main(void)
{
    naf_of_the_longest_scalar();
    odd_digits_read_the_order_alone();
    return test_result();
}
