/* Multiples of the base point, over curves/field.h: one addition for each window, and no doubling.
 * The including file supplies look_up(). */
#ifndef CTC_BASE_MUL_H
#define CTC_BASE_MUL_H

#include "curves/backend.h"
#include "curves/words.h"

/* r = |digit| * row[0], with its sum and difference exchanged if the digit is negative. Reads all of the row.
 */
CTF_INLINE void look_up(ctc_table_point *r, const ctc_table_point row[CTC_WINDOW_POINTS], int8_t digit);

CTF_INLINE void signed_term(affine_addend *r, const ctc_table_point *entry, int8_t digit)
{
    fe minus;

    affine_addend_from_table(r, entry);
    fe_neg(&minus, &r->product);
    fe_select(&r->product, &r->product, &minus, (uint8_t)digit >> 7);
}

CTF_INLINE void base_mul(ctc_projective *r, const int8_t digits[CTC_WINDOWS])
{
    ctc_table_point entry;
    affine_addend term;
    extended_point total;
    point sum;

    look_up(&entry, ctc_base_windows[0], digits[0]);
    signed_term(&term, &entry, digits[0]);
    point_from_affine_addend(&sum, &term);
    for (int i = 1; i < CTC_WINDOWS; i++) {
        look_up(&entry, ctc_base_windows[i], digits[i]);
        signed_term(&term, &entry, digits[i]);
        point_add_affine(&sum, &sum, &term, 0);
    }
    point_project(&total, &sum);
    fe_encode(r->x, &total.x);
    fe_encode(r->y, &total.y);
    fe_encode(r->z, &total.z);
}

#endif
