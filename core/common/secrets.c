#include "common/secrets.h"

#include "common/cpu.h"

CTF_IN_BOTH_LIBRARIES CTF_NOINLINE void ctf_wipe_stack_top(void)
{
    volatile uint64_t words[8];

#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        words[i] = 0;
    (void)words;
}

CTF_IN_BOTH_LIBRARIES CTF_NOINLINE void ctf_wipe_stack_below(size_t len)
{
    /* Not alloca, which leaves a gap above what it returns. */
    uint8_t below[len];

    ctf_wipe(below, len);
}
