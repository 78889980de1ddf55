/* The back end for VPCLMULQDQ with AVX-512 and GFNI: servers since Ice Lake and Zen 4.
 *
 * One multiplication fills four lanes by cutting the multiplier into quarters of n bits. The first 3n
 * doublings run alone and give each quarter its base point. Then the lanes share n doublings, and all of the
 * additions. */
#define GLS254_CONFIG "x86_64/gls254/vpclmul/config.h"

#include "gls254/curve/doubling_chain.h"
#include "x86_64/gls254/with_lanes.h"

/* parts[i] = 2^(n*i) * parts[0], for n a multiple of 4. */
static CTF_NOINLINE void spread_bases(gls254_xszt parts[4], int n)
{
    point p;
    scaled_point doubled;
    chain c;

    point_load(&p, &parts[0]);
    chain_start(&c, &p);
    for (int i = 1; i < 4; i++) {
        for (int step = 0; step < n; step++)
            chain_step(&c);
        chain_point(&doubled, &c);
        point_unscale(&p, &doubled);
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
    GLS254_LANE_OPS.mul_each(parts, windows, 32);
    add_parts(r, parts);
}

/* The terms join the quarters in their lanes. join_parts multiplies the odd lanes by mu, so those take mu
 * times their quarter, where the even ones take its negative. */
GLS254_ROUTINE void sum_less_var(gls254_xszt *r, const gls254_term *terms, const gls254_challenge *challenge)
{
    gls254_xszt parts[4];
    uint64_t windows[4][2];

    gls254_xszt_from_affine(&parts[0], challenge->q);
    /* Complementing a window negates its digits, and mu*(k0 + mu*k1) = -k1 + mu*k0. */
    for (int i = 0; i < 4; i++) {
        uint64_t first = odd_window(challenge->c[0]) << 16 * (3 - i);
        uint64_t second = odd_window(challenge->c[1]) << 16 * (3 - i);

        windows[i][0] = i % 2 == 0 ? ~first : ~second;
        windows[i][1] = i % 2 == 0 ? ~second : first;
    }
    spread_bases(parts, 16);
    GLS254_LANE_OPS.mul_each(parts, windows, 16);
    add_excess_var(&parts[0], challenge, 0);
    GLS254_LANE_OPS.sum_var(parts, terms, GLS254_WIDE_COMB_ROWS, 1);
    join_parts(r, parts);
}

#ifdef __OPTIMIZE_SIZE__
enum { STACK_BYTES = 12288 };
#else
enum { STACK_BYTES = 8192 };
#endif

const gls254_backend_ops gls254_backend_vpclmul = {
    .stack_bytes = STACK_BYTES, BATCH_OPERATIONS, LANE_OPERATIONS};
