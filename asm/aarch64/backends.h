/* The AArch64 part of core/gls254/backend.c. */
#ifndef GLS254_AARCH64_BACKENDS_H
#define GLS254_AARCH64_BACKENDS_H

#include "gls254/backend.h"

extern const gls254_backend_ops gls254_backend_pmull;

#define GLS254_BACKEND_LIST &gls254_backend_pmull, &gls254_backend_portable

#endif
