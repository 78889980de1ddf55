/* Multiples of the base point, over curves/field.h: one addition for each window, and no doubling.
 * The including file supplies the type `scan`, and the functions declared here. */
#ifndef CTC_BASE_MUL_H
#define CTC_BASE_MUL_H

#include "curves/backend.h"
#include "curves/words.h"

/* A scan looks for |digit| * row[0], and reads all of the row, in order. Its result has the sum and the
 * difference exchanged if the digit is negative. */
CTF_INLINE void scan_start(scan *s, int8_t digit);
CTF_INLINE void scan_entries(scan *s, const ctc_table_point *entries, int count);
CTF_INLINE void scan_finish(ctc_table_point *r, const scan *s);

CTF_INLINE void signed_term(affine_addend *r, const scan *s, int8_t digit)
{
    ctc_table_point entry;
    fe minus;

    scan_finish(&entry, s);
    affine_addend_from_table(r, &entry);
    fe_neg(&minus, &r->product);
    fe_select(&r->product, &r->product, &minus, (uint8_t)digit >> 7);
}

/* sum += digit * row[0]. The scan comes in pieces between the first products, which hide its time. */
CTF_INLINE void add_window(point *sum, const ctc_table_point row[CTC_WINDOW_POINTS], int8_t digit)
{
    enum { PIECE = CTC_WINDOW_POINTS / 4 };
    affine_addend term;
    extended_point p;
    scan s;

    scan_start(&s, digit);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        scan_entries(&s, row + PIECE * i, PIECE);
        point_coordinate(&p, sum, i);
    }
    signed_term(&term, &s, digit);
    point_add_scaled(sum, &p, &term.sum.loose, &term.difference.loose, &term.product.loose, 0);
}

CTF_INLINE void base_mul(ctc_projective *r, const int8_t digits[CTC_WINDOWS])
{
    affine_addend term;
    extended_point total;
    point sum;
    scan s;

    scan_start(&s, digits[0]);
    scan_entries(&s, ctc_base_windows[0], CTC_WINDOW_POINTS);
    signed_term(&term, &s, digits[0]);
    point_from_affine_addend(&sum, &term);
    for (int i = 1; i < CTC_WINDOWS; i++)
        add_window(&sum, ctc_base_windows[i], digits[i]);
    point_project(&total, &sum);
    fe_encode(r->x, &total.x);
    fe_encode(r->y, &total.y);
    fe_encode(r->z, &total.z);
}

#endif
