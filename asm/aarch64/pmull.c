/* The back end for ARMv8 processors with the 64-bit polynomial multiplier. */
#include "aarch64/field_pmull.h"
#include "common/cpu.h"

#include "gls254/curve/operations.h"

const gls254_backend_ops gls254_backend_pmull = {.stack_bytes = 6144, GLS254_OPERATIONS};
