/* An eight-lane field over handles, which stands in for a curve's header and for vectors.h.
 *
 * Limb h of a loose element counts how often it holds the value with handle h. So the shipped code adds,
 * scales and moves limbs as it always does, and a carry sees exactly which sum it was given. A tight element
 * keeps a handle in its first limb. */
#ifndef TESTS_PROOFS_SYMBOLIC_X8_H
#define TESTS_PROOFS_SYMBOLIC_X8_H

#include "../formulas/symbolic.h"

#define IFMA_CURVE_HEADER "common/ct.h"
#define IFMA_FIELD symbolic
#define CTC_MAY_INLINE_PRODUCTS 0
#define CTC_IFMA_VECTORS_H

typedef uint64_t ctf_u64x8 __attribute__((vector_size(64), aligned(8)));

enum { HANDLES = 256, symbolic_weight = WEIGHT };

typedef struct {
    ctf_u64x8 w64[HANDLES];
} symbolic;

typedef struct {
    ctf_u64x8 w64[HANDLES];
} symbolic_loose;

#define EACH_LANE(l) for (int l = 0; l < 8; l++) /* NOLINT(bugprone-macro-parentheses) */
#define LANE_WISE(expression)                                                                                \
    ctf_u64x8 r = {0};                                                                                       \
    EACH_LANE (l)                                                                                            \
        r[l] = (expression);                                                                                 \
    return r

static inline ctf_u64x8 ctf_splat_x8(uint64_t x)
{
    LANE_WISE(x);
}

static inline ctf_u64x8 vector_permute(ctf_u64x8 x, ctf_u64x8 order)
{
    LANE_WISE(x[order[l] % 8]);
}

static inline ctf_u64x8 vector_swap_pairs(ctf_u64x8 x)
{
    LANE_WISE(x[l ^ 1]);
}

static inline ctf_u64x8 vector_shift(ctf_u64x8 x, ctf_u64x8 counts)
{
    LANE_WISE(counts[l] < 64 ? x[l] << counts[l] : 0);
}

static inline ctf_u64x8 vector_add_in(unsigned set, ctf_u64x8 x, ctf_u64x8 y)
{
    LANE_WISE(set >> l & 1 ? x[l] + y[l] : x[l]);
}

static inline ctf_u64x8 vector_subtract_in(unsigned set, ctf_u64x8 x, ctf_u64x8 y)
{
    return vector_add_in(set, x, -y);
}

/* The handle of one lane, which may be a sum of up to `weight` values. */
static inline handle lane_value(const symbolic_loose *a, int lane, handle weight)
{
    uint64_t counts[HANDLES];

    for (int h = 0; h < HANDLES; h++)
        counts[h] = a->w64[h][lane];
    return operate("sum", HANDLES, weight, counts);
}

/* Lane l of r is `count` times values[l stride]. */
static inline void set_loose(symbolic_loose *r, const handle *values, int stride, uint64_t count)
{
    *r = (symbolic_loose){0};
    EACH_LANE (l)
        r->w64[values[l * stride]][l] = count;
}

static inline void symbolic_carry(symbolic *r, const symbolic_loose *a)
{
    *r = (symbolic){0};
    EACH_LANE (l)
        r->w64[0][l] = lane_value(a, l, WEIGHT);
}

static inline void symbolic_mul(symbolic_loose *r, const symbolic *a, const symbolic *b)
{
    handle products[8];

    EACH_LANE (l)
        products[l] = operate("mul", (handle)a->w64[0][l], (handle)b->w64[0][l], NULL);
    set_loose(r, products, 1, 1);
}

#define symbolic_sqr(r, a) symbolic_mul(r, a, a)

static inline void symbolic_scale_add(symbolic *r, const symbolic *a, ctf_u64x8 k, const symbolic_loose *b)
{
    EACH_LANE (l) {
        const handle scaled = operate("scale", (handle)a->w64[0][l], (handle)k[l], NULL);

        r->w64[0][l] = operate("add", scaled, lane_value(b, l, 1), NULL);
    }
}

static inline void set_tight(symbolic *r, const handle *values, int stride)
{
    *r = (symbolic){0};
    EACH_LANE (l)
        r->w64[0][l] = values[l * stride];
}

static inline void get_lanes(handle values[8], const symbolic_loose *a, handle weight)
{
    EACH_LANE (l)
        values[l] = lane_value(a, l, weight);
}

#endif
