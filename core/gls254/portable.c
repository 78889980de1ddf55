/* The back end for any processor with a constant-time integer multiplier. */
#include "gls254/scalar_word.h"

#include "gls254/field/clmul_portable.h"
#include "gls254/field/gf127_product.h"
#include "gls254/field/gf127_square.h"
#include "gls254/field/tower.h"

#define GF_LINEAR_COST 14
#include "gls254/curve/operations.h"

const gls254_backend_ops gls254_backend_portable = {.stack_bytes = 10240, GLS254_OPERATIONS};
