#include "common/dit.h"

#include <stdint.h>

#include "common/cpu.h"

/* The register by its encoding, which assemblers accept without ARMv8.4 enabled. */
#define DIT_REGISTER "s3_3_c4_c2_5"
enum { DIT_BIT = 1 << 24 };

static void write_dit(uint64_t value)
{
    __asm__ volatile("msr " DIT_REGISTER ", %0" : : "r"(value) : "memory");
}

int ctf_dit_enter(void)
{
    uint64_t before;

    if ((ctf_cpu_features() & CTF_CPU_DIT) == 0)
        return 0;
    __asm__ volatile("mrs %0, " DIT_REGISTER : "=r"(before));
    if (before & DIT_BIT)
        return 0;
    write_dit(DIT_BIT);
    return 1;
}

void ctf_dit_leave(const int *changed)
{
    if (*changed)
        write_dit(0);
}
