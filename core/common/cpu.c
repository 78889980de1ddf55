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

/* Asking is slow under a hypervisor, so the answer is kept. Threads that race store the same one. */
unsigned ctf_cpu_features(void)
{
    static const unsigned asked = 1U << 31;
    static unsigned kept;
    unsigned features = __atomic_load_n(&kept, __ATOMIC_RELAXED);

    if (features == 0) {
        features = read_cpu_features() | asked;
        __atomic_store_n(&kept, features, __ATOMIC_RELAXED);
    }
    return features & ~asked;
}

int ctf_cpu_requested(const char *variable, const char *name)
{
    const char *value = secure_getenv(variable);
    return value != NULL && strcmp(value, name) == 0;
}
