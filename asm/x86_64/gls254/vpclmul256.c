/* The back end for VPCLMULQDQ without AVX-512: Zen 3, and Intel's desktop and laptop cores since Alder Lake.
 */
#define LANE_COUNT 2
#define LANE_OPS gls254_two_lanes
#include "x86_64/gls254/vpclmul.h"

const gls254_backend_ops gls254_backend_vpclmul256 = {.stack_bytes = 7168,
                                                      .compress = gls254_compress_avx2,
                                                      BATCH_OPERATIONS(gls254_commitments_vpclmul256_var, 11),
                                                      VPCLMUL_OPERATIONS};
