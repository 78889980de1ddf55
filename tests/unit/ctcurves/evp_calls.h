/* Whole EVP operations on one named provider, so that tests and the fuzzer can put the same question to two.
 * The property queries are strict: no other provider can step in. */
#ifndef TESTS_UNIT_CTCURVES_EVP_CALLS_H
#define TESTS_UNIT_CTCURVES_EVP_CALLS_H

#include <stdint.h>

#include <openssl/evp.h>

#define OURS "provider=ctcurves"
#define THEIRS "provider=default"

/* Whether the default provider has Ed25519ctx, Ed25519ph and dhkem-ikm; and EVP_PKEY_sign() for Ed25519. */
#define THEIRS_HAS_INSTANCES OPENSSL_VERSION_PREREQ(3, 2)
#define THEIRS_HAS_MESSAGE_CALLS OPENSSL_VERSION_PREREQ(3, 4)

typedef struct {
    const uint8_t *bytes; /* NULL: leave this input out */
    size_t len;
} input;

/* All zero for a failure, so that two compare as memory. */
typedef struct {
    size_t len;
    uint8_t bytes[120]; /* Ed448's signature has 114; with these, the struct has no padding */
} outcome;

typedef enum {
    CALL_DIGEST,  /* EVP_DigestSign() */
    CALL_PLAIN,   /* EVP_PKEY_sign(), after EVP_PKEY_sign_init_ex() or, with an algorithm, _ex2() */
    CALL_MESSAGE, /* EVP_PKEY_sign(), after EVP_PKEY_sign_message_init() with the algorithm */
} signature_call;

typedef struct {
    signature_call call;
    const char *algorithm, *digest, *instance; /* each may be NULL */
    input context, data;
} request;

/* Both give NULL for a refusal. */
EVP_PKEY *evp_import(const char *query, const char *type, input private_key, input public_key);
EVP_PKEY *evp_generate(const char *query, const char *type, const char *group, input ikm);

/* An octet-string parameter, such as "pub", of a key that may be NULL. */
outcome evp_key_bytes(const EVP_PKEY *key, const char *name);

/* A key of 57 bytes is for Ed448. These import their keys, and run on a duplicate of the context that they
 * set up. */
outcome evp_derive(const char *query, const char *type, input private_key, input peer);
outcome evp_sign(const char *query, input private_key, const request *r);
int evp_verify(const char *query, input public_key, const request *r, input signature);

#endif
