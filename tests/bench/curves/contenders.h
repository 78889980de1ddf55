/* The operations that bench_curves times, by each implementation, on the same keys and message. */
#ifndef TESTS_BENCH_CURVES_CONTENDERS_H
#define TESTS_BENCH_CURVES_CONTENDERS_H

#include <stddef.h>
#include <stdint.h>

#include "loading.h"

typedef enum { SIGN, VERIFY, X25519_KEYGEN, X25519_DERIVE, X448_KEYGEN, X448_DERIVE, OPERATIONS } operation;

/* Verification takes the signatures in turn, so that no branch predictor can learn one. */
enum { MESSAGE_BYTES = 64, SIGNATURES = 256 };

typedef struct {
    uint8_t private_key[56], peer[56], ed25519_public[32];
    uint8_t messages[SIGNATURES][MESSAGE_BYTES], signatures[SIGNATURES][64];
} bench_inputs;

extern bench_inputs in;
/* Where each operation but key generation and verification leaves its result. */
extern uint8_t out[64];

typedef struct {
    void (*run[OPERATIONS])(void *context); /* NULL where it lacks one */
    void *context;
} contender;

/* Through EVP, on the provider that the property query names. */
contender evp_contender(struct ossl_lib_ctx_st *library, const char *query);
/* These are called directly, and their key generation is given its random bytes. */
contender direct_contender(void);
contender sodium_contender(void);
/* All NULL unless the CPU has BMI2 and ADX. */
contender s2n_contender(void);

/* The clamped digest of the private key: the scalar, then the prefix. */
void *expanded_key(void);
/* SHA-512 of 32 bytes, 32 more unless `second` is NULL, and one of the messages. */
void hash_message(void *digest, const void *first, const void *second, unsigned message);

unsigned next_signature(void);

#endif
