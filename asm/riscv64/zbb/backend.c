/* This back end's table of operations. */
#define GLS254_CONFIG "riscv64/zbb/config.h"

#include "gls254/curve/operations.h"

const gls254_backend_ops gls254_backend_zbb = {.stack_bytes = GLS254_STACK_KIB(6), GLS254_OPERATIONS};
