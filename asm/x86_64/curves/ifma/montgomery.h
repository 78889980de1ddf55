/* X25519's and X448's ladder. */
#ifndef CTC_IFMA_MONTGOMERY_H
#define CTC_IFMA_MONTGOMERY_H

#include "x86_64/curves/ifma/ladder_step.h"
#include "x86_64/curves/ifma/numbers.h"

_Static_assert(CTC_JOIN(IFMA_FIELD, _montgomery_bits) == 0, "the bytes of u are its element");

/* The neutral point (1 : 0) and the point (u : 1), each with its multiples by u. */
static void ladder_start(fe_loose *state, const uint8_t *u_bytes)
{
    enum { ONE, U, ZERO };
    static const factor_lanes factors = {{ONE, ONE}, {ZERO, ONE}, {ONE, U}, {ZERO, U},
                                         {U, ONE},   {ONE, ONE},  {U, U},   {ONE, U}};
    static const combination one_and_u = {[ONE] = {{1, ONE}}, [U] = {{1, U}}};
    fe_loose u, one;
    fe values;

    fe_from_bytes(&u, u_bytes);
    fe_constant(&one, ifma_one);
    fe_blend(&u, &u, &one, lane_mask(1 << ONE));
    fe_combine(&u, &u, one_and_u);
    fe_carry_call(&values, &u);
    fe_products_warm(state, &values, &values, factors);
}

static void ladder(ctc_projective *r, const uint8_t *k, const uint8_t *u)
{
    /* A clamped k is even, so the last step leaves k P in the first half. */
    static const combination x_and_z = {[0] = {{1, 0}}, [2] = {{1, 1}}};
    fe_loose start, state;
    uint64_t previous = 0;

    ladder_start(&start, u);
    state = start;
    for (unsigned position = CTC_BITS; position-- > 0;) {
        const uint64_t bit = k[position / 8] >> position % 8 & 1;

        ladder_step(&state, bit ^ previous, CTC_A24);
        previous = bit;
    }
    fe_combine(&start, &state, x_and_z);
    fe_to_projective(r, &start, X_AND_Z);
}

const ctc_operations CTC_OPERATIONS(CTC_CURVE, ifma) = {
    .ladder = ladder,
    /* A step names 5 elements and the ladder 2, and the products spill about as many again. */
    .stack_bytes = 20 * sizeof(fe),
};

#endif
