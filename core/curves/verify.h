/* The equation of a signature, one field operation at a time, over curves/field.h. */
#ifndef CTC_VERIFY_H
#define CTC_VERIFY_H

#include "curves/decompress.h"
#include "curves/equation.h"

static void sum_start(point *sum)
{
    fe zero, one;

    fe_zero(&zero);
    fe_one(&one);
    point_from_affine(sum, &zero, &one);
}

static void sum_double(point *sum)
{
    point_double(sum, sum);
}

static void sum_add(point *sum, const addend *q, int minus)
{
    point_add(sum, sum, q, minus);
}

static void sum_add_table(point *sum, const ctc_table_point *q, int minus)
{
    affine_addend term;

    affine_addend_from_table(&term, q);
    point_add_affine(sum, sum, &term, minus);
}

static void sum_to_addend(addend *r, const point *sum)
{
    fe two_d;

    fe_from_words(&two_d, ctc_2d);
    point_to_addend(r, sum, &two_d);
}

/* The only point with y = 1. */
static int sum_is_neutral(const point *sum)
{
    fe f, h;

    fe_carry(&f, &sum->f);
    fe_carry(&h, &sum->h);
    return fe_equal(&f, &h);
}

CTF_INLINE int verify_var(const ctc_equation *equation)
{
    point points[2];
    fe x[2], y[2];

    if (!decompress_pair_var(x, y, equation->points))
        return 0;
    point_from_affine(&points[0], &x[0], &y[0]);
    point_from_affine(&points[1], &x[1], &y[1]);
    return equation_holds_var(equation, points);
}

#endif
