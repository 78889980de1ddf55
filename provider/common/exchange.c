#include "provider/common/exchange.h"

#include <openssl/crypto.h>
#include <openssl/params.h>

#include "provider/common/error.h"
#include "provider/common/residue.h"
#include "provider/common/key.h"

typedef struct {
    const prov_context *prov;
    prov_key *own, *peer;
} exchange;

static void *exchange_new(void *provctx)
{
    exchange *ctx = prov_alloc(provctx, sizeof *ctx);

    if (ctx != NULL)
        ctx->prov = provctx;
    return ctx;
}

static void exchange_free(void *context)
{
    exchange *ctx = context;

    prov_key_release(ctx->own);
    prov_key_release(ctx->peer);
    OPENSSL_free(ctx);
}

static void *exchange_dup(void *context)
{
    const exchange *ctx = context;
    exchange *copy = prov_alloc(ctx->prov, sizeof *copy);

    if (copy != NULL)
        *copy = (exchange){ctx->prov, prov_key_hold(ctx->own), prov_key_hold(ctx->peer)};
    return copy;
}

/* The halves that a key must have as soon as it is set. */
static int needed_early(const prov_key *key, int selection)
{
    return key != NULL && key->type->is_drop_in ? 0 : selection;
}

static int exchange_init(void *context, void *key, const OSSL_PARAM params[])
{
    exchange *ctx = context;

    (void)params;
    return prov_key_adopt(ctx->prov, &ctx->own, key, needed_early(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY));
}

static int exchange_set_peer(void *context, void *keydata)
{
    exchange *ctx = context;
    prov_key *peer = keydata;

    if (peer->type != ctx->own->type)
        return PROV_FAIL(ctx->prov, REASON_KEY_MISMATCH, "the peer's key is not for %s",
                         ctx->own->type->name);
    return prov_key_adopt(ctx->prov, &ctx->peer, peer, needed_early(peer, OSSL_KEYMGMT_SELECT_PUBLIC_KEY));
}

static PROV_SECRET_WORK int agree(const exchange *ctx, uint8_t *out, size_t size)
{
    const prov_key_type *type = ctx->own->type;
    prov_secret own;
    int ok;

    if (!prov_output_fits(ctx->prov, "the shared secret", size, type->shared_length) ||
        !prov_secret_open(&own, ctx->own))
        return 0;
    ok = type->derive(ctx->prov, out, &own.half, &ctx->peer->pub);
    prov_secret_close(&own);
    return ok;
}

static int exchange_derive(void *context, unsigned char *secret, size_t *secret_len, size_t size)
{
    const exchange *ctx = context;
    int ok = 1;

    if (ctx->peer == NULL)
        return PROV_FAIL(ctx->prov, REASON_MISSING_KEY, "the peer's key was not set");
    if (!prov_key_require(ctx->prov, ctx->own, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) ||
        !prov_key_require(ctx->prov, ctx->peer, OSSL_KEYMGMT_SELECT_PUBLIC_KEY))
        return 0;
    if (secret != NULL)
        PROV_WITH_SECRETS(ok = agree(ctx, secret, size));
    if (ok)
        *secret_len = ctx->own->type->shared_length;
    return ok;
}

/* There is nothing to get, but asking for it is no error, as with the default provider's X25519. */
static int get_params(void *context, OSSL_PARAM params[])
{
    (void)context, (void)params;
    return 1;
}

static const OSSL_PARAM *gettable_params(void *context, void *provctx)
{
    static const OSSL_PARAM list[] = {OSSL_PARAM_END};

    (void)context, (void)provctx;
    return list;
}

const OSSL_DISPATCH prov_exchange_functions[] = {
    {OSSL_FUNC_KEYEXCH_NEWCTX, PROV_FN(exchange_new)},
    {OSSL_FUNC_KEYEXCH_FREECTX, PROV_FN(exchange_free)},
    {OSSL_FUNC_KEYEXCH_DUPCTX, PROV_FN(exchange_dup)},
    {OSSL_FUNC_KEYEXCH_INIT, PROV_FN(exchange_init)},
    {OSSL_FUNC_KEYEXCH_SET_PEER, PROV_FN(exchange_set_peer)},
    {OSSL_FUNC_KEYEXCH_DERIVE, PROV_FN(exchange_derive)},
    {OSSL_FUNC_KEYEXCH_GET_CTX_PARAMS, PROV_FN(get_params)},
    {OSSL_FUNC_KEYEXCH_GETTABLE_CTX_PARAMS, PROV_FN(gettable_params)},
    {0, NULL},
};
