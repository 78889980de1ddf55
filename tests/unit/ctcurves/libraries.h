/* Two library contexts, to put one question to: OpenSSL as it comes, and the same with ctcurves switched on.
 */
#ifndef TESTS_UNIT_CTCURVES_LIBRARIES_H
#define TESTS_UNIT_CTCURVES_LIBRARIES_H

#include <openssl/evp.h>

extern OSSL_LIB_CTX *without_module, *with_module;

/* Exits if the module does not load. */
void libraries_open(void);
void libraries_close(void);

/* The name of the provider that holds a key. */
const char *key_provider(const EVP_PKEY *key);

/* Empties the error queue, and says whether an error on it had this text. */
int error_says(const char *text);

/* An EC key on a named curve, from a scalar and an encoded point. Either may be NULL. NULL for a refusal. */
EVP_PKEY *ec_import(OSSL_LIB_CTX *library, const char *curve, const BIGNUM *scalar,
                    const unsigned char *point, size_t point_len);

#endif
