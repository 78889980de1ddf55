/* ctf_clear_registers(), which core/common/processor.h describes. */
#ifndef CTF_RISCV64_REGISTERS_H
#define CTF_RISCV64_REGISTERS_H

static inline void ctf_clear_registers(void)
{
    __asm__ volatile(".irp r, a0, a1, a2, a3, a4, a5, a6, a7, t0, t1, t2, t3, t4, t5, t6\n"
                     "li \\r, 0\n"
                     ".endr"
                     :
                     :
                     : "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3", "t4", "t5",
                       "t6");
}

#endif
