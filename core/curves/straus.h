/* Sums of multiples by public scalars, on any Edwards or Weierstrass curve, by Straus's method: all the terms
 * share one chain of doublings.
 *
 * CTC_SUMS_HEADER supplies the types `point` and `addend`, POINT_NAF_WIDTH, the most bytes that a multiplier
 * of a point has (MULTIPLIER_BYTES), point_double, sum_set_neutral and the functions sum_add_..._var. */
#ifndef CTC_STRAUS_H
#define CTC_STRAUS_H

#include "curves/recode/naf.h"
#include "curves/tables.h"

#include CTC_SUMS_HEADER

enum {
    NAF_MULTIPLES = 1 << (POINT_NAF_WIDTH - 2),
    NAF_DIGITS = 8 * MULTIPLIER_BYTES + 1,
    BASE_NAF_DIGITS = 8 * CTC_PART_BYTES + 1
};

/* sum = b G + the sum of c[i] P_i, where multiples[i * NAF_MULTIPLES + j] is (2j + 1) P_i. b is cut into
 * CTC_PARTS pieces, each of which has its own table. */
CTF_INLINE void straus_var(point *sum, const uint8_t b[CTC_BYTES], const ctc_signed c[CTC_PARTS],
                           const addend *multiples)
{
    _Static_assert(CTC_PARTS * CTC_PART_BYTES == CTC_BYTES, "the pieces of b are equal");
    struct {
        int16_t c[NAF_DIGITS], b[BASE_NAF_DIGITS];
    } digits[CTC_PARTS] = {0};
    int length = 0;

    for (int i = 0; i < CTC_PARTS; i++) {
        const int of_c =
            ctc_naf_var(digits[i].c, c[i].magnitude, MULTIPLIER_BYTES, c[i].negative, POINT_NAF_WIDTH);
        const int of_b =
            ctc_naf_var(digits[i].b, b + i * CTC_PART_BYTES, CTC_PART_BYTES, 0, CTC_BASE_NAF_WIDTH);

        length = of_c > length ? of_c : length;
        length = of_b > length ? of_b : length;
    }
    sum_set_neutral(sum);
    for (int position = length; position-- > 0;) {
        point_double(sum, sum);
        for (int i = 0; i < CTC_PARTS; i++) {
            const int of_c = digits[i].c[position];
            const int of_b = position < BASE_NAF_DIGITS ? digits[i].b[position] : 0;

            if (of_c != 0)
                sum_add_multiple_var(sum, &multiples[i * NAF_MULTIPLES + __builtin_abs(of_c) / 2], of_c < 0);
            if (of_b != 0)
                sum_add_table_var(sum, CTC_ODD_TABLE[i][__builtin_abs(of_b) / 2], of_b < 0);
        }
    }
}

#endif
