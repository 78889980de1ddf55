#include "provider/common/declassify.h"

/* Weak, so that not even link-time optimisation may assume what it does. */
__attribute__((weak, noinline, used)) void prov_declassify(const void *p, size_t len)
{
    __asm__ volatile("" : : "r"(p), "r"(len) : "memory");
}
