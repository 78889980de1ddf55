/* ctf_clear_registers(), which core/common/processor.h describes. */
#ifndef CTF_CORTEX_M4_REGISTERS_H
#define CTF_CORTEX_M4_REGISTERS_H

static inline void ctf_clear_registers(void)
{
    __asm__ volatile(".irp r, r0, r1, r2, r3, r12\n"
                     "mov \\r, #0\n"
                     ".endr"
                     :
                     :
                     : "r0", "r1", "r2", "r3", "r12");
}

#endif
