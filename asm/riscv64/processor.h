/* RISC-V's part of core/common/processor.h. */
#ifndef CTF_RISCV64_PROCESSOR_H
#define CTF_RISCV64_PROCESSOR_H

#include "riscv64/registers.h"
#include "common/cpu.h"

#define CTF_CPU_FEATURES_HEADER "riscv64/cpu_features.h"
#define GLS254_BACKENDS(X) X(portable, "portable", 0) X(zbb, "zbb", CTF_CPU_ZBB) X(zbc, "zbc", CTF_CPU_ZBC)

#endif
