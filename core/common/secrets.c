#include "common/secrets.h"

#include "common/cpu.h"

CTF_IN_BOTH_LIBRARIES CTF_NOINLINE void ctf_wipe_stack(size_t len)
{
    /* Not alloca, which leaves a gap above what it returns. */
    uint8_t below[len];

    ctf_wipe(below, len);
}
