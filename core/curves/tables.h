/* Constants of edwards25519, -x^2 + y^2 = 1 + d x^2 y^2, and multiples of its base point B.
 * A field element is four words, least significant first, below p: every back end reads the same tables. */
#ifndef CTC_TABLES_H
#define CTC_TABLES_H

#include <stdint.h>

enum {
    CTC_WINDOW_BITS = 6,
    CTC_WINDOW_POINTS = 1 << (CTC_WINDOW_BITS - 1),
    CTC_WINDOWS = 255 / CTC_WINDOW_BITS + 1, /* the last has room for the carry of the signed digits */
    CTC_BASE_NAF_WIDTH = 8,
};

/* The affine point (x, y) as (y + x)/2, (y - x)/2 and dxy. */
typedef struct {
    _Alignas(32) uint64_t sum[4];
    uint64_t difference[4], product[4];
} ctc_table_point;

extern const uint64_t ctc_d[4], ctc_2d[4], ctc_sqrt_minus_one[4];

extern const ctc_table_point ctc_neutral;

/* [i][j] is (j + 1) * 64^i * B. */
extern const ctc_table_point ctc_base_windows[CTC_WINDOWS][CTC_WINDOW_POINTS];

/* [i][j] is (2j + 1) * 2^(128 i) * B. */
extern const ctc_table_point ctc_base_odd[2][1 << (CTC_BASE_NAF_WIDTH - 2)];

#endif
