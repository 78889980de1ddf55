#include "residue.h"

#include <stdio.h>
#include <string.h>

#include "common/secrets.h"

enum { DEPTH = 32768 };

const ct_input residue_inputs[RESIDUE_RUNS] = {CT_RANDOM, CT_RANDOM, CT_RANDOM,
                                               CT_RANDOM, CT_RANDOM, CT_EDGE};

/* All state is static, so that the registers which callees save are the same for each secret. */
static const ct_operation *volatile subject;
static volatile int turn;
static volatile size_t compared;
static uint8_t first[DEPTH], last[DEPTH];

static CTF_NOINLINE void copy_dead_stack(void)
{
    uint8_t *dead = __builtin_alloca(DEPTH);

    __asm__ volatile("" : "+r"(dead) : : "memory");
    memcpy(last, dead, DEPTH);
}

static CTF_NOINLINE void run_with_new_secret(void)
{
    subject->prepare(residue_inputs[turn]);
    ctf_clear_registers();
    ctf_wipe_stack(2 * (size_t)DEPTH);
    subject->run();
    copy_dead_stack();
    __asm__ volatile(""); /* no tail call, which would move the frame */
}

static void print_differences(void)
{
    int top = (int)compared - 1, bottom = 0;

    while (first[top] == last[top])
        top--;
    while (first[bottom] == last[bottom])
        bottom++;
    printf("%s leaves secrets from %d to %d bytes down the stack\n", subject->name, DEPTH - top,
           DEPTH - bottom);
}

static CTF_NOINLINE int differs_from_first(void)
{
    if (turn <= 1)
        memcpy(first, last, DEPTH);
    return memcmp(first, last, compared) != 0;
}

int leaves_residue(const ct_operation *operation, size_t ignored)
{
    subject = operation;
    compared = DEPTH - ignored;
    for (turn = 0; turn < RESIDUE_RUNS; turn++) {
        run_with_new_secret();
        if (differs_from_first()) {
            print_differences();
            return 1;
        }
    }
    return 0;
}
