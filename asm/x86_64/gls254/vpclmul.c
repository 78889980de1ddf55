/* The back end for VPCLMULQDQ with AVX-512 and GFNI: servers since Ice Lake and Zen 4.
 *
 * One multiplication fills four lanes by cutting the multiplier into quarters of n bits. The first 3n
 * doublings run alone and give each quarter its base point. Then the lanes share n doublings, and all of the
 * additions. */
#define LANE_COUNT 4
#define LANE_OPS gls254_four_lanes
#define GLS254_MUL_OPERATIONS .mul = mul, .mul_challenge_var = mul_challenge_var
#include "x86_64/gls254/vpclmul.h"

#include "gls254/curve/doubling_chain.h"

/* parts[i] = 2^(n*i) * parts[0], for n a multiple of 4. */
static CTF_NOINLINE void spread_bases(gls254_xszt parts[4], int n)
{
    point p;
    chain c;

    point_load(&p, &parts[0]);
    chain_start(&c, &p);
    for (int i = 1; i < 4; i++) {
        for (int step = 0; step < n; step++)
            chain_step(&c);
        chain_point(&p, &c);
        point_unscale(&p, &p);
        point_store(&parts[i], &p);
    }
}

static void add_parts(gls254_xszt *r, gls254_xszt parts[4])
{
    op_add(&parts[2], &parts[2], &parts[3]);
    op_add(&parts[0], &parts[0], &parts[1]);
    op_add(r, &parts[0], &parts[2]);
}

/* As in gls254_recode, the window of 2*h + 1 is h with its top bit flipped. */
GLS254_ROUTINE void mul(gls254_xszt *r, const uint8_t k[32], const gls254_xszt *p)
{
    gls254_xszt parts[4];
    gls254_halves h;
    uint64_t windows[4][2];

    gls254_split(&h, k);
    parts[0] = *p;
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 4; i++)
            windows[i][half] = (uint64_t)ctf_load32(h.half[half] + 4 * i) << 32;
        windows[3][half] ^= UINT64_C(1) << 63;
    }
    spread_bases(parts, 32);
    LANE_OPS.mul_each(parts, windows, 32);
    add_parts(r, parts);
}

GLS254_ROUTINE void mul_challenge_var(gls254_xszt *r, const gls254_challenge *challenge)
{
    gls254_xszt parts[4];
    uint64_t windows[4][2];

    gls254_xszt_from_affine(&parts[0], challenge->q);
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 4; i++)
            windows[i][half] = odd_window(challenge->c[half]) << 16 * (3 - i);
    }
    spread_bases(parts, 16);
    LANE_OPS.mul_each(parts, windows, 16);
    take_excess_var(&parts[0], challenge);
    add_parts(r, parts);
}

const gls254_backend_ops gls254_backend_vpclmul = {.name = "vpclmul",
                                                   .needs = VPCLMUL_NEEDS | CTF_CPU_AVX512 | CTF_CPU_GFNI,
                                                   .stack_bytes = 8192,
                                                   BATCH_OPERATIONS(gls254_commitments_vpclmul_var, 20),
                                                   VPCLMUL_OPERATIONS};
