/* This back end's table of operations. */
#define GLS254_CONFIG "cortex_m4/config.h"

#include "gls254/curve/operations.h"

const gls254_backend_ops gls254_backend_cortex_m4 = {.stack_bytes = GLS254_STACK_KIB(4), GLS254_OPERATIONS};
