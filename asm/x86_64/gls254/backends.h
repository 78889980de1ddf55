/* The x86-64 part of core/gls254/backend.c. */
#ifndef GLS254_X86_64_BACKENDS_H
#define GLS254_X86_64_BACKENDS_H

#include "gls254/backend.h"

extern const gls254_backend_ops gls254_backend_vpclmul, gls254_backend_vpclmul256, gls254_backend_pclmul;

gls254_compressor gls254_compress_avx2;

#define GLS254_BACKEND_LIST                                                                                  \
    &gls254_backend_vpclmul, &gls254_backend_vpclmul256, &gls254_backend_pclmul, &gls254_backend_portable

#endif
