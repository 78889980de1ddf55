/* The back end for RISC-V cores without carry-less multiplication, such as the SiFive U74. */
#include "riscv64/field_zbb.h"
#include "common/cpu.h"

#include "gls254/curve/operations.h"

const gls254_backend_ops gls254_backend_zbb = {.stack_bytes = 6144, GLS254_OPERATIONS};
