/* Stands in for the kernel's report of CPU features, with the bits of HWCAP_SET and HWCAP_CLEAR changed.
 * Every CPU that QEMU models has PMULL, and QEMU 7.2 implements DIT without reporting it. */
#include <stdlib.h>
#include <sys/auxv.h>

unsigned long __getauxval(unsigned long type);

static unsigned long bits(const char *variable)
{
    const char *value = getenv(variable);

    return value != NULL ? strtoul(value, NULL, 0) : 0;
}

__attribute__((visibility("default"))) unsigned long getauxval(unsigned long type)
{
    return type == AT_HWCAP ? (__getauxval(type) | bits("HWCAP_SET")) & ~bits("HWCAP_CLEAR")
                            : __getauxval(type);
}
