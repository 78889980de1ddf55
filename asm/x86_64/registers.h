/* This processor's part of core/common/registers.h. */
#ifndef CTF_X86_64_REGISTERS_H
#define CTF_X86_64_REGISTERS_H

#include "common/cpu.h"

#define VECTOR_REGISTERS                                                                                     \
    "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11",        \
        "xmm12", "xmm13", "xmm14", "xmm15"

static inline void ctf_clear_registers(unsigned features)
{
    if (features & CTF_CPU_AVX2)
        __asm__ volatile("vzeroupper");
    __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "pxor %%xmm\\n, %%xmm\\n\n"
                     ".endr\n"
                     ".irp r, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d\n"
                     "xor %%\\r, %%\\r\n"
                     ".endr"
                     :
                     :
                     : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", VECTOR_REGISTERS);
}

#endif
