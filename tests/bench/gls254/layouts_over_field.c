/* Compiled once for each GLS254_CONFIG, to define the array LAYOUTS. */
#include "gls254/curve/operations.h"
#include "gls254/digits.h"
#include "layouts.h"

/* A one-dimensional table, made affine: each pair of digits costs an affine addition and a general one. */
CTF_INLINE void line_mul(gls254_xszt *r, const uint8_t k[32], const gls254_xszt *p, int width)
{
    const uint32_t count = 1U << (width - 1);
    gls254_xszt multiples[GLS254_MOST_AT_ONCE];
    gls254_affine table[GLS254_MOST_AT_ONCE];
    gls254_digits digits;
    point sum, term;
    scaled_point scaled;
    affine a, b;

    gls254_recode(&digits, k, width);
    point_load(&sum, p);
    point_double(&scaled, &sum, 1);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            point_add(&sum, &sum, &scaled);
        point_store(&multiples[i], &sum);
    }
    op_make_affine(table, multiples, count);

    for (int top = GLS254_DIGITS(width) - 1, i = top; i >= 0; i--) {
        affine_lookup_digit(&a, table, count, digits.d[0][i]);
        affine_lookup_digit(&b, table, count, digits.d[1][i]);
        affine_zeta(&b, &b);
        point_add_affine(&scaled, &a, &b);
        point_unscale(&term, &scaled);
        if (i == top) {
            sum = term;
        } else {
            point_double_add(&sum, (unsigned)width, &term);
        }
    }
    point_store(r, &sum);
}

CTF_INLINE void square_mul(gls254_xszt *r, const uint8_t k[32], const gls254_xszt *p, int width)
{
    point table[16];

    plane_mul(r, k, p, table, (unsigned)width);
}

#define LAYOUT(shape, width)                                                                                 \
    static void shape##_##width(gls254_xszt *r, const uint8_t k[32], const gls254_xszt *p)                   \
    {                                                                                                        \
        shape##_mul(r, k, p, width);                                                                         \
    }

LAYOUT(line, 3)
LAYOUT(line, 4)
LAYOUT(line, 5)
LAYOUT(square, 2)
LAYOUT(square, 3)

layout *const LAYOUTS[LAYOUT_COUNT] = {line_3, line_4, line_5, square_2, square_3};
