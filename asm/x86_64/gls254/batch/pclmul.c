#define COMMITMENTS gls254_commitments_pclmul_var
#include "x86_64/gls254/batch/commitments.h"
