/* The Cortex-M4's part of core/common/processor.h. */
#ifndef CTF_CORTEX_M4_PROCESSOR_H
#define CTF_CORTEX_M4_PROCESSOR_H

#include "cortex_m4/registers.h"

#define GLS254_BACKENDS(X) X(cortex_m4, "cortex-m4", 0)

#endif
