#include "common/ct.h"

CTF_NOINLINE void ctf_wipe_stack(size_t len)
{
    ctf_wipe(__builtin_alloca(len), len);
}
