/* The one way to work on a secret and leave no trace of it in the registers or on the stack.
 *
 * A function leaves its variables on the stack when it returns, so its caller must zero that dead stack. How
 * far down? Only the compiler knows, and so every call measures it:
 *
 *     the caller's frame     | the expected depth, in bytes      | the band
 *     (high addresses)       | the work's frames grow this way > | painted before the work, read after it
 *
 * If the paint is whole, the work stayed above it, and a wipe down to there misses nothing. If not, the band
 * moves down, until a run of the work leaves it alone. The place of the call remembers how far. So an
 * expected depth is only a hint: one that is too small costs time, once. A call takes the depth and the band
 * in stack.
 *
 * This assumes that the work never skips as many bytes of stack in a row as the band has. The tests
 * `ct.residue.*_unhinted` check that, by starting every call from an expected depth of zero, and a native
 * build checks its own code before it ends (tests/ct/after_build). */
#ifndef CTF_COMMON_SECRETS_H
#define CTF_COMMON_SECRETS_H

#include "common/ct.h"
#include "common/processor.h"

enum { CTF_BAND_BYTES = 512, CTF_PAINT = 0x6B };

/* What one place in the source has learnt. Threads share it; if they race, one lesson is learnt again. */
typedef struct {
    size_t extra;     /* bytes by which its work goes deeper than expected */
    unsigned touched; /* how many calls in a row have touched the band, for work that is not repeated */
} ctf_site;

/* The measurement of one call. */
typedef struct {
    ctf_site *site;
    size_t expected, extra;
    unsigned touched; /* how many runs in a row have touched the band */
    uint8_t paint;
    uintptr_t band;
} ctf_watch;

/* For the macros below; secrets.c describes them. */
void ctf_watch_start(ctf_watch *watch, ctf_site *site, size_t expected, uint8_t paint);
void ctf_watch_again(ctf_watch *watch);
size_t ctf_watch_read(ctf_watch *watch);
void ctf_wipe_stack_below(size_t least);
void ctf_wipe_stack_top(void);

/* Zeroes len bytes of stack below the caller's frame. The function that does so has a frame of its own, with
 * padding that it never writes and the caller's saved registers. So one with no such frame follows it. */
CTF_INLINE void ctf_wipe_stack(size_t len)
{
    ctf_wipe_stack_below(len);
    ctf_wipe_stack_top();
    __asm__ volatile(""); /* or that call could become a jump, made after the caller's frame is gone */
}

/* Cleans up after one run of the work. */
CTF_INLINE void ctf_watch_wipe(ctf_watch *watch)
{
    const size_t depth = ctf_watch_read(watch);

    ctf_clear_registers();
    ctf_wipe_stack(depth);
}

/* The first run, in the processor's data-independent mode, which lasts to the end of the enclosing block. */
#define CTF_FIRST_RUN(expected_depth, paint, work)                                                           \
    static ctf_site ctf_here;                                                                                \
    ctf_watch ctf_run;                                                                                       \
    CTF_TIMING_SCOPE;                                                                                        \
    ctf_watch_start(&ctf_run, &ctf_here, expected_depth, paint);                                             \
    work;                                                                                                    \
    ctf_watch_wipe(&ctf_run)

/* Further runs, if the first touched the band. They serve only to measure, which they can do on any input,
 * since constant-time code takes the same path for all. The first run's output is set aside meanwhile: it may
 * have replaced an input. */
#define CTF_FURTHER_RUNS(out, out_len, work)                                                                 \
    if (__builtin_expect(ctf_run.touched != 0, 0)) {                                                         \
        uint8_t ctf_output[(out_len) + 1];                                                                   \
                                                                                                             \
        ctf_move(ctf_output, out, out_len);                                                                  \
        do {                                                                                                 \
            ctf_watch_again(&ctf_run);                                                                       \
            work;                                                                                            \
            ctf_watch_wipe(&ctf_run);                                                                        \
        } while (ctf_run.touched);                                                                           \
        ctf_move(out, ctf_output, out_len);                                                                  \
        ctf_wipe(ctf_output, sizeof ctf_output);                                                             \
        ctf_clear_registers();                                                                               \
    }

/* memcpy, for a len that may be 0 beside a null pointer. */
CTF_INLINE void ctf_move(void *to, const void *from, size_t len)
{
    if (len > 0)
        __builtin_memcpy(to, from, len);
}

/* Makes `call`, a computation on secrets, and cleans up after it. The call must keep its secrets in a
 * function that is not inlined. It may be made more than once. So if its output can overlap an input, name
 * that output in out and out_len; otherwise pass NULL and 0. */
#define CTF_SECRET_CALL(expected_depth, out, out_len, call)                                                  \
    do {                                                                                                     \
        CTF_FIRST_RUN(expected_depth, CTF_PAINT, call);                                                      \
        CTF_FURTHER_RUNS(out, out_len, call)                                                                 \
    } while (0)

/* The same for `result = call`. The empty assembly keeps a further call whose result would go unused. */
#define CTF_SECRET_RESULT(result, expected_depth, out, out_len, call)                                        \
    do {                                                                                                     \
        CTF_FIRST_RUN(expected_depth, CTF_PAINT, (result) = (call));                                         \
        CTF_FURTHER_RUNS(out, out_len, __asm__ volatile("" : : "r"(call)))                                   \
    } while (0)

/* For a statement that must run only once, such as one that calls libcrypto. If it goes deeper than expected,
 * the wipe follows only after some calls, and by a band's length with each, so expect generously. The paint
 * is zeros, so that the deeper wipe of a call into the core does not count as touching it. */
#define CTF_WITH_SECRETS(expected_depth, work)                                                               \
    do {                                                                                                     \
        CTF_FIRST_RUN(expected_depth, 0, work);                                                              \
    } while (0)

#endif
