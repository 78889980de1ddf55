/* What every harness shares. The input is a tape of choices, which reads as zeros past its end, so that any
 * bytes make a well-formed case. */
#ifndef FUZZ_SUPPORT_FUZZ_H
#define FUZZ_SUPPORT_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t len;
} fuzz_input;

/* Each harness defines this. */
void fuzz_one(fuzz_input *in);
/* The entry point that fuzzing engines, and replay.c, call. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len);

#define FUZZ_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define FUZZ_PICK(in, array) ((array)[fuzz_below(in, FUZZ_COUNT(array))])

/* Each aborts, which is a finding, unless it holds. */
#define FUZZ_CHECK(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
#define FUZZ_CHECK_BYTES(got, want, len) FUZZ_CHECK(memcmp(got, want, len) == 0)

_Noreturn void fuzz_fail(const char *what, const char *file, int line);

/* Zeroed memory of exactly len bytes, so that ASan sees any overrun. It is freed after fuzz_one. */
void *fuzz_alloc(size_t len);

uint8_t fuzz_byte(fuzz_input *in);
/* A choice in 0..count-1, for count <= 65536. */
size_t fuzz_below(fuzz_input *in, size_t count);
/* True for an eighth of the tape's bytes, and not past its end: how often a case should be spoilt. */
int fuzz_rarely(fuzz_input *in);
void fuzz_bytes(fuzz_input *in, uint8_t *out, size_t len);
/* Up to most bytes, from fuzz_alloc. */
uint8_t *fuzz_slice(fuzz_input *in, size_t *len, size_t most);
/* A little-endian integer of the shapes that stress carries: runs of ones and zeros that end anywhere, words
 * such as 0, 1 and -1, a near neighbour of modulus (len bytes, or NULL), or plain bytes. */
void fuzz_integer(fuzz_input *in, uint8_t *out, size_t len, const uint8_t *modulus);
/* A copy of *len valid bytes, from fuzz_alloc. Rarely, its length or some of its bytes are changed. */
uint8_t *fuzz_spoil(fuzz_input *in, const uint8_t *valid, size_t *len);

#endif
