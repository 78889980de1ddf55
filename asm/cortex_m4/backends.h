/* The Cortex-M4 part of core/gls254/backend.c. */
#ifndef GLS254_CORTEX_M4_BACKENDS_H
#define GLS254_CORTEX_M4_BACKENDS_H

#include "gls254/backend.h"

extern const gls254_backend_ops gls254_backend_cortex_m4;

#define GLS254_BACKEND_LIST &gls254_backend_cortex_m4

#endif
