#define CTC_FIELD ctf_p25519_fe
#include "fields/p25519/fe.h"
#include "curves/base_mul.h"

CTF_INLINE void keep_if(ctc_table_point *r, const ctc_table_point *candidate, uint64_t mask)
{
    for (int i = 0; i < 4; i++) {
        r->sum[i] |= mask & candidate->sum[i];
        r->difference[i] |= mask & candidate->difference[i];
        r->product[i] |= mask & candidate->product[i];
    }
}

CTF_INLINE void look_up(ctc_table_point *r, const ctc_table_point row[CTC_WINDOW_POINTS], int8_t digit)
{
    const uint64_t negative = ctf_mask64((uint8_t)digit >> 7);
    const uint64_t magnitude = ((uint64_t)digit ^ negative) - negative;
    ctc_table_point found = {0};

    keep_if(&found, &ctc_neutral, ctf_zero_mask64(magnitude));
    for (uint32_t j = 0; j < CTC_WINDOW_POINTS; j++)
        keep_if(&found, &row[j], ctf_zero_mask64(magnitude ^ (j + 1)));
    for (int i = 0; i < 4; i++) {
        const uint64_t exchange = negative & (found.sum[i] ^ found.difference[i]);

        r->sum[i] = found.sum[i] ^ exchange;
        r->difference[i] = found.difference[i] ^ exchange;
        r->product[i] = found.product[i];
    }
}

void ctc_base_mul_portable(ctc_projective *r, const int8_t digits[CTC_WINDOWS])
{
    base_mul(r, digits);
}
