/* The group law of y^2 = x^3 + a x + b on one point, spread over the lanes, for CTC_A = -3 or 0.
 *
 * These are the complete projective formulas of Renes, Costello and Batina ("Complete addition formulas for
 * prime order elliptic curves"): they hold for all points, so no case is exceptional. With XX = X1 X2,
 * XY = X1 Y2 + X2 Y1 and so on, and
 *
 *     M = YY - a XZ - 3b ZZ    C = a XX + 3b XZ - a^2 ZZ
 *     P = YY + a XZ + 3b ZZ    D = 3 XX + a ZZ
 *
 * a sum is (XY M - YZ C : P M + D C : YZ P + XY D). A double has the simpler Z = 8 Y^3 Z. */
#ifndef CTC_IFMA_WEIERSTRASS_LAW_H
#define CTC_IFMA_WEIERSTRASS_LAW_H

#include "x86_64/curves/ifma/combine.h"

/* The lanes of a point. An addition reads only the first four, which we call an addend. Where a = -3, the
 * others save a doubling its layer of products by b: U = -b Z, and V = 2X + U. */
enum { X, Y, Z, X_PLUS_Z, X_MINUS_Z, U, V, SPARE };

/* The first layer of an addition. XZ is BOTH - XX - ZZ. */
enum { XX, YY, ZZ, BOTH, X1_Y2, Y1_X2, Y1_Z2, Z1_Y2 };
static const factor_lanes cross_products = {
    [XX] = {X, X},    [YY] = {Y, Y},    [ZZ] = {Z, Z},    [BOTH] = {X_PLUS_Z, X_PLUS_Z},
    [X1_Y2] = {X, Y}, [Y1_X2] = {Y, X}, [Y1_Z2] = {Y, Z}, [Z1_Y2] = {Z, Y},
};

/* A doubling: products of the point's lanes and sums of those, twice over. */
CTF_INLINE void two_layers(fe_loose *p, const factor_lanes first, const combination middle,
                           const factor_lanes second, const combination last)
{
    fe values;

    fe_carry(&values, p);
    fe_products(p, &values, &values, first);
    fe_combine(p, p, middle);
    fe_carry(&values, p);
    fe_products(p, &values, &values, second);
    fe_combine(p, p, last);
}

#if CTC_A == -3

_Static_assert(FE_WEIGHT >= 16, "the heaviest sum is a double's V");

CTF_INLINE void point_double(fe_loose *p)
{
    /* Here M = Y^2 + 3 Z V, P = Y^2 - 3 Z V, D = 3 (X^2 - Z^2) and C = 3 D - 6 X V. */
    enum { XY, YZ, Y2, YU, M, P, MINUS_C, MINUS_D };
    static const factor_lanes first = {
        [XY] = {X, Y}, [YZ] = {Y, Z}, [Y2] = {Y, Y},      [YU] = {Y, U},
        [M] = {Z, V},  [P] = {Z, V},  [MINUS_C] = {X, V}, [MINUS_D] = {X_PLUS_Z, X_MINUS_Z},
    };
    static const combination middle = {
        [XY] = {{1, XY}},
        [YZ] = {{1, YZ}},
        [Y2] = {{1, Y2}},
        [YU] = {{1, YU}},
        [M] = {{3, M}, {1, Y2}},
        [P] = {{-3, P}, {1, Y2}},
        [MINUS_C] = {{6, MINUS_C}, {-9, MINUS_D}},
        [MINUS_D] = {{-3, MINUS_D}},
    };
    static const factor_lanes second = {
        [X] = {XY, M},          [Y] = {P, M},   [Z] = {Y2, YZ},      [X_PLUS_Z] = {Y2, YZ},
        [X_MINUS_Z] = {Y2, YZ}, [U] = {Y2, YU}, [V] = {YZ, MINUS_C}, [SPARE] = {MINUS_D, MINUS_C},
    };
    static const combination last = {
        [X] = {{2, X}, {2, V}},
        [Y] = {{1, Y}, {1, SPARE}},
        [Z] = {{8, Z}},
        [X_PLUS_Z] = {{8, X_PLUS_Z}, {2, V}, {2, X}},
        [X_MINUS_Z] = {{-8, X_MINUS_Z}, {2, V}, {2, X}},
        [U] = {{8, U}},
        [V] = {{4, V}, {8, U}, {4, X}},
    };

    two_layers(p, first, middle, second, last);
}

