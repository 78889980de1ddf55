/* Intel's "MXCSR Configuration Dependent Timing": on its processors without the MCDT_NO bit, vector integer
 * multiplications (PMULUDQ, PMULDQ, VPMADD52 and others) may retire a cycle later for some operands, unless
 * MXCSR holds 0x1FBF. The fences keep them from running before it is set, or after it is restored. */
#ifndef CTF_X86_64_TIMING_H
#define CTF_X86_64_TIMING_H

#include "common/cpu.h"

#define CTF_HAS_TIMING_MODE 1

/* The usual controls, 0x1F80, with all six exception flags raised. */
enum { CTF_STEADY_MXCSR = 0x1FBF };

/* Returns the caller's MXCSR. A call inside another finds it set, and pays for no fence. */
static inline unsigned ctf_steady_mxcsr(void)
{
    const unsigned steady = CTF_STEADY_MXCSR;
    unsigned before;

    __asm__ volatile("stmxcsr %0" : "=m"(before));
    if (before != steady)
        __asm__ volatile("ldmxcsr %0; lfence" : : "m"(steady) : "memory");
    return before;
}

static inline unsigned ctf_timing_enter(void)
{
    return ctf_cpu_features() & CTF_CPU_MCDT ? ctf_steady_mxcsr() : CTF_STEADY_MXCSR;
}

static inline void ctf_timing_leave(const unsigned *before)
{
    if (*before != CTF_STEADY_MXCSR)
        __asm__ volatile("lfence; ldmxcsr %0" : : "m"(*before) : "memory");
}

#endif
