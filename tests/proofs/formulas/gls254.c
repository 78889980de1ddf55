/* The group law of GLS254, over handles. */
#define GLS254_CONFIG "../tests/proofs/formulas/gls254_field.h"

#include "gls254/curve/affine_law.h"
#include "gls254/curve/doubling_chain.h"

EXPORT(point_scale);
EXPORT(point_unscale);
EXPORT(point_add);
EXPORT(point_add_mixed);
EXPORT(point_add_affine);
EXPORT(point_double);
EXPORT(point_negate_if);
EXPORT(affine_negate_if);
EXPORT(point_zeta);
EXPORT(affine_zeta);
EXPORT(affine_chord);
EXPORT(tangent_x);
EXPORT(tangent_denominator);
EXPORT(tangent_power);
EXPORT(tangent_ww);
EXPORT(chain_start);
EXPORT(chain_step);
EXPORT(chain_point);
EXPORT(chain_point_undo);
