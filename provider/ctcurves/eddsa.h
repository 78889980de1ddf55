/* Ed25519 and its variants (RFC 8032, section 5.1): libcrypto's SHA-512 around the core's arithmetic. */
#ifndef PROVIDER_CTCURVES_EDDSA_H
#define PROVIDER_CTCURVES_EDDSA_H

#include "curves/curves.h"
#include "provider/common/key.h"

enum { EDDSA_MAX_CONTEXT_BYTES = 255 };

typedef enum { EDDSA_PURE, EDDSA_CTX, EDDSA_PH } eddsa_instance;

typedef struct {
    eddsa_instance instance;
    int prehashed; /* the caller passes the message's SHA-512, which only EDDSA_PH allows */
    size_t context_len;
    uint8_t context[EDDSA_MAX_CONTEXT_BYTES]; /* empty for EDDSA_PURE, and not for EDDSA_CTX */
} eddsa_mode;

/* From secret->bytes, fills secret->state with the scalar and the prefix. */
int eddsa_expand_key(const prov_context *prov, const prov_key_half *secret);

/* Both refuse a mode that breaks the rules above. */
int eddsa_sign(uint8_t signature[CTC_ED25519_SIGNATURE_BYTES], const prov_key *key, const eddsa_mode *mode,
               const uint8_t *data, size_t len);

/* Like the default provider, it raises no error for a signature that is merely wrong. */
int eddsa_verify(const uint8_t signature[CTC_ED25519_SIGNATURE_BYTES], const prov_key *key,
                 const eddsa_mode *mode, const uint8_t *data, size_t len);

#endif
