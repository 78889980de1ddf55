#define LANES 4
#define COMMITMENTS gls254_commitments_vpclmul_var
#include "x86_64/gls254/batch/commitments.h"
