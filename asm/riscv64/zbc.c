/* The back end for RISC-V cores with carry-less multiplication: Zbc, or its subset Zbkc. */
#include "riscv64/field_zbc.h"
#include "common/cpu.h"

#include "gls254/curve/operations.h"

const gls254_backend_ops gls254_backend_zbc = {.stack_bytes = 6144, GLS254_OPERATIONS};
