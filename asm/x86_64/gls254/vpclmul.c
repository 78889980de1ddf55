/* The back end for x86-64 since Ice Lake and Zen 3. */
#include "x86_64/gls254/field_vpclmul.h"

#include "common/cpu.h"
#include "gls254/curve/operations.h"

const gls254_backend_ops gls254_backend_vpclmul = {.name = "vpclmul",
                                                   .needs = CTF_CPU_AVX2 | CTF_CPU_BMI2 | CTF_CPU_PCLMUL |
                                                            CTF_CPU_VPCLMUL,
                                                   .stack_bytes = 6144,
                                                   GLS254_OPERATIONS};
