#define COMMITMENTS gls254_commitments_vpclmul256_var
#define INVERT_HALF gls254_invert_half_pclmul
#include "x86_64/gls254/batch/commitments.h"
