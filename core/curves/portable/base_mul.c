/* Multiples of the base point: one addition for each window, and no doubling. */
#include "curves/backend.h"

#define CTC_FIELD ctf_p25519_fe
#include "fields/p25519/fe.h"
#include "curves/words.h"

/* r = digit * row[0], reading all of the row. */
static void look_up(affine_addend *r, const ctc_table_point row[CTC_WINDOW_POINTS], int8_t digit)
{
    uint32_t negative = (uint8_t)digit >> 7;
    uint32_t magnitude = ((uint32_t)digit ^ ctf_mask32(negative)) + negative;
    ctc_table_point entry = ctc_neutral;
    fe minus;

    for (uint32_t j = 0; j < CTC_WINDOW_POINTS; j++) {
        uint64_t mask = ctf_zero_mask64(magnitude ^ (j + 1));

        for (int i = 0; i < 4; i++) {
            entry.sum[i] ^= mask & (entry.sum[i] ^ row[j].sum[i]);
            entry.difference[i] ^= mask & (entry.difference[i] ^ row[j].difference[i]);
            entry.product[i] ^= mask & (entry.product[i] ^ row[j].product[i]);
        }
    }
    affine_addend_from_table(r, &entry);
    fe_swap(&r->sum, &r->difference, negative);
    fe_neg(&minus, &r->product);
    fe_select(&r->product, &r->product, &minus, negative);
}

void ctc_base_mul_portable(ctc_projective *r, const int8_t digits[CTC_WINDOWS])
{
    affine_addend term;
    extended_point total;
    point sum;

    look_up(&term, ctc_base_windows[0], digits[0]);
    point_from_affine_addend(&sum, &term);
    for (int i = 1; i < CTC_WINDOWS; i++) {
        look_up(&term, ctc_base_windows[i], digits[i]);
        point_add_affine(&sum, &sum, &term, 0);
    }
    point_project(&total, &sum);
    fe_encode(r->x, &total.x);
    fe_encode(r->y, &total.y);
    fe_encode(r->z, &total.z);
}
