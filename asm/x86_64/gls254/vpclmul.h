/* What the two VPCLMULQDQ back ends share. Single points are in 256-bit registers in both; sums of table
 * entries, and batches, go to the LANE_COUNT lanes of LANE_OPS, which the includer names. */
#ifndef GLS254_X86_64_VPCLMUL_H
#define GLS254_X86_64_VPCLMUL_H

#include "x86_64/gls254/field_vpclmul.h"

#include "common/cpu.h"
#include "gls254/multiply.h"
#include "x86_64/gls254/backends.h"
#include "x86_64/gls254/lanes.h"

#ifndef GLS254_SMALL_TABLES
#define GLS254_COMB_OPERATIONS .mul_generator = mul_generator, .sum_var = sum_var
#endif
#include "gls254/curve/operations.h"

static void join_parts(gls254_xszt *r, gls254_xszt parts[LANE_COUNT])
{
    point p, q;

    for (int i = 2; i < LANE_COUNT; i++)
        op_add(&parts[i % 2], &parts[i % 2], &parts[i]);
    point_load(&p, &parts[0]);
    point_load(&q, &parts[1]);
    point_scale(&p, &p);
    point_zeta(&q, &q);
    point_add(&p, &q, &p);
    point_store(r, &p);
}

GLS254_ROUTINE void mul_generator(gls254_xszt *r, const gls254_digits *k)
{
    gls254_xszt parts[LANE_COUNT];

    LANE_OPS.mul_generator(parts, k);
    join_parts(r, parts);
}

GLS254_ROUTINE void sum_var(gls254_xszt *r, const gls254_term *terms, size_t count)
{
    gls254_xszt parts[LANE_COUNT];

    LANE_OPS.sum_var(parts, terms, count, 0);
    join_parts(r, parts);
}

/* Lanes double and add in step, so their digits are dense and odd: this window stands for c | 1. */
static uint64_t odd_window(uint64_t c)
{
    return c >> 1 | UINT64_C(1) << 63;
}

/* Adds to r the product's excess from the | 1, negated by the mask. */
static void add_excess_var(gls254_xszt *r, const gls254_challenge *challenge, uint32_t negate)
{
    point sum;
    affine q;

    point_load(&sum, r);
    affine_load(&q, challenge->q);
    affine_negate_if(&q, fe_mask_from(negate));
    for (int half = 0; half < 2; half++) {
        if (challenge->c[half] % 2 == 0) {
            point_scale(&sum, &sum);
            point_add_mixed(&sum, &sum, &q);
        }
        affine_zeta(&q, &q);
    }
    point_store(r, &sum);
}

static size_t mul_challenges_var(gls254_xszt *r, const gls254_challenge *challenges, size_t count)
{
    size_t done = 0;

    for (; done + LANE_COUNT <= count; done += LANE_COUNT) {
        uint64_t windows[LANE_COUNT][2];

        for (size_t i = 0; i < LANE_COUNT; i++) {
            gls254_xszt_from_affine(&r[done + i], challenges[done + i].q);
            for (int half = 0; half < 2; half++)
                windows[i][half] = odd_window(challenges[done + i].c[half]);
        }
        LANE_OPS.mul_each(r + done, windows, 64);
        for (size_t i = done; i < done + LANE_COUNT; i++)
            add_excess_var(&r[i], &challenges[i], UINT32_MAX);
    }
    return done;
}

#define VPCLMUL_OPERATIONS .mul_challenges_var = mul_challenges_var, GLS254_OPERATIONS

#endif
