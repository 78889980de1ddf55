/* ctf_clear_registers() zeroes the scratch registers, in which finished calls may have left secrets. On other
 * processors it does nothing. */
#ifndef CTF_COMMON_REGISTERS_H
#define CTF_COMMON_REGISTERS_H

#if defined(__x86_64__)
#include "x86_64/registers.h"
#elif defined(__AARCH64EL__)
#include "aarch64/registers.h"
#elif defined(__riscv) && __riscv_xlen == 64
#include "riscv64/registers.h"
#elif defined(__ARM_ARCH_7EM__)
#include "cortex_m4/registers.h"
#else
#define ctf_clear_registers() (void)0
#endif

#endif
