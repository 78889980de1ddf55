/* The back end for x86-64 since Ice Lake and Zen 3. */
#include "x86_64/gls254/field_vpclmul.h"

#include "common/cpu.h"
#include "x86_64/gls254/vpclmul_lanes.h"

#ifndef GLS254_SMALL_TABLES
#define GLS254_COMB_OPERATIONS .mul_generator = mul_generator, .sum_var = sum_var
#endif
#include "gls254/curve/operations.h"

/* r = halves[0] + mu*halves[1]. */
static void join_halves(gls254_xszt *r, const gls254_xszt halves[2])
{
    point p, q;

    point_load(&p, &halves[0]);
    point_load(&q, &halves[1]);
    point_scale(&p, &p);
    point_zeta(&q, &q);
    point_add(&p, &q, &p);
    point_store(r, &p);
}

GLS254_ROUTINE void mul_generator(gls254_xszt *r, const gls254_digits *k)
{
    gls254_xszt halves[2];

    gls254_lanes_mul_generator(halves, k);
    join_halves(r, halves);
}

GLS254_ROUTINE void sum_var(gls254_xszt *r, const gls254_term *terms, size_t count)
{
    gls254_xszt halves[2];

    gls254_lanes_sum_var(halves, terms, count);
    join_halves(r, halves);
}

const gls254_backend_ops gls254_backend_vpclmul = {.name = "vpclmul",
                                                   .needs = CTF_CPU_AVX2 | CTF_CPU_BMI2 | CTF_CPU_PCLMUL |
                                                            CTF_CPU_VPCLMUL,
                                                   .stack_bytes = 6144,
                                                   .mul_challenges_var = gls254_lanes_mul_challenges_var,
                                                   GLS254_OPERATIONS};
