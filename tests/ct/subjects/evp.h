/* What the subjects for the modules share: the shipped module, driven through EVP under valgrind. */
#ifndef TESTS_CT_EVP_H
#define TESTS_CT_EVP_H

#include "check.h"

#include <openssl/evp.h>

enum { CT_EVP_LONGEST = 139 }; /* an ECDSA signature on P-521 */

/* All of it is secret. The module's random generator gives `random`. */
extern struct ct_evp_input {
    uint8_t key[CT_EVP_LONGEST], random[CT_EVP_LONGEST], data[64];
} ct_evp_in;
extern uint8_t ct_evp_out[CT_EVP_LONGEST];

/* Loads the module, makes it the preferred one, and requires the back end that variable asks for. */
void ct_evp_load(const char *module, const char *variable);
/* Chooses the key type for what follows, and checks import, generation, copying and comparison. */
void ct_evp_check_keys(const char *type, size_t key_len);
/* Likewise for EC keys on a curve, by its short name. */
void ct_evp_check_ec_keys(const char *curve);
void ct_evp_check(const char *what, void (*run)(void));

/* The private key in ct_evp_in, or NULL if the module refuses it. */
EVP_PKEY *ct_evp_key(void);
EVP_PKEY *ct_evp_generate(const OSSL_PARAM params[]);
/* A context for key, which it takes over, in the module under test. */
EVP_PKEY_CTX *ct_evp_context(EVP_PKEY *key);
/* Makes the private key the result, and frees it: for operations whose own result is declassified. */
void ct_evp_export(EVP_PKEY *key);
/* A valid public key of the type. It is not secret, and the caller does not own it. */
EVP_PKEY *ct_evp_peer(void);

/* Operations, for ct_evp_check or to build one from. */
void ct_evp_derive(void);
void ct_evp_derive_with(const OSSL_PARAM params[]);
void ct_evp_sign(const OSSL_PARAM params[]);

#endif
