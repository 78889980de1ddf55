/* The RISC-V part of core/gls254/backend.c. */
#ifndef GLS254_RISCV64_BACKENDS_H
#define GLS254_RISCV64_BACKENDS_H

#include "gls254/backend.h"

extern const gls254_backend_ops gls254_backend_zbc, gls254_backend_zbb;

#define GLS254_BACKEND_LIST &gls254_backend_zbc, &gls254_backend_zbb, &gls254_backend_portable

#endif
