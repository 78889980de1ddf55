/* The sum of four multiples that verifies a signature, by Straus's shared doublings.
 * The including file supplies the types `point` and `addend`, and the functions declared here. */
#ifndef CTC_EQUATION_H
#define CTC_EQUATION_H

#include "curves/backend.h"

static void sum_start(point *sum);
static void sum_double(point *sum);
static void sum_add(point *sum, const addend *q, int minus);
static void sum_add_table(point *sum, const ctc_table_point *q, int minus);
static void sum_to_addend(addend *r, const point *sum);
static int sum_is_neutral(const point *sum);

enum { ODD_MULTIPLES = 1 << (CTC_POINT_NAF_WIDTH - 2) };

/* multiples[i] = (2i + 1) p. */
static void odd_multiples(addend multiples[ODD_MULTIPLES], const point *p)
{
    point sum = *p, twice = *p;
    addend step;

    sum_double(&twice);
    sum_to_addend(&step, &twice);
    sum_to_addend(&multiples[0], &sum);
    for (int i = 1; i < ODD_MULTIPLES; i++) {
        sum_add(&sum, &step, 0);
        sum_to_addend(&multiples[i], &sum);
    }
}

static int longest(const ctc_naf pair[2], int least)
{
    for (int i = 0; i < 2; i++)
        least = pair[i].length > least ? pair[i].length : least;
    return least;
}

/* `points` are those that the equation encodes. */
static int equation_holds_var(const ctc_equation *equation, const point points[2])
{
    addend multiples[2][ODD_MULTIPLES];
    point sum;

    odd_multiples(multiples[0], &points[0]);
    odd_multiples(multiples[1], &points[1]);
    sum_start(&sum);
    for (int position = longest(equation->c, longest(equation->b, 0)); position-- > 0;) {
        sum_double(&sum);
        for (int i = 0; i < 2; i++) {
            int8_t c = equation->c[i].digits[position], b = equation->b[i].digits[position];

            if (c != 0)
                sum_add(&sum, &multiples[i][__builtin_abs(c) / 2], c < 0);
            if (b != 0)
                sum_add_table(&sum, &ctc_base_odd[i][__builtin_abs(b) / 2], b < 0);
        }
    }
    return sum_is_neutral(&sum);
}

#endif
