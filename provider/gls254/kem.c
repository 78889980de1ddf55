/* Key encapsulation, which also carries the TLS group. */
#include <string.h>

#include <openssl/crypto.h>

#include "provider/common/declassify.h"
#include "provider/common/error.h"
#include "provider/gls254/module.h"

typedef struct {
    const prov_context *prov;
    prov_key *key;
} kem;

/* Kept apart from the caller's buffers until it is known to be good. */
typedef struct {
    const gls254_public_key *recipient;
    uint8_t ciphertext[GLS254_CIPHERTEXT_BYTES], secret[GLS254_SECRET_BYTES];
} encapsulation;

static void *kem_new(void *provctx)
{
    kem *ctx = prov_alloc(provctx, sizeof *ctx);

    if (ctx != NULL)
        ctx->prov = provctx;
    return ctx;
}

static void kem_free(void *context)
{
    prov_key_release(((kem *)context)->key);
    OPENSSL_free(context);
}

static void *kem_dup(void *context)
{
    const kem *ctx = context;
    kem *copy = kem_new((void *)ctx->prov);

    if (copy != NULL)
        copy->key = prov_key_hold(ctx->key);
    return copy;
}

static int encapsulate_init(void *context, void *key, const OSSL_PARAM params[])
{
    kem *ctx = context;

    (void)params;
    return prov_key_adopt(ctx->prov, &ctx->key, key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY);
}

static int decapsulate_init(void *context, void *key, const OSSL_PARAM params[])
{
    kem *ctx = context;

    (void)params;
    return prov_key_adopt(ctx->prov, &ctx->key, key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY);
}

static int try_encapsulate(void *arg, const uint8_t random[32])
{
    encapsulation *e = arg;
    int valid = gls254_kem_encapsulate(e->ciphertext, e->secret, e->recipient, random);

    prov_declassify(&valid, sizeof valid); /* a refused draw is thrown away */
    return valid;
}

/* A length that the caller left out, as OpenSSL allows, is taken on trust. */
static int fits(const kem *ctx, const char *what, const size_t *size, size_t needed)
{
    return size == NULL || prov_output_fits(ctx->prov, what, *size, needed);
}

static void report(size_t *len, size_t value)
{
    if (len != NULL)
        *len = value;
}

static int encapsulate(void *context, unsigned char *ciphertext, size_t *ciphertext_len,
                       unsigned char *secret, size_t *secret_len)
{
    const kem *ctx = context;
    encapsulation e = {.recipient = gls254_public_of(&ctx->key->pub)};

    if (ciphertext != NULL) {
        if (secret == NULL)
            return PROV_FAIL(ctx->prov, REASON_SHORT_BUFFER, "there is no buffer for the secret");
        if (!fits(ctx, "the ciphertext", ciphertext_len, sizeof e.ciphertext) ||
            !fits(ctx, "the secret", secret_len, sizeof e.secret) ||
            !gls254_with_randomness(ctx->prov, try_encapsulate, &e))
            return 0;
        prov_declassify(e.ciphertext, sizeof e.ciphertext); /* a fresh public key */
        memcpy(ciphertext, e.ciphertext, sizeof e.ciphertext);
        memcpy(secret, e.secret, sizeof e.secret);
        gls254_wipe(e.secret, sizeof e.secret);
    }
    report(ciphertext_len, sizeof e.ciphertext);
    report(secret_len, sizeof e.secret);
    return 1;
}

static int open_ciphertext(const kem *ctx, uint8_t out[32], const uint8_t *ciphertext, size_t len)
{
    uint8_t secret[GLS254_SECRET_BYTES];
    int valid;

    if (len != GLS254_CIPHERTEXT_BYTES)
        return PROV_FAIL(ctx->prov, REASON_BAD_CIPHERTEXT, "wrong length: it has %zu bytes, expected %d", len,
                         GLS254_CIPHERTEXT_BYTES);
    valid = gls254_kem_decapsulate(secret, gls254_private_of(ctx->key->secret), ciphertext);
    prov_declassify(&valid, sizeof valid); /* anyone can tell from the ciphertext */
    if (!valid)
        return PROV_FAIL(ctx->prov, REASON_BAD_CIPHERTEXT, "%s", gls254_public_key_fault(ciphertext));
    memcpy(out, secret, sizeof secret);
    gls254_wipe(secret, sizeof secret);
    return 1;
}

static int decapsulate(void *context, unsigned char *secret, size_t *secret_len,
                       const unsigned char *ciphertext, size_t ciphertext_len)
{
    const kem *ctx = context;

    if (secret != NULL && !(prov_key_require(ctx->prov, ctx->key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) &&
                            fits(ctx, "the secret", secret_len, GLS254_SECRET_BYTES) &&
                            open_ciphertext(ctx, secret, ciphertext, ciphertext_len)))
        return 0;
    report(secret_len, GLS254_SECRET_BYTES);
    return 1;
}

const OSSL_DISPATCH gls254_kem_functions[] = {
    {OSSL_FUNC_KEM_NEWCTX, PROV_FN(kem_new)},
    {OSSL_FUNC_KEM_FREECTX, PROV_FN(kem_free)},
    {OSSL_FUNC_KEM_DUPCTX, PROV_FN(kem_dup)},
    {OSSL_FUNC_KEM_ENCAPSULATE_INIT, PROV_FN(encapsulate_init)},
    {OSSL_FUNC_KEM_ENCAPSULATE, PROV_FN(encapsulate)},
    {OSSL_FUNC_KEM_DECAPSULATE_INIT, PROV_FN(decapsulate_init)},
    {OSSL_FUNC_KEM_DECAPSULATE, PROV_FN(decapsulate)},
    {0, NULL},
};