/* p += q, where every lane of `minus_b` is -b. Three layers, of which the second multiplies by that. */
static CTF_NOINLINE void point_add(fe_loose *p, const fe *q, const fe *minus_b)
{
    enum { SUM_XX = XX, SUM_YY = YY, SUM_XY, SUM_YZ, SUM_ZZ, SUM_ZZ_AGAIN, SUM_XZ };
    static const combination to_sums = {
        [SUM_XX] = {{1, XX}},
        [SUM_YY] = {{1, YY}},
        [SUM_XY] = {{1, X1_Y2}, {1, Y1_X2}},
        [SUM_YZ] = {{1, Y1_Z2}, {1, Z1_Y2}},
        [SUM_ZZ] = {{1, ZZ}},
        [SUM_ZZ_AGAIN] = {{1, ZZ}},
        [SUM_XZ] = {{1, BOTH}, {-1, XX}, {-1, ZZ}},
    };
    /* XY_U and YZ_U are XY and YZ times -b. Each value has a part without b, and a part with it. */
    enum { XY, YZ, XY_U, YZ_U, M, P, MINUS_C, D };
    static const combination without_b = {
        [XY] = {{1, SUM_XY}},
        [YZ] = {{1, SUM_YZ}},
        [M] = {{1, SUM_YY}, {3, SUM_XZ}},
        [P] = {{1, SUM_YY}, {-3, SUM_XZ}},
        [MINUS_C] = {{3, SUM_XX}, {9, SUM_ZZ}},
        [D] = {{3, SUM_XX}, {-3, SUM_ZZ}},
    };
    static const combination with_b = {
        [XY_U] = {{1, SUM_XY}},     [YZ_U] = {{1, SUM_YZ}},    [M] = {{3, SUM_ZZ}},
        [P] = {{-3, SUM_ZZ_AGAIN}}, [MINUS_C] = {{3, SUM_XZ}},
    };
    /* Each of X, Y, Z and U is made of two neighbouring products. */
    static const factor_lanes third = {{XY, M}, {YZ, MINUS_C}, {P, M},    {D, MINUS_C},
                                       {YZ, P}, {XY, D},       {YZ_U, P}, {XY_U, D}};
    enum { NEW_X = 0, NEW_Y = 2, NEW_Z = 4, NEW_U = 6 };
    static const combination pairs = {
        [NEW_X] = {{1, 0}, {1, 1}},
        [NEW_Y] = {{1, 2}, {-1, 3}},
        [NEW_Z] = {{1, 4}, {1, 5}},
        [NEW_U] = {{1, 6}, {1, 7}},
    };
    static const combination last = {
        [X] = {{1, NEW_X}},
        [Y] = {{1, NEW_Y}},
        [Z] = {{1, NEW_Z}},
        [X_PLUS_Z] = {{1, NEW_X}, {1, NEW_Z}},
        [X_MINUS_Z] = {{1, NEW_X}, {-1, NEW_Z}},
        [U] = {{1, NEW_U}},
        [V] = {{2, NEW_X}, {1, NEW_U}},
    };
    fe_loose products, sums;
    fe values;

    fe_carry(&values, p);
    fe_products_warm(&products, &values, q, cross_products);
    fe_combine(&sums, &products, to_sums);
    fe_carry(&values, &sums);
    fe_combine(&sums, &sums, without_b);
    fe_mul_warm(&products, &values, minus_b);
    fe_combine_onto(&sums, &sums, &products, with_b, LANES);
    fe_carry(&values, &sums);
    fe_products_warm(&products, &values, &values, third);
    fe_combine(&sums, &products, pairs);
    fe_combine(p, &sums, last);
}

