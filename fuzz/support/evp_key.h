/* A key of the gls254 module, and its twin in the C library, which is the oracle. */
#ifndef FUZZ_SUPPORT_EVP_KEY_H
#define FUZZ_SUPPORT_EVP_KEY_H

#include "gls254_inputs.h"
#include "linked_module.h"

static inline EVP_PKEY *fuzz_evp_private_key(const gls254_private_key *key)
{
    uint8_t bytes[32];

    gls254_private_key_encode(bytes, key);
    return EVP_PKEY_new_raw_private_key_ex(NULL, "GLS254", NULL, bytes, sizeof bytes);
}

/* Whatever a key holds is valid, and its halves belong together. */
static inline void fuzz_check_evp_key(const EVP_PKEY *key)
{
    uint8_t private_bytes[32], public_bytes[32], derived[32];
    gls254_private_key twin;
    gls254_public_key pub;
    int has_public = EVP_PKEY_get_raw_public_key(key, public_bytes, &(size_t){32});

    FUZZ_CHECK(!has_public || gls254_public_key_decode(&pub, public_bytes));
    if (EVP_PKEY_get_raw_private_key(key, private_bytes, &(size_t){32})) {
        FUZZ_CHECK(has_public && gls254_private_key_decode(&twin, private_bytes));
        fuzz_gls254_public_bytes(derived, &twin);
        FUZZ_CHECK_BYTES(public_bytes, derived, 32);
    }
}

#endif
