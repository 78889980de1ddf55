#include "common/secrets.h"

#include "common/cpu.h"

CTF_IN_BOTH_LIBRARIES CTF_NOINLINE void ctf_wipe_stack_top(void)
{
    /* Not an array, which would be aligned, and so leave a gap. */
    __attribute__((unused)) volatile uint64_t a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
}

CTF_IN_BOTH_LIBRARIES CTF_NOINLINE void ctf_wipe_stack_below(size_t len)
{
    /* Not alloca, which leaves a gap above what it returns. */
    uint8_t below[len];

    ctf_wipe(below, len);
}
