/* The four-lane formulas of asm/x86_64/curves/adx, over handles. This file stands in for its lane_moves.h. */
#define LANES 4
#include "curves/field.h"

#define CTC_X86_64_LANE_MOVES_H

typedef uint64_t ctf_u64x4 __attribute__((vector_size(32), aligned(1)));

enum { LANE_0 = 1, LANE_1 = 2, LANE_2 = 4, LANE_3 = 8 };

/* Lane i of r is lane order[i] of a. */
static void lanes_permute(void *r, const void *a, ctf_u64x4 order)
{
    const symbolic_loose source = *(const symbolic_loose *)a;

    for (int i = 0; i < LANES; i++)
        ((handle *)r)[i] = source.lane[order[i]];
}

static void lanes_select(void *r, const void *a, const void *b, ctf_u64x4 mask)
{
    for (int i = 0; i < LANES; i++)
        ((handle *)r)[i] = ((const handle *)(mask[i] ? b : a))[i];
}

#define LANES_ORDER(a, b, c, d) ((ctf_u64x4){a, b, c, d})
#define ctf_splat(x) LANES_ORDER(x, x, x, x)
#define lanes_swap_pairs(r, a) lanes_permute(r, a, LANES_ORDER(1, 0, 3, 2))
#define lanes_blend(r, a, b, set) lanes_select(r, a, b, LANES_ORDER(LANE_0, LANE_1, LANE_2, LANE_3) & (set))

/* r = a + b in lanes 0 and 2, and a - b in lanes 1 and 3. */
static void symbolic_add_sub_lazy(fe_loose *r, const fe *a, const fe *b)
{
    for (int i = 0; i < LANES; i++)
        r->lane[i] = operate(i % 2 ? "sub" : "add", a->loose.lane[i], b->loose.lane[i], NULL);
}

/* r = a*b + c*k. */
static void symbolic_loose_mul_add(fe *r, const fe_loose *a, const fe_loose *b, const fe *c, ctf_u64x4 k)
{
    fe product, sum;

    for (int i = 0; i < LANES; i++)
        sum.loose.lane[i] = operate("integer", (uint32_t)k[i], 0, NULL);
    fe_mul(&sum, &sum, c);
    fe_loose_mul(&product, a, b);
    fe_add(&sum, &sum, &product);
    lanes_select(r, &product, &sum, k);
}

#include "x86_64/curves/adx/lane_ladder.h"

/* The portable step's signature, with the half that is doubled chosen by `second`. */
static void step_either_half(handle p[2], handle q[2], const handle *u, uint32_t a24, int second)
{
    const handle one = operate("integer", 1, 0, NULL);
    const ctf_u64x4 first_half = {UINT64_MAX, UINT64_MAX, 0, 0};
    handle *low = second ? q : p, *high = second ? p : q;
    fe state = {{{low[0], low[1], high[0], high[1]}}}, base = {{{one, *u, one, *u}}};

    ladder_step(&state, &base, second ? ~first_half : first_half,
                second ? LANES_ORDER(3, 2, 2, 3) : LANES_ORDER(0, 1, 1, 0), a24);
    for (int i = 0; i < 2; i++) {
        low[i] = state.loose.lane[i];
        high[i] = state.loose.lane[2 + i];
    }
}

EXPORT(step_either_half);
EXPORT(ladder);
