/* Multiples of the base point by a secret, on any Edwards or Weierstrass curve: one addition for each window
 * of the scalar. A row of the table serves CTC_PASSES neighbouring windows, one in each pass, and the sum is
 * doubled between passes. So more passes make the table smaller, and one pass needs no doubling.
 *
 * CTC_SUMS_HEADER supplies the type `point`, point_double, and the functions sum_..._window. */
#ifndef CTC_COMB_H
#define CTC_COMB_H

#include "curves/recode/odd_digits.h"
#include "curves/tables.h"

#include CTC_SUMS_HEADER

/* sum = k G. Only the very last addition can meet equal or opposite points, provided that it adds the highest
 * window. Before that, the sum plus or minus the term is G times a sum of odd digits in different windows.
 * The lowest of them keeps that multiplier from being 0; and without the highest window it is below
 * 2^(CTC_BITS - 1), which is below a Weierstrass curve's order. */
CTF_INLINE void comb(point *sum, const uint8_t k[CTC_BYTES])
{
    _Static_assert(SUMS_ARE_COMPLETE || (CTC_WINDOWS - 1) % CTC_PASSES == 0,
                   "curves.txt: the passes must divide the number of windows less one");
    int8_t digits[CTC_WINDOWS];

    ctc_recode_scalar(digits, CTC_WINDOWS, CTC_WINDOW_BITS, k, CTC_BYTES, curve_order.words);
    sum_set_window(sum, CTC_COMB_TABLE[0], digits[CTC_PASSES - 1]);
    for (unsigned pass = CTC_PASSES, row = 1; pass-- > 0; row = 0) {
        for (unsigned window = CTC_PASSES * row + pass; window < CTC_WINDOWS; window += CTC_PASSES, row++)
            sum_add_window(sum, CTC_COMB_TABLE[row], digits[window], window == CTC_WINDOWS - 1);
        for (int i = 0; pass > 0 && i < CTC_WINDOW_BITS; i++)
            point_double(sum, sum);
    }
}

#endif
