/* The back end for VPCLMULQDQ with AVX-512: servers since Ice Lake and Zen 4. */
#define LANE_COUNT 4
#define LANE_OPS gls254_four_lanes
#include "x86_64/gls254/vpclmul.h"

const gls254_backend_ops gls254_backend_vpclmul = {.name = "vpclmul",
                                                   .needs = VPCLMUL_NEEDS | CTF_CPU_AVX512,
                                                   .stack_bytes = 8192,
                                                   BATCH_OPERATIONS(gls254_commitments_vpclmul_var, 20),
                                                   VPCLMUL_OPERATIONS};
