/* Prints, for each method and size, the steps that the shipped loops make, or else that their bound promises.
 * Built with -finstrument-functions, which reports each entry to a function, inlined or not. */
#include <stdio.h>

#include "modinv/bingcd.h"
#include "modinv/divstep.h"
#include "modinv/jump.h"

enum { MOST_BITS = 16384, ALL_RUN_UP_TO = 530, LONGEST_RUN = 2048 };

typedef int inversion(ctf_limb *out, const ctf_limb *x, const ctf_limb *m, const ctf_limb *scale,
                      unsigned bits, ctf_slimb *work);

static const void *watched;
static unsigned calls;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
__attribute__((no_instrument_function)) void __cyg_profile_func_enter(void *function, void *caller)
{
    (void)caller;
    calls += function == watched;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static unsigned count_calls(inversion *invert, const void *step, unsigned bits)
{
    static const ctf_limb three[CTF_MODINV_WORDS(MOST_BITS)] = {3}, one[CTF_MODINV_WORDS(MOST_BITS)] = {1};
    static ctf_limb out[CTF_MODINV_WORDS(MOST_BITS)];
    static ctf_slimb work[CTF_MODINV_WORK(MOST_BITS)];

    watched = step;
    calls = 0;
    invert(out, one, three, one, bits, work);
    return calls;
}

#ifdef TUNED /* the tuned source was put in front of this file */
static int tuned_invert(ctf_limb *out, const ctf_limb *x, const ctf_limb *m, const ctf_limb *scale,
                        unsigned bits, ctf_slimb *work)
{
    (void)work;
    return ctf_modinv_avx2.invert(out, x, m, scale, bits);
}

static void print_runs(unsigned bits)
{
    printf("half_delta %u %u\n", bits, count_calls(tuned_invert, ctf_step_end, bits));
}
#else
static void print_runs(unsigned bits)
{
    printf("half_delta %u %u\n", bits, count_calls(ctf_half_delta_invert, ctf_packed_step, bits));
    printf("plain %u %u\n", bits, count_calls(ctf_jump_invert, ctf_packed_step, bits));
    printf("plain %u %u\n", bits, count_calls(ctf_divstep_invert, ctf_divstep_apply, bits) / 2);
    printf("bingcd %u %u\n", bits, count_calls(ctf_bingcd_invert, ctf_bingcd_step, bits));
}
#endif

int main(void)
{
    for (unsigned bits = 2; bits <= MOST_BITS; bits++) {
        printf("half_delta %u %u\n", bits, ctf_half_delta_bound(bits));
        printf("plain %u %u\n", bits, ctf_divstep_bound(bits));
        printf("bingcd %u %u\n", bits, ctf_bingcd_rounds(bits) * CTF_BINGCD_STEPS);
        if (bits <= ALL_RUN_UP_TO || bits == LONGEST_RUN)
            print_runs(bits);
    }
    return 0;
}
