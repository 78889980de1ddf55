/* Keys whose private and public halves are byte strings of one fixed length, as in RFC 8410.
 * A key is empty, public or a pair. What it holds has passed its type's checks, and the public half of a pair
 * is always derived from the private half. */
#ifndef PROVIDER_COMMON_KEY_H
#define PROVIDER_COMMON_KEY_H

#include <stdatomic.h>

#include "provider/common/provider.h"

enum { PROV_KEY_MAX_BYTES = 56, PROV_KEY_STATE_WORDS = 40 };

/* Half a key: its encoding, and room for whatever its type computes from that once. */
typedef struct {
    uint8_t bytes[PROV_KEY_MAX_BYTES];
    uint64_t state[PROV_KEY_STATE_WORDS];
} prov_key_half;

typedef struct {
    const char *name; /* also the one `group` that generation takes, in any case */
    size_t length;    /* of each half, and of a shared secret */
    int bits, security_bits, max_size;
    /* From secret->bytes, fills secret->state and all of *pub, and declassifies *pub. */
    int (*load_private)(const prov_context *prov, prov_key_half *secret, prov_key_half *pub);
    /* Likewise for a new key, where secret->bytes are random and may be rewritten. NULL: load_private. */
    int (*generate)(const prov_context *prov, prov_key_half *secret, prov_key_half *pub);
    /* RFC 9180's DeriveKeyPair: the private bytes for generation with `dhkem-ikm`. NULL: that is refused. */
    int (*expand_ikm)(const prov_context *prov, uint8_t *out, const uint8_t *ikm, size_t len);
    /* Checks pub->bytes and fills pub->state. NULL: all bytes pass. */
    int (*load_public)(const prov_context *prov, prov_key_half *pub);
    /* For prov_exchange_functions. Leaves no secret in out if it fails. */
    int (*derive)(const prov_context *prov, uint8_t *out, const prov_key_half *secret,
                  const prov_key_half *peer);
    /* Answers requests beyond PROV_KEYMGMT_GETTABLE. May be NULL. */
    int (*get_params)(OSSL_PARAM params[]);
} prov_key_type;

typedef struct {
    const prov_context *prov;
    const prov_key_type *type;
    atomic_int references;
    int has_public;
    prov_key_half pub;
    prov_key_half *secret; /* on the secure heap; NULL unless the key is a pair */
} prov_key;

/* An empty key with one reference. */
prov_key *prov_key_new(const prov_context *prov, const prov_key_type *type);
/* Adds a reference and returns key. Both take NULL; the last release wipes the key. */
prov_key *prov_key_hold(prov_key *key);
void prov_key_release(prov_key *key);
/* A new key with the halves that selection (OSSL_KEYMGMT_SELECT_*) names. */
prov_key *prov_key_copy(const prov_key *key, int selection);

/* Each replaces the whole key, or fails and leaves it as it was. */
int prov_key_generate(prov_key *key, const uint8_t *drawn /* in place of random bytes, or NULL */);
int prov_key_set_public(prov_key *key, const uint8_t *bytes, size_t len);
int prov_key_set_private(prov_key *key, const uint8_t *bytes, size_t len);

/* Whether bytes are the public half that the key already has. */
int prov_key_confirm_public(const prov_key *key, const uint8_t *bytes, size_t len);

/* Whether key, which may be NULL, has the halves that selection names. Only `require` raises an error. */
int prov_key_has(const prov_key *key, int selection);
int prov_key_require(const prov_context *prov, const prov_key *key, int selection);

/* For an operation's init: requires the selection of key, then holds it in *slot and releases the one there.
 * A NULL key keeps that one. EVP_PKEY_set1_encoded_public_key() can later strip a held key of its private
 * half, so an operation requires that half again where it uses it. */
int prov_key_adopt(const prov_context *prov, prov_key **slot, prov_key *key, int selection);

#endif
