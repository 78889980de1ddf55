/* Knows which bytes of registers and memory, and which flags, may depend on a secret, and keeps that up to
 * date as instructions run. It looks at no value but addresses and masks, which it requires to be public. So
 * what it finds along one run holds for every value of the secret. */
#ifndef TESTS_CT_TRACE_FOLLOWER_H
#define TESTS_CT_TRACE_FOLLOWER_H

#include "instruction.h"

extern struct ct_secrecy {
    uint64_t places[CT_PLACES]; /* a bit for each byte */
    unsigned flags;             /* as bits of RFLAGS */
} ct_secrecy;

/* Makes everything public. It must come before the other calls. */
void ct_forget_secrets(void);
void ct_mark(uint64_t address, size_t len, int secret);
/* The offset of the first secret byte in that memory, or len. */
size_t ct_first_secret(uint64_t address, size_t len);

/* Follows instructions that have run, until one is at fault. Gives that one, and sets *fault to words such as
 * "secret branch"; or gives NULL. */
const ct_instruction *ct_follow(const ct_instruction *instructions, const ct_seen *seen, size_t count,
                                const char **fault);

#endif
