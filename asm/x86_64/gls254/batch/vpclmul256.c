#define COMMITMENTS gls254_commitments_vpclmul256_var
#include "x86_64/gls254/batch/commitments.h"
