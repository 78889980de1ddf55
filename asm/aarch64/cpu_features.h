/* The kernel's hardware capabilities, for core/common/cpu.c. */
#include <sys/auxv.h>

static unsigned read_cpu_features(void)
{
    unsigned long hwcap = getauxval(AT_HWCAP);

    return (hwcap & HWCAP_PMULL ? CTF_CPU_PMULL : 0) | (hwcap & HWCAP_DIT ? CTF_CPU_DIT : 0);
}
