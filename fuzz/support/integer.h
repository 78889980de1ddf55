/* Little-endian bytes against GMP, the oracle for all integer arithmetic. */
#ifndef FUZZ_SUPPORT_INTEGER_H
#define FUZZ_SUPPORT_INTEGER_H

#include "fuzz.h"

#include <gmp.h>

static inline void fuzz_import(mpz_t r, const uint8_t *bytes, size_t len)
{
    mpz_import(r, len, -1, 1, 0, 0, bytes);
}

static inline int fuzz_equals(const uint8_t *bytes, size_t len, const mpz_t want)
{
    mpz_t got;

    mpz_init(got);
    fuzz_import(got, bytes, len);
    int equal = mpz_cmp(got, want) == 0;
    mpz_clear(got);
    return equal;
}

/* r = 1/a mod m, or 0 if there is none. Gives whether there is one. */
static inline int fuzz_invert(mpz_t r, const mpz_t a, const mpz_t m)
{
    int exists = mpz_invert(r, a, m) != 0;

    if (!exists)
        mpz_set_ui(r, 0);
    return exists;
}

#endif
