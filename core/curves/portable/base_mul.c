#include "curves/backend.h"

typedef struct {
    ctc_table_point found;
    uint64_t negative; /* a mask */
    uint64_t distance; /* from the last entry read to the one wanted */
} scan;

#define CTC_FIELD ctf_p25519_fe
#include "fields/generated/p25519/fe.h"
#include "curves/base_mul.h"

CTF_INLINE void keep_if_wanted(scan *s, const ctc_table_point *entry)
{
    const uint64_t mask = ctf_zero_mask64(s->distance);

    for (int i = 0; i < 4; i++) {
        s->found.sum[i] |= mask & entry->sum[i];
        s->found.difference[i] |= mask & entry->difference[i];
        s->found.product[i] |= mask & entry->product[i];
    }
}

CTF_INLINE void scan_start(scan *s, int8_t digit)
{
    const uint64_t negative = ctf_mask64((uint8_t)digit >> 7);

    *s = (scan){.negative = negative, .distance = ((uint64_t)digit ^ negative) - negative};
    keep_if_wanted(s, &ctc_neutral);
}

/* The barrier keeps the compiler from counting the loop, or addressing the entries, by the distance. */
CTF_INLINE void scan_entries(scan *s, const ctc_table_point *entries, int count)
{
    for (int i = 0; i < count; i++) {
        s->distance = ctf_opaque64(s->distance - 1);
        keep_if_wanted(s, &entries[i]);
    }
}

CTF_INLINE void scan_finish(ctc_table_point *r, const scan *s)
{
    *r = s->found;
    for (int i = 0; i < 4; i++) {
        const uint64_t exchange = s->negative & (r->sum[i] ^ r->difference[i]);

        r->sum[i] ^= exchange;
        r->difference[i] ^= exchange;
    }
}

void ctc_base_mul_portable(ctc_projective *r, const int8_t digits[CTC_WINDOWS])
{
    base_mul(r, digits);
}
