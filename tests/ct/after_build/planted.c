/* Stands in for the subject gls254, with a secret that stays below the band and one that stays at the top. */
#include "check.h"
#include "common/secrets.h"

void subject_gls254(void);

static uint64_t secret, result;

static void prepare(ct_input kind)
{
    (void)kind;
    secret = test_random();
}

static CTF_NOINLINE void step_over_band(void)
{
    uint64_t mostly_unwritten[CTF_BAND_BYTES];

    mostly_unwritten[0] = secret;
    __asm__ volatile("" : : "r"(mostly_unwritten) : "memory");
}

static void run_deep(void)
{
    CTF_SECRET_CALL(CTF_BAND_BYTES, NULL, 0, step_over_band());
}

/* As if the wipe had missed a word of its own frame. */
static void run_shallow(void)
{
    uint64_t small[16];

    small[0] = secret;
    __asm__ volatile("" : : "r"(small) : "memory");
}

void subject_gls254(void)
{
    ct_check(&(ct_operation){"deep", prepare, run_deep, CT_STORAGE(secret, result), CT_RESIDUE, 0});
    ct_check(&(ct_operation){"shallow", prepare, run_shallow, CT_STORAGE(secret, result), CT_RESIDUE, 0});
}
