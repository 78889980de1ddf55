/* The group law of -x^2 + y^2 = 1 + d x^2 y^2 on two points at once, each spread over four lanes, in the
 * extended coordinates of Hisil, Wong, Carter and Dawson ("Twisted Edwards curves revisited"), whose letters
 * these are. It has no exceptional case on edwards25519, nor among points of odd order on any such curve. */
#ifndef CTC_IFMA_EDWARDS_LAW_H
#define CTC_IFMA_EDWARDS_LAW_H

#include "x86_64/curves/ifma/combine.h"

_Static_assert(FE_WEIGHT >= 4, "the heaviest sum is a double's F");

/* The lanes of a point, where T = X Y / Z. Those of an addend are Y - X, Y + X, 2 Z and 2d T. */
enum { X, Y, Z, T };

/* The lanes of the squares of X, Y, Z and X + Y. */
enum { XX, YY, ZZ, SUM_SQUARED };

/* p = (E F : G H : F G : E H), where the rows of `from_squares` make H, G, F and E of those squares. */
CTF_INLINE void map_by_squares(fe_loose *p, const combination from_squares)
{
    enum { H, G, F, E };
    static const combination to_square = {{{1, X}}, {{1, Y}}, {{1, Z}}, {{1, X}, {1, Y}}};
    static const factor_lanes finish = {[X] = {E, F}, [Y] = {G, H}, [Z] = {F, G}, [T] = {E, H}};
    fe values;

    fe_combine_halves(p, p, to_square);
    fe_carry(&values, p);
    fe_sqr(p, &values);
    fe_combine_halves(p, p, from_squares);
    fe_carry(&values, p);
    fe_products_halves(p, &values, &values, finish);
}

/* H and F have the other sign than in the paper, which negates all four coordinates alike. */
CTF_INLINE void point_double(fe_loose *p)
{
    static const combination from_squares = {
        {{1, XX}, {1, YY}},
        {{1, YY}, {0}, {-1, XX}},
        {{2, ZZ}, {1, XX}, {-1, YY}},
        {{1, SUM_SQUARED}, {-1, XX}, {-1, YY}},
    };

    map_by_squares(p, from_squares);
}

/* The maps of curves/edwards/isogeny.h: from the curve with a = 1 to its model, and back. */
static inline void point_to_model(fe_loose *p)
{
    static const combination from_squares = {
        {{1, XX}, {1, YY}},
        {{1, YY}, {-1, XX}},
        {{2, ZZ}, {-1, XX}, {-1, YY}},
        {{1, SUM_SQUARED}, {-1, XX}, {-1, YY}},
    };

    map_by_squares(p, from_squares);
}

static inline void point_from_model(fe_loose *p)
{
    static const combination from_squares = {
        {{-1, XX}, {1, YY}},
        {{1, YY}, {1, XX}},
        {{2, ZZ}, {1, XX}, {-1, YY}},
        {{1, SUM_SQUARED}, {-1, XX}, {-1, YY}},
    };

    map_by_squares(p, from_squares);
}

/* p += q. */
static CTF_NOINLINE void point_add(fe_loose *p, const fe *q)
{
    static const combination to_factors = {{{-1, X}, {1, Y}}, {{1, Y}, {1, X}}, {{1, Z}}, {{1, T}}};
    enum { A, B, D, C };
    enum { E, H, G, F };
    static const combination from_products = {
        [E] = {{-1, A}, {1, B}},
        [H] = {{1, B}, {1, A}},
        [G] = {{1, D}, {1, C}},
        [F] = {{-1, C}, {1, D}},
    };
    static const factor_lanes finish = {[X] = {E, F}, [Y] = {G, H}, [Z] = {F, G}, [T] = {E, H}};
    fe_loose sums;
    fe values;

    fe_combine_halves(&sums, p, to_factors);
    fe_carry(&values, &sums);
    fe_mul(&sums, &values, q);
    fe_combine_halves(&sums, &sums, from_products);
    fe_carry(&values, &sums);
    fe_products_halves(p, &values, &values, finish);
}

/* The addends of the two points. */
static CTF_NOINLINE void point_to_addend(fe_loose *r, const fe_loose *p, const fe *two_d)
{
    static const combination to_addend = {{{-1, X}, {1, Y}}, {{1, Y}, {1, X}}, {{2, Z}}};
    fe_loose scaled;
    fe carried;

    fe_carry_call(&carried, p);
    fe_mul_call(&scaled, &carried, two_d);
    fe_combine_halves(r, p, to_addend);
    fe_blend(r, r, &scaled, lane_mask(1 << T | 1 << (HALF_LANES + T)));
}

/* (0 : 1 : 1 : 0), twice. */
static void point_neutral(fe_loose *p, const fe_loose *unit)
{
    static const combination neutral = {[Y] = {{1, Y}}, [Z] = {{1, Z}}};

    fe_combine_halves(p, unit, neutral);
}

#endif
