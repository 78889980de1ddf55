#include "provider/common/key.h"

#include <string.h>

#include <openssl/crypto.h>

#include "provider/common/error.h"
#include "provider/common/residue.h"

/* A half is one block of memory: the state, if it is kept, and then the bytes. The secure heap rounds each
 * block up to a power of two, so the block holds nothing else. */
typedef enum { ORDINARY, SECURE } heap;

static int half_new(const prov_context *prov, prov_key_half *half, size_t length, size_t state_size,
                    heap where)
{
    uint8_t *block =
        where == SECURE ? OPENSSL_secure_zalloc(state_size + length) : OPENSSL_zalloc(state_size + length);

    if (block == NULL)
        return PROV_FAIL(prov, REASON_NO_MEMORY, "no room for a %s key",
                         where == SECURE ? "private" : "public");
    *half = (prov_key_half){block + state_size, state_size != 0 ? block : NULL};
    return 1;
}

static void half_free(prov_key_half *half, const prov_half_layout *layout, heap where)
{
    void *block = half->state != NULL ? half->state : half->bytes;

    if (half->state != NULL && layout->release != NULL)
        layout->release(half->state);
    if (where == SECURE)
        OPENSSL_secure_clear_free(block, layout->length + (half->state != NULL ? layout->state_size : 0));
    else
        OPENSSL_free(block);
    *half = (prov_key_half){NULL, NULL};
}

static int half_copy(const prov_context *prov, prov_key_half *to, const prov_key_half *from,
                     const prov_half_layout *layout, heap where)
{
    size_t state_size = from->state != NULL ? layout->state_size : 0;

    if (from->bytes == NULL)
        return 1;
    if (!half_new(prov, to, layout->length, state_size, where))
        return 0;
    memcpy(to->bytes, from->bytes, layout->length);
    if (layout->copy != NULL)
        return layout->copy(prov, to->state, from->state);
    if (state_size != 0)
        memcpy(to->state, from->state, state_size);
    return 1;
}

static void free_halves(prov_key *key)
{
    half_free(&key->secret, &key->type->secret, SECURE);
    half_free(&key->pub, &key->type->pub, ORDINARY);
}

/* A change is made on a draft: if all went well the key takes its halves, and otherwise they are freed. */
static int commit(prov_key *key, prov_key *draft, int ok)
{
    free_halves(ok ? key : draft);
    if (ok) {
        key->secret = draft->secret;
        key->pub = draft->pub;
    }
    return ok;
}

/* Lends the room to a half that keeps no state of its own. Returns whether it did. */
static int lend_room(prov_secret *secret, const prov_key *key)
{
    secret->half = key->secret;
    if (key->secret.state != NULL || key->type->restore == NULL)
        return 0;
    secret->half.state = secret->room;
    return 1;
}

int prov_secret_open(prov_secret *secret, const prov_key *key)
{
    if (!prov_key_require(key->prov, key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY))
        return 0;
    if (!lend_room(secret, key) || key->type->restore(key->prov, &secret->half))
        return 1;
    prov_secret_close(secret);
    return 0;
}

void prov_secret_close(prov_secret *secret)
{
    if (secret->half.state == secret->room)
        OPENSSL_cleanse(secret->room, sizeof secret->room);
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
        free_halves(key);
        OPENSSL_free(key);
    }
}

static PROV_SECRET_WORK prov_key *copy_key(const prov_key *key, int selection)
{
    const prov_key_type *type = key->type;
    prov_key *copy = prov_key_new(key->prov, type);

    if (copy == NULL || (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == 0)
        return copy;
    if (half_copy(key->prov, &copy->pub, &key->pub, &type->pub, ORDINARY) &&
        ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) == 0 ||
         half_copy(key->prov, &copy->secret, &key->secret, &type->secret, SECURE)))
        return copy;
    prov_key_release(copy);
    return NULL;
}

prov_key *prov_key_copy(const prov_key *key, int selection)
{
    prov_key *copy;

    PROV_WITH_SECRETS(copy = copy_key(key, selection));
    return copy;
}

/* The private bytes: as given, or for a new key expanded from what is given, or else random. */
static int fill_secret(const prov_key *draft, const uint8_t *given, size_t len, int is_new)
{
    const prov_key_type *type = draft->type;

    if (!is_new) {
        memcpy(draft->secret.bytes, given, len);
        return 1;
    }
    if (given == NULL)
        return prov_random(draft->prov, draft->secret.bytes, type->secret.length);
    if (type->expand_ikm == NULL)
        return PROV_FAIL(draft->prov, REASON_UNSUPPORTED, "%s takes no dhkem-ikm", type->name);
    return type->expand_ikm(draft->prov, draft->secret.bytes, given, len);
}

static PROV_SECRET_WORK int make_pair(prov_key *key, const uint8_t *given, size_t len, int is_new)
{
    const prov_context *prov = key->prov;
    const prov_key_type *type = key->type;
    int keeps_state = type->restore == NULL || !CRYPTO_secure_malloc_initialized();
    prov_key draft = {.prov = prov, .type = type};
    prov_secret secret;
    int ok;

    if (!half_new(prov, &draft.secret, type->secret.length, keeps_state ? type->secret.state_size : 0,
                  SECURE) ||
        !half_new(prov, &draft.pub, type->pub.length, type->pub.state_size, ORDINARY))
        return commit(key, &draft, 0);
    lend_room(&secret, &draft);
    ok = fill_secret(&draft, given, len, is_new) &&
         (is_new && type->generate != NULL ? type->generate : type->load_private)(prov, &secret.half,
                                                                                  &draft.pub);
    prov_secret_close(&secret);
    return commit(key, &draft, ok);
}

static int has_length(const prov_key *key, prov_reason reason, size_t len, size_t expected)
{
    if (len != expected)
        return PROV_FAIL(key->prov, reason, "wrong length: the %s key has %zu bytes, expected %zu",
                         key->type->name, len, expected);
    return 1;
}

int prov_key_generate(prov_key *key, const uint8_t *ikm, size_t len)
{
    int ok;

    PROV_WITH_SECRETS(ok = make_pair(key, ikm, len, 1));
    return ok;
}

int prov_key_set_private(prov_key *key, const uint8_t *bytes, size_t len)
{
    int ok = has_length(key, REASON_BAD_PRIVATE_KEY, len, key->type->secret.length);

    if (ok)
        PROV_WITH_SECRETS(ok = make_pair(key, bytes, len, 0));
    return ok;
}

int prov_key_set_public(prov_key *key, const uint8_t *bytes, size_t len)
{
    const prov_key_type *type = key->type;
    prov_key draft = {.prov = key->prov, .type = type};

    if (!has_length(key, REASON_BAD_PUBLIC_KEY, len, type->pub.length) ||
        !half_new(key->prov, &draft.pub, len, type->pub.state_size, ORDINARY))
        return 0;
    memcpy(draft.pub.bytes, bytes, len);
    return commit(key, &draft, type->load_public == NULL || type->load_public(key->prov, &draft.pub));
}

int prov_key_confirm_public(const prov_key *key, const uint8_t *bytes, size_t len)
{
    if (!has_length(key, REASON_BAD_PUBLIC_KEY, len, key->type->pub.length))
        return 0;
    if (memcmp(key->pub.bytes, bytes, len) != 0)
        return PROV_FAIL(key->prov, REASON_KEY_MISMATCH, "the public key does not match the private key");
    return 1;
}

int prov_key_has(const prov_key *key, int selection)
{
    return key != NULL && ((selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) == 0 || key->pub.bytes != NULL) &&
           ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) == 0 || key->secret.bytes != NULL);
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
