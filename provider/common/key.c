#include "provider/common/key.h"

#include <string.h>

#include <openssl/crypto.h>

#include "provider/common/error.h"

static prov_key_half *secret_new(const prov_context *prov)
{
    prov_key_half *secret = OPENSSL_secure_zalloc(sizeof *secret);

    if (secret == NULL)
        PROV_RAISE(prov, REASON_NO_MEMORY, "no room for a private key");
    return secret;
}

static void secret_free(prov_key_half *secret)
{
    OPENSSL_secure_clear_free(secret, sizeof *secret);
}

prov_key *prov_key_new(const prov_context *prov, const prov_key_type *type)
{
    prov_key *key = prov_alloc(prov, sizeof *key);

    if (key != NULL) {
        key->prov = prov;
        key->type = type;
        atomic_init(&key->references, 1);
    }
    return key;
}

prov_key *prov_key_hold(prov_key *key)
{
    if (key != NULL)
        atomic_fetch_add_explicit(&key->references, 1, memory_order_relaxed);
    return key;
}

void prov_key_release(prov_key *key)
{
    if (key != NULL && atomic_fetch_sub_explicit(&key->references, 1, memory_order_acq_rel) == 1) {
        secret_free(key->secret);
        OPENSSL_free(key);
    }
}

/* Takes over secret, which may be NULL. */
static void replace(prov_key *key, prov_key_half *secret, const prov_key_half *pub)
{
    secret_free(key->secret);
    key->secret = secret;
    key->pub = *pub;
    key->has_public = 1;
}

prov_key *prov_key_copy(const prov_key *key, int selection)
{
    prov_key *copy = prov_key_new(key->prov, key->type);
    prov_key_half *secret = NULL;

    if (copy == NULL || !key->has_public || (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == 0)
        return copy;
    if (key->secret != NULL && (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0) {
        secret = secret_new(key->prov);
        if (secret == NULL) {
            prov_key_release(copy);
            return NULL;
        }
        *secret = *key->secret;
    }
    replace(copy, secret, &key->pub);
    return copy;
}

/* Makes key the pair of the given private bytes, or of random ones for NULL. */
static int make_pair(prov_key *key, const uint8_t *bytes, int is_new)
{
    const prov_key_type *type = key->type;
    prov_key_half *secret = secret_new(key->prov), pub = {0};
    int ok;

    if (secret == NULL)
        return 0;
    if (bytes != NULL)
        memcpy(secret->bytes, bytes, type->length);
    ok = (bytes != NULL || prov_random(key->prov, secret->bytes, type->length)) &&
         (is_new && type->generate != NULL ? type->generate : type->load_private)(key->prov, secret, &pub);
    if (ok)
        replace(key, secret, &pub);
    else
        secret_free(secret);
    return ok;
}

static int has_right_length(const prov_key *key, prov_reason reason, size_t len)
{
    if (len != key->type->length)
        return PROV_FAIL(key->prov, reason, "wrong length: the %s key has %zu bytes, expected %zu",
                         key->type->name, len, key->type->length);
    return 1;
}

int prov_key_generate(prov_key *key, const uint8_t *drawn)
{
    return make_pair(key, drawn, 1);
}

int prov_key_set_private(prov_key *key, const uint8_t *bytes, size_t len)
{
    return has_right_length(key, REASON_BAD_PRIVATE_KEY, len) && make_pair(key, bytes, 0);
}

int prov_key_set_public(prov_key *key, const uint8_t *bytes, size_t len)
{
    prov_key_half pub = {0};

    if (!has_right_length(key, REASON_BAD_PUBLIC_KEY, len))
        return 0;
    memcpy(pub.bytes, bytes, len);
    if (key->type->load_public != NULL && !key->type->load_public(key->prov, &pub))
        return 0;
    replace(key, NULL, &pub);
    return 1;
}

int prov_key_confirm_public(const prov_key *key, const uint8_t *bytes, size_t len)
{
    if (!has_right_length(key, REASON_BAD_PUBLIC_KEY, len))
        return 0;
    if (memcmp(key->pub.bytes, bytes, len) != 0)
        return PROV_FAIL(key->prov, REASON_KEY_MISMATCH, "the public key does not match the private key");
    return 1;
}

int prov_key_has(const prov_key *key, int selection)
{
    return key != NULL && ((selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) == 0 || key->has_public) &&
           ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) == 0 || key->secret != NULL);
}

int prov_key_require(const prov_context *prov, const prov_key *key, int selection)
{
    if (!prov_key_has(key, selection))
        return PROV_FAIL(prov, REASON_MISSING_KEY, "this needs a %s key",
                         (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0 ? "private" : "public");
    return 1;
}

int prov_key_adopt(const prov_context *prov, prov_key **slot, prov_key *key, int selection)
{
    prov_key *old = *slot;

    if (!prov_key_require(prov, key != NULL ? key : old, selection))
        return 0;
    if (key != NULL) {
        *slot = prov_key_hold(key);
        prov_key_release(old);
    }
    return 1;
}
