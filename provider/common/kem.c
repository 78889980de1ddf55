#include "provider/common/kem.h"

#include <openssl/crypto.h>

#include "provider/common/error.h"
#include "provider/common/residue.h"
#include "provider/common/key.h"

typedef struct {
    const prov_context *prov;
    prov_key *key;
} kem;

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
    const prov_key_type *type = ctx->key->type;

    if (ciphertext != NULL) {
        if (secret == NULL)
            return PROV_FAIL(ctx->prov, REASON_SHORT_BUFFER, "there is no buffer for the secret");
        int ok = fits(ctx, "the ciphertext", ciphertext_len, type->ciphertext_length) &&
                 fits(ctx, "the secret", secret_len, type->shared_length);

        if (ok)
            PROV_WITH_SECRETS(ok = type->encapsulate(ctx->prov, ciphertext, secret, &ctx->key->pub));
        if (!ok)
            return 0;
    }
    report(ciphertext_len, type->ciphertext_length);
    report(secret_len, type->shared_length);
    return 1;
}

static PROV_SECRET_WORK int open_ciphertext(const kem *ctx, uint8_t *out, const uint8_t *ciphertext,
                                            size_t len)
{
    const prov_key_type *type = ctx->key->type;
    prov_secret own;
    int ok;

    if (len != type->ciphertext_length)
        return PROV_FAIL(ctx->prov, REASON_BAD_CIPHERTEXT, "wrong length: it has %zu bytes, expected %zu",
                         len, type->ciphertext_length);
    if (!prov_secret_open(&own, ctx->key))
        return 0;
    ok = type->decapsulate(ctx->prov, out, &own.half, ciphertext);
    prov_secret_close(&own);
    return ok;
}

static int decapsulate(void *context, unsigned char *secret, size_t *secret_len,
                       const unsigned char *ciphertext, size_t ciphertext_len)
{
    const kem *ctx = context;

    if (secret != NULL) {
        int ok = fits(ctx, "the secret", secret_len, ctx->key->type->shared_length);

        if (ok)
            PROV_WITH_SECRETS(ok = open_ciphertext(ctx, secret, ciphertext, ciphertext_len));
        if (!ok)
            return 0;
    }
    report(secret_len, ctx->key->type->shared_length);
    return 1;
}

const OSSL_DISPATCH prov_kem_functions[] = {
    {OSSL_FUNC_KEM_NEWCTX, PROV_FN(kem_new)},
    {OSSL_FUNC_KEM_FREECTX, PROV_FN(kem_free)},
    {OSSL_FUNC_KEM_DUPCTX, PROV_FN(kem_dup)},
    {OSSL_FUNC_KEM_ENCAPSULATE_INIT, PROV_FN(encapsulate_init)},
    {OSSL_FUNC_KEM_ENCAPSULATE, PROV_FN(encapsulate)},
    {OSSL_FUNC_KEM_DECAPSULATE_INIT, PROV_FN(decapsulate_init)},
    {OSSL_FUNC_KEM_DECAPSULATE, PROV_FN(decapsulate)},
    {0, NULL},
};
