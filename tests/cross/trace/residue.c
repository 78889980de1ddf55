#include "residue.h"

#include <string.h>

#include "common/ct.h"

enum { DEPTH = 32768 };

/* All state is static, so that the registers which callees save are the same for each secret. */
static const ct_operation *volatile subject;
static uint8_t latest[DEPTH], first[DEPTH];

static CTF_NOINLINE void copy_dead_stack(void)
{
    uint8_t *dead = __builtin_alloca(DEPTH);

    __asm__ volatile("" : "+r"(dead) : : "memory");
    memcpy(latest, dead, DEPTH);
}

static CTF_NOINLINE void run_with_new_secret(void)
{
    subject->prepare(CT_RANDOM);
    ctf_wipe_stack(2 * (size_t)DEPTH);
    subject->run();
    copy_dead_stack();
    __asm__ volatile(""); /* no tail call, which would move the frame */
}

int leaves_residue(const ct_operation *operation)
{
    static volatile int turn;

    subject = operation;
    for (turn = 0; turn < 2; turn++) {
        memcpy(first, latest, DEPTH);
        run_with_new_secret();
    }
    return memcmp(first, latest, DEPTH) != 0;
}
