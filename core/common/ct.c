#include "common/ct.h"

enum { PIECE = 2048 };

CTF_NOINLINE void ctf_wipe_stack(size_t len)
{
    /* Not alloca, which leaves a gap above what it returns. */
    uint8_t below[len];

    /* In pieces whose size the compiler cannot see. Otherwise it, or memset, uses a slow string instruction.
     */
    for (size_t done = 0; done < len; done += PIECE)
        ctf_wipe(below + done, ctf_opaque32((uint32_t)(len - done < PIECE ? len - done : PIECE)));
}
