/* The RISC-V part of core/gls254/backend.c. */
#ifndef GLS254_RISCV64_BACKENDS_H
#define GLS254_RISCV64_BACKENDS_H

#include "gls254/backend.h"

extern const gls254_backend_ops gls254_backend_zbc, gls254_backend_zbb;

#define GLS254_BACKEND_LIST &gls254_backend_zbc, &gls254_backend_zbb, &gls254_backend_portable

static inline void arch_clear_registers(unsigned backend_needs)
{
    (void)backend_needs;
    __asm__ volatile(".irp r, a0, a1, a2, a3, a4, a5, a6, a7, t0, t1, t2, t3, t4, t5, t6\n"
                     "li \\r, 0\n"
                     ".endr"
                     :
                     :
                     : "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4", "t5",
                       "t6");
}

#endif
