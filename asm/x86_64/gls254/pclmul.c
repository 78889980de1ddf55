/* The back end for x86-64 since Haswell and Excavator. */
#include "x86_64/gls254/field_pclmul.h"

#include "common/cpu.h"
#include "gls254/curve/operations.h"
#include "x86_64/gls254/backends.h"

const gls254_backend_ops gls254_backend_pclmul = {.stack_bytes = 6144,
                                                  .compress = gls254_compress_avx2,
                                                  BATCH_OPERATIONS(gls254_commitments_pclmul_var, 11),
                                                  GLS254_OPERATIONS};
