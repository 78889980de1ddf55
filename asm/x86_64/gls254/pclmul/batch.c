/* This back end's batches. */
#define GLS254_CONFIG "x86_64/gls254/pclmul/config.h"
#define GLS254_IN_PLANES

#include "x86_64/gls254/batch/commitments.h"
