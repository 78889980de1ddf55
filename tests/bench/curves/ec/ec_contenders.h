/* The operations that bench_ec times, by each implementation, on the same keys and digests. */
#ifndef TESTS_BENCH_CURVES_EC_CONTENDERS_H
#define TESTS_BENCH_CURVES_EC_CONTENDERS_H

#include <stddef.h>
#include <stdint.h>

#include "../loading.h"

typedef enum { SIGN, VERIFY, DERIVE, OPERATIONS } operation;

/* Each call takes the next key, so that neither a cache of multiples nor a branch predictor can learn one. */
enum { KEYS = 128, MAX_BYTES = 66, MAX_SIGNATURE = 2 * MAX_BYTES + 16 };

typedef struct {
    uint8_t private_key[MAX_BYTES];
    uint8_t point[1 + 2 * MAX_BYTES]; /* as in SEC 1, or RFC 8032 */
    uint8_t digest[64];               /* for Ed448, the message */
    uint8_t r_and_s[2 * MAX_BYTES], signature[MAX_SIGNATURE];
    size_t signature_len;
} key_inputs;

typedef struct {
    const char *name;  /* OpenSSL's */
    const void *curve; /* the ctc_ec_curve, or NULL for Ed448 */
    size_t bytes, point_len, digest_len;
    key_inputs keys[KEYS];
} curve_inputs;

extern curve_inputs in;
/* Signing leaves its result here, and so does derivation, whose peer is the key after its own. */
extern uint8_t out[MAX_SIGNATURE];

typedef struct {
    void (*run[OPERATIONS])(void *state, unsigned key);
    void *state;
} contender;

/* Through EVP, with contexts made beforehand. */
contender evp_contender(struct ossl_lib_ctx_st *library, const char *query);
/* These are called directly, with keys loaded beforehand. The first is given its nonce, and uses no DER. */
contender direct_contender(const char *backend);
contender aws_lc_contender(void);
contender secp256k1_contender(void);

#endif
