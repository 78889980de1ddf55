#define LANES 4
#define COMMITMENTS gls254_commitments_vpclmul_var
#define INVERT_HALF gls254_invert_half_vpclmul
#include "x86_64/gls254/batch/commitments.h"
