/* The formulas of the Weierstrass curves, over handles. */
#include "curves/weierstrass/law.h"
#include "curves/weierstrass/odd_multiples.h"

EXPORT(point_double);
EXPORT(point_add_distinct);
EXPORT(point_add_complete);
EXPORT(point_add_var);
EXPORT(affine_negate_if);
EXPORT(curve_cubic);
EXPORT(odd_multiples);
