/* The group law of -x^2 + y^2 = 1 + d x^2 y^2 on two points at once, each spread over four lanes, in the
 * extended coordinates of Hisil, Wong, Carter and Dawson ("Twisted Edwards curves revisited"), whose letters
 * these are. It has no exceptional case on edwards25519, nor among points of odd order on any such curve. */
#ifndef CTC_IFMA_EDWARDS_LAW_H
#define CTC_IFMA_EDWARDS_LAW_H

#include "x86_64/curves/ifma/combine.h"

_Static_assert(FE_WEIGHT >= 4, "the heaviest sum is a double's F");

/* The lanes of a point, where T = X Y / Z. Those of an addend are Y - X, Y + X, 2 Z and 2d T. */
enum { X, Y, Z, T };

/* A table's rows for the first point, and then for the second: rows(h) counts lanes from h. */
#define BOTH_POINTS(rows) {rows(0), rows(4)}

/* A result is (E F : G H : F G : E H), given the lanes of those four. */
#define FINISH(h, E, F, G, H)                                                                                \
    {h + E, h + F}, {h + G, h + H}, {h + F, h + G},                                                          \
    {                                                                                                        \
        h + E, h + H                                                                                         \
    }

/* Squares X, Y, Z and X + Y, and finishes with H, G, F and E as `from_squares` makes them of those. */
CTF_INLINE void map_by_squares(fe_loose *p, const combination from_squares)
{
#define TO_SQUARE(h)                                                                                         \
    {{1, h + X}}, {{1, h + Y}}, {{1, h + Z}},                                                                \
    {                                                                                                        \
        {1, h + X},                                                                                          \
        {                                                                                                    \
            1, h + Y                                                                                         \
        }                                                                                                    \
    }
#define FINISH_SQUARES(h) FINISH(h, 3, 2, 1, 0)
    static const combination to_square = BOTH_POINTS(TO_SQUARE);
    static const factor_lanes finish = BOTH_POINTS(FINISH_SQUARES);
    fe values;

    fe_combine(p, p, to_square);
    fe_carry(&values, p);
    fe_sqr(p, &values);
    fe_combine(p, p, from_squares);
    fe_carry(&values, p);
    fe_products(p, &values, &values, finish);
}

/* H = Y^2 + s X^2, G = Y^2 - s X^2, F = 2 Z^2 + t X^2 - Y^2, and E = 2 X Y. */
#define FROM_SQUARES(h, s, t)                                                                                \
    {{s, h + X}, {1, h + Y}}, {{1, h + Y}, {0}, {-(s), h + X}}, {{2, h + Z}, {t, h + X}, {-1, h + Y}},       \
    {                                                                                                        \
        {1, h + T}, {-1, h + X},                                                                             \
        {                                                                                                    \
            -1, h + Y                                                                                        \
        }                                                                                                    \
    }

CTF_INLINE void point_double(fe_loose *p)
{
#define DOUBLE(h) FROM_SQUARES(h, 1, 1)
    static const combination from_squares = BOTH_POINTS(DOUBLE);

    map_by_squares(p, from_squares);
}

/* The maps of curves/edwards/isogeny.h, from the curve with a = 1 to its model and back. They do not read T.
 */
static inline void point_to_model(fe_loose *p)
{
#define TO_MODEL(h) FROM_SQUARES(h, 1, -1)
    static const combination from_squares = BOTH_POINTS(TO_MODEL);

    map_by_squares(p, from_squares);
}

static inline void point_from_model(fe_loose *p)
{
#define FROM_MODEL(h) FROM_SQUARES(h, -1, 1)
    static const combination from_squares = BOTH_POINTS(FROM_MODEL);

    map_by_squares(p, from_squares);
}

/* p += q. The addend holds d already. */
static CTF_NOINLINE void point_add(fe_loose *p, const fe *q, const fe *two_d)
{
#define TO_FACTORS(h)                                                                                        \
    {{-1, h + X}, {1, h + Y}}, {{1, h + Y}, {1, h + X}}, {{1, h + Z}},                                       \
    {                                                                                                        \
        {                                                                                                    \
            1, h + T                                                                                         \
        }                                                                                                    \
    }
    /* The products are A, B, D and C, which give E = B - A, H = B + A, G = D + C and F = D - C. */
#define FROM_PRODUCTS(h)                                                                                     \
    {{-1, h + 0}, {1, h + 1}}, {{1, h + 1}, {1, h + 0}}, {{1, h + 2}, {1, h + 3}},                           \
    {                                                                                                        \
        {-1, h + 3}, {1, h + 2}                                                                              \
    }
#define FINISH_SUM(h) FINISH(h, 0, 3, 2, 1)
    static const combination to_factors = BOTH_POINTS(TO_FACTORS), from_products = BOTH_POINTS(FROM_PRODUCTS);
    static const factor_lanes finish = BOTH_POINTS(FINISH_SUM);
    fe_loose sums;
    fe values;

    (void)two_d;
    fe_combine(&sums, p, to_factors);
    fe_carry(&values, &sums);
    fe_mul(&sums, &values, q);
    fe_combine(&sums, &sums, from_products);
    fe_carry(&values, &sums);
    fe_products(p, &values, &values, finish);
}

/* The addends of the two points. */
static CTF_NOINLINE void point_to_addend(fe_loose *r, const fe_loose *p, const fe *two_d)
{
#define TO_ADDEND(h)                                                                                         \
    {{-1, h + X}, {1, h + Y}}, {{1, h + Y}, {1, h + X}}, {{2, h + Z}},                                       \
    {{0}}
    static const combination to_addend = BOTH_POINTS(TO_ADDEND);
    fe_loose scaled;
    fe carried;

    fe_carry_call(&carried, p);
    fe_mul_call(&scaled, &carried, two_d);
    fe_combine(r, p, to_addend);
    fe_blend(r, r, &scaled, lane_mask(1 << T | 1 << (4 + T)));
}

/* (0 : 1 : 1 : 0), twice. */
static void point_neutral(fe_loose *p, const fe_loose *unit)
{
#define NEUTRAL(h)                                                                                           \
    {{0}}, {{1, h + Y}}, {{1, h + Z}},                                                                       \
    {{0}}
    static const combination neutral = BOTH_POINTS(NEUTRAL);

    fe_combine(p, unit, neutral);
}

#endif