#else

/* With a = 0, b is small enough to be a factor in a combination. */
_Static_assert(FE_WEIGHT >= 9 * IFMA_B + 1, "the heaviest sum is a double's M");

CTF_INLINE void point_double(fe_loose *p)
{
    /* With B = 3b Z^2, M = Y^2 - 3 B and P = Y^2 + B, the double is (2 X Y M : P M + 8 B Y^2 : 8 Y^3 Z). */
    enum { XY, YZ, Y2, B, M, P };
    static const factor_lanes first = {
        [XY] = {X, Y}, [YZ] = {Y, Z}, [Y2] = {Y, Y}, [B] = {Z, Z}, [M] = {Z, Z}, [P] = {Z, Z}};
    static const combination middle = {
        [XY] = {{1, XY}},
        [YZ] = {{1, YZ}},
        [Y2] = {{1, Y2}},
        [B] = {{3 * IFMA_B, B}},
        [M] = {{-9 * IFMA_B, M}, {1, Y2}},
        [P] = {{3 * IFMA_B, P}, {1, Y2}},
    };
    static const factor_lanes second = {
        [X] = {XY, M}, [Y] = {P, M}, [Z] = {Y2, YZ}, [X_PLUS_Z] = {Y2, YZ}, [SPARE] = {B, Y2},
    };
    static const combination last = {
        [X] = {{2, X}},
        [Y] = {{1, Y}, {8, SPARE}},
        [Z] = {{8, Z}},
        [X_PLUS_Z] = {{8, X_PLUS_Z}, {2, X}},
    };

    two_layers(p, first, middle, second, last);
}

/* p += q, in two layers. */
static CTF_NOINLINE void point_add(fe_loose *p, const fe *q, const fe *minus_b)
{
    enum { D = XX, M = YY, P = ZZ, MINUS_C = BOTH, XY = X1_Y2, YZ = Y1_Z2 };
    static const combination middle = {
        [D] = {{3, XX}},
        [M] = {{1, YY}, {-3 * IFMA_B, ZZ}},
        [P] = {{3 * IFMA_B, ZZ}, {1, YY}},
        [MINUS_C] = {{-3 * IFMA_B, BOTH}, {3 * IFMA_B, XX}, {3 * IFMA_B, ZZ}},
        [XY] = {{1, X1_Y2}, {1, Y1_X2}},
        [YZ] = {{1, Y1_Z2}, {1, Z1_Y2}},
    };
    /* Each of X, Y and Z is the sum of a product in its own lane and one four lanes on. */
    static const factor_lanes second = {[X] = {XY, M},           [Y] = {P, M},           [Z] = {YZ, P},
                                        [4 + X] = {YZ, MINUS_C}, [4 + Y] = {D, MINUS_C}, [4 + Z] = {XY, D}};
    static const combination pairs = {
        [X] = {{1, X}, {1, 4 + X}}, [Y] = {{1, Y}, {-1, 4 + Y}}, [Z] = {{1, Z}, {1, 4 + Z}}};
    static const combination last = {
        [X] = {{1, X}}, [Y] = {{1, Y}}, [Z] = {{1, Z}}, [X_PLUS_Z] = {{1, X}, {1, Z}}};
    fe_loose sums;
    fe values;

    (void)minus_b;
    fe_carry(&values, p);
    fe_products(&sums, &values, q, cross_products);
    fe_combine(&sums, &sums, middle);
    fe_carry(&values, &sums);
    fe_products(&sums, &values, &values, second);
    fe_combine(&sums, &sums, pairs);
    fe_combine(p, &sums, last);
}

#endif

#endif
