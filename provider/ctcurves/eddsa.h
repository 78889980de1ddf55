/* Ed25519, Ed448 and their variants (RFC 8032): libcrypto's hashes around the core's arithmetic. */
#ifndef PROVIDER_CTCURVES_EDDSA_H
#define PROVIDER_CTCURVES_EDDSA_H

#include "provider/ctcurves/ctcurves.h"

enum { EDDSA_MAX_CONTEXT_BYTES = 255 };

typedef enum { EDDSA_PURE, EDDSA_CTX, EDDSA_PH, EDDSA_INSTANCES } eddsa_instance;

/* A key type, and what else sets one curve's signatures apart. Each half of a key or of a signature has
 * type.pub.length bytes, and the hashes have twice as many. A private key's state is its hash: the scalar,
 * clamped, and then the prefix. */
typedef struct {
    prov_key_type type;
    const char *instances[EDDSA_INSTANCES]; /* names; NULL for one that the curve lacks */
    uint8_t oid_arc;                        /* its OID is 1.3.101 and this */
    ctcurves_hash_id hash;
    const char *domain_tag;
    void (*clamp)(uint8_t *a);
    void (*public_key)(uint8_t *public_key, const uint8_t *a);
    void (*commit)(uint8_t *commitment, const uint8_t *r);
    void (*respond)(uint8_t *response, const uint8_t *r, const uint8_t *k, const uint8_t *a);
    int (*verify)(const uint8_t *signature, const uint8_t *public_key, const uint8_t *k);
} eddsa_scheme;

extern const eddsa_scheme ctcurves_ed25519, ctcurves_ed448;

static inline const eddsa_scheme *eddsa_scheme_of(const prov_key *key)
{
    return (const eddsa_scheme *)key->type;
}

typedef struct {
    eddsa_instance instance;
    int prehashed; /* the caller passes the message's hash, which only EDDSA_PH allows */
    size_t context_len;
    uint8_t context[EDDSA_MAX_CONTEXT_BYTES]; /* empty for plain Ed25519, and not for Ed25519ctx */
} eddsa_mode;

/* A signature has type.max_size bytes. Both refuse a mode that breaks the rules above. */
int eddsa_sign(uint8_t *signature, const prov_key *key, const eddsa_mode *mode, const uint8_t *data,
               size_t len);

/* Like the default provider, it raises no error for a signature that is merely wrong. */
int eddsa_verify(const uint8_t *signature, const prov_key *key, const eddsa_mode *mode, const uint8_t *data,
                 size_t len);

#endif
