/* The one way to work on a secret and leave no trace of it. */
#ifndef CTF_COMMON_SECRETS_H
#define CTF_COMMON_SECRETS_H

#include "common/ct.h"
#include "common/processor.h"

/* Call ctf_wipe_stack, not these. */
void ctf_wipe_stack_top(void);
void ctf_wipe_stack_below(size_t len);

/* Zeroes len bytes of stack below the caller's frame: what its finished callees kept there. The function that
 * does so has a frame of its own, with padding that it never writes and the caller's saved registers. So one
 * with no such frame follows it. */
CTF_INLINE void ctf_wipe_stack(size_t len)
{
    ctf_wipe_stack_below(len);
    ctf_wipe_stack_top();
    __asm__ volatile(""); /* or that call could become a jump, made after the caller's frame is gone */
}

/* Runs the statement `work` in the processor's data-independent mode. Then it clears the scratch registers,
 * and stack_bytes below the caller's frame. So `work` must keep its secrets in a call that is not inlined,
 * and that goes no deeper; the checks `residue` and `depth` in tests/ct measure that. */
#define CTF_WITH_SECRETS(stack_bytes, work)                                                                  \
    do {                                                                                                     \
        CTF_TIMING_SCOPE;                                                                                    \
        work;                                                                                                \
        ctf_clear_registers();                                                                               \
        ctf_wipe_stack(stack_bytes);                                                                         \
    } while (0)

#endif
