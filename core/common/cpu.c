/* The one hosted file of the core. */
#define _GNU_SOURCE
#include "common/cpu.h"

#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#include "x86_64/cpu_features.h"
#elif defined(__AARCH64EL__)
#include "aarch64/cpu_features.h"
#elif defined(__riscv) && __riscv_xlen == 64
#include "riscv64/cpu_features.h"
#else
static unsigned read_cpu_features(void)
{
    return 0;
}
#endif

unsigned ctf_cpu_features(void)
{
    return read_cpu_features();
}

int ctf_cpu_requested(const char *variable, const char *name)
{
    const char *value = secure_getenv(variable);
    return value != NULL && strcmp(value, name) == 0;
}
