/* Sums of table entries: multiples of the generator, and of prepared keys. backend.h has the contracts. */
#ifndef GLS254_CURVE_MUL_COMB_H
#define GLS254_CURVE_MUL_COMB_H

#include "gls254/curve/points.h"
#include "gls254/tables.h"

GLS254_ROUTINE void op_mul_generator(gls254_xszt *r, const gls254_digits *k)
{
    point sum;
    scaled_affine term;

    for (int round = GLS254_COMB_ROUNDS - 1; round >= 0; round--) {
        for (int row = 0, i = round; i < GLS254_COMB_DIGITS; row++, i += GLS254_COMB_ROUNDS) {
            for (int half = 0; half < 2; half++) {
                affine_lookup_digit(&term, gls254_comb[row], GLS254_COMB_ENTRIES, k->d[half][i]);
                if (half == 1)
                    affine_zeta(&term, &term);
                if (i == GLS254_COMB_ROUNDS - 1 && half == 0)
                    point_from_scaled_affine(&sum, &term);
                else
                    point_add_mixed(&sum, &sum, &term);
            }
        }
        if (round > 0) {
            point_double(&sum, &sum, GLS254_COMB_WIDTH);
            point_unscale(&sum, &sum);
        }
    }
    point_store(r, &sum);
}

GLS254_ROUTINE void op_sum_var(gls254_xszt *r, const gls254_term *terms, size_t count)
{
    point sum;
    scaled_affine term;

    for (size_t i = 0; i < 2 * count; i++) {
        affine_load(&term, terms[i / 2].entry[i % 2]);
        affine_negate_if(&term, fe_mask_from(terms[i / 2].negate[i % 2]));
        if (i % 2 == 1)
            affine_zeta(&term, &term);
        if (i == 0)
            point_from_scaled_affine(&sum, &term);
        else
            point_add_mixed(&sum, &sum, &term);
    }
    point_store(r, &sum);
}

#endif
