#include "provider/ctcurves/eddsa.h"

#include <string.h>

#include <openssl/evp.h>

#include "provider/common/error.h"

enum { HALF = CTC_ED25519_BYTES, DIGEST = CTC_ED25519_DIGEST_BYTES };

_Static_assert((size_t)DIGEST <= PROV_RESTORED_STATE_BYTES, "room for the scalar and the prefix");

/* SHA-512 is fetched for each operation: the provider that has it may come and go after this one. */
typedef struct {
    const prov_context *prov;
    EVP_MD *md;
    EVP_MD_CTX *ctx;
} hasher;

typedef struct {
    const void *bytes;
    size_t len;
} span;

static hasher hasher_open(const prov_context *prov)
{
    return (hasher){prov, EVP_MD_fetch(prov->libctx, "SHA2-512", NULL), EVP_MD_CTX_new()};
}

static void hasher_close(hasher *h)
{
    EVP_MD_CTX_free(h->ctx);
    EVP_MD_free(h->md);
}

static int hash(const hasher *h, uint8_t out[DIGEST], const span *parts, size_t count)
{
    int ok = h->md != NULL && h->ctx != NULL && EVP_DigestInit_ex2(h->ctx, h->md, NULL);

    for (size_t i = 0; i < count; i++)
        ok = ok && EVP_DigestUpdate(h->ctx, parts[i].bytes, parts[i].len);
    return (ok && EVP_DigestFinal_ex(h->ctx, out, NULL)) ||
           PROV_FAIL(h->prov, REASON_LIBCRYPTO, "no SHA-512: is the default provider loaded too?");
}

int eddsa_expand_key(const prov_context *prov, const prov_key_half *secret)
{
    uint8_t *scalar = (uint8_t *)secret->state;
    hasher h = hasher_open(prov);
    int ok = hash(&h, scalar, &(span){secret->bytes, HALF}, 1);

    hasher_close(&h);
    if (ok)
        ctc_x25519_clamp(scalar);
    return ok;
}

static int check_mode(const prov_context *prov, const eddsa_mode *mode, size_t len)
{
    if (mode->prehashed && mode->instance != EDDSA_PH)
        return PROV_FAIL(prov, REASON_UNSUPPORTED,
                         "only Ed25519ph takes a digest: pass the message (EVP_DigestSign, pkeyutl -rawin)");
    if (mode->prehashed && len != DIGEST)
        return PROV_FAIL(prov, REASON_BAD_DIGEST, "the digest has %zu bytes, expected %d", len, DIGEST);
    if (mode->instance == EDDSA_PURE && mode->context_len != 0)
        return PROV_FAIL(prov, REASON_BAD_PARAMETER,
                         "a context-string needs instance Ed25519ctx or Ed25519ph");
    if (mode->instance == EDDSA_CTX && mode->context_len == 0)
        return PROV_FAIL(prov, REASON_BAD_PARAMETER, "Ed25519ctx needs a context-string");
    return 1;
}

/* Checks the mode, and turns *message into PH(message), which may lie in `room`. */
static int prehash(const hasher *h, const eddsa_mode *mode, span *message, uint8_t room[DIGEST])
{
    const span whole = *message;

    if (!check_mode(h->prov, mode, whole.len))
        return 0;
    if (mode->instance != EDDSA_PH || mode->prehashed)
        return 1;
    *message = (span){room, DIGEST};
    return hash(h, room, &whole, 1);
}

/* out = SHA-512(dom2 || first || second || message). `second` may be NULL. */
static int hash_in_domain(const hasher *h, uint8_t out[DIGEST], const eddsa_mode *mode, const uint8_t *first,
                          const uint8_t *second, span message)
{
    enum { DOM2_PARTS = 3, PARTS = 6 };
    static const char tag[] = "SigEd25519 no Ed25519 collisions";
    const uint8_t flags[] = {mode->instance == EDDSA_PH, (uint8_t)mode->context_len};
    const span parts[PARTS] = {
        {tag, sizeof tag - 1},
        {flags, sizeof flags},
        {mode->context, mode->context_len},
        {first, HALF},
        {second, second != NULL ? HALF : 0},
        message,
    };
    size_t skipped = mode->instance == EDDSA_PURE ? DOM2_PARTS : 0;

    return hash(h, out, parts + skipped, PARTS - skipped);
}

int eddsa_sign(uint8_t signature[CTC_ED25519_SIGNATURE_BYTES], const prov_key *key, const eddsa_mode *mode,
               const uint8_t *data, size_t len)
{
    prov_secret secret;

    if (!prov_secret_open(&secret, key))
        return 0;

    const uint8_t *scalar = secret.half.state, *prefix = scalar + HALF;
    uint8_t room[DIGEST], r[DIGEST], k[DIGEST], commitment[HALF];
    span message = {data, len};
    hasher h = hasher_open(key->prov);
    int ok = prehash(&h, mode, &message, room) && hash_in_domain(&h, r, mode, prefix, NULL, message);

    if (ok) {
        ctc_ed25519_commit(commitment, r);
        ok = hash_in_domain(&h, k, mode, commitment, key->pub.bytes, message);
    }
    if (ok) {
        memcpy(signature, commitment, HALF);
        ctc_ed25519_respond(signature + HALF, r, k, scalar);
    }
    OPENSSL_cleanse(r, sizeof r);
    prov_secret_close(&secret);
    hasher_close(&h);
    return ok;
}

int eddsa_verify(const uint8_t signature[CTC_ED25519_SIGNATURE_BYTES], const prov_key *key,
                 const eddsa_mode *mode, const uint8_t *data, size_t len)
{
    uint8_t room[DIGEST], k[DIGEST];
    span message = {data, len};
    hasher h = hasher_open(key->prov);
    int ok =
        prehash(&h, mode, &message, room) && hash_in_domain(&h, k, mode, signature, key->pub.bytes, message);

    hasher_close(&h);
    return ok && ctc_ed25519_verify(signature, key->pub.bytes, k);
}
