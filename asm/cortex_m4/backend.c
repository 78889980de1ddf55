/* The back end for the Cortex-M4. */
#include "cortex_m4/field.h"

/* For a boot loader, only the group formulas are compiled for speed, and all around them for size. */
#ifdef GLS254_VERIFY_ONLY
#define GLS254_FORMULA static __attribute__((hot, unused))
#define GLS254_ROUTINE static __attribute__((cold, unused))
#endif

#include "gls254/curve/operations.h"

const gls254_backend_ops gls254_backend_cortex_m4 = {.stack_bytes = 4096, GLS254_OPERATIONS};
