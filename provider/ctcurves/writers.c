/* The default provider's encoders, offered as ours for our keys.
 *
 * OpenSSL can use another provider's encoder by itself, by exporting the key to it. But an EC key loses some
 * of its settings on that way, and a key of the other types cannot export its parameters, having none. So
 * here the encoder gets an EC key's twin, and for EVP_PKEY_print_params() the public half of any other key.
 */
#include <openssl/crypto.h>
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "provider/common/error.h"
#include "provider/common/keymgmt.h"
#include "provider/ctcurves/ctcurves.h"
#include "provider/ctcurves/ec_key.h"

typedef struct {
    const OSSL_DISPATCH *table;
    void *theirs;
    void *imported;
} writer;

/* The default provider's encoder for a key type and a format, or NULL. Sets *their_provctx. */
static const OSSL_DISPATCH *their_table(void *provctx, const char *type, const char *format,
                                        void **their_provctx)
{
    const ctcurves_fallback *f = ctcurves_fallback_of(provctx);

    /* A default provider that we had to load into a libcrypto of our own cannot write to the host's BIOs. */
    if (f == NULL || f->provider == ((prov_context *)provctx)->own_default)
        return NULL;
    *their_provctx = f->provctx;
    return ctcurves_fallback_table(f, OSSL_OP_ENCODER, type, format);
}

static void *writer_new(void *provctx, const char *type, const char *format)
{
    void *their_provctx;
    const OSSL_DISPATCH *table = their_table(provctx, type, format, &their_provctx);
    writer *ctx = table != NULL ? prov_alloc(provctx, sizeof *ctx) : NULL;

    if (ctx == NULL)
        return NULL;
    ctx->table = table;
    ctx->theirs = FALLBACK(table, encoder_newctx, ENCODER_NEWCTX)(their_provctx);
    if (ctx->theirs != NULL)
        return ctx;
    OPENSSL_free(ctx);
    return NULL;
}

static void writer_free(void *context)
{
    writer *ctx = context;

    if (ctx != NULL)
        FALLBACK(ctx->table, encoder_freectx, ENCODER_FREECTX)(ctx->theirs);
    OPENSSL_free(ctx);
}

static int set_params(void *context, const OSSL_PARAM params[])
{
    const writer *ctx = context;
    OSSL_FUNC_encoder_set_ctx_params_fn *set =
        FALLBACK(ctx->table, encoder_set_ctx_params, ENCODER_SET_CTX_PARAMS);

    return set == NULL || set(ctx->theirs, params);
}

static const OSSL_PARAM *settable_params(void *provctx)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_CIPHER, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_PROPERTIES, NULL, 0),
        OSSL_PARAM_END,
    };

    (void)provctx;
    return list;
}

static int ec_serves(void *provctx, int selection, const char *format)
{
    void *their_provctx;
    const OSSL_DISPATCH *table = their_table(provctx, "EC", format, &their_provctx);
    OSSL_FUNC_encoder_does_selection_fn *serves;

    if (table == NULL)
        return 0;
    serves = FALLBACK(table, encoder_does_selection, ENCODER_DOES_SELECTION);
    return serves == NULL || serves(their_provctx, selection);
}

static int ec_encode(void *context, OSSL_CORE_BIO *out, const void *key, const OSSL_PARAM abstract[],
                     int selection, OSSL_PASSPHRASE_CALLBACK *passphrase, void *arg)
{
    const writer *ctx = context;
    const void *twin = key != NULL ? ec_key_twin(key) : NULL;

    return twin != NULL && FALLBACK(ctx->table, encoder_encode, ENCODER_ENCODE)(
                               ctx->theirs, out, twin, abstract, selection, passphrase, arg);
}

/* The default provider has its text encoders for all of these types, or for none. */
static int serves_only_parameters(void *provctx, int selection)
{
    return selection != 0 && (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == 0 &&
           ec_serves(provctx, selection, "output=text");
}

static int import_public_half(const OSSL_PARAM params[], void *context)
{
    writer *ctx = context;

    ctx->imported = FALLBACK(ctx->table, encoder_import_object,
                             ENCODER_IMPORT_OBJECT)(ctx->theirs, OSSL_KEYMGMT_SELECT_PUBLIC_KEY, params);
    return ctx->imported != NULL;
}

static int print_parameters(void *context, OSSL_CORE_BIO *out, const void *key, const OSSL_PARAM abstract[],
                            int selection, OSSL_PASSPHRASE_CALLBACK *passphrase, void *arg)
{
    writer *ctx = context;
    int ok;

    if (key == NULL ||
        !prov_keymgmt_export((void *)key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY, import_public_half, ctx))
        return 0;
    ok = FALLBACK(ctx->table, encoder_encode, ENCODER_ENCODE)(ctx->theirs, out, ctx->imported, abstract,
                                                              selection, passphrase, arg);
    FALLBACK(ctx->table, encoder_free_object, ENCODER_FREE_OBJECT)(ctx->imported);
    return ok;
}

/* X(table, format): the default provider's encoders of EC keys, in its order. */
/* clang-format off */
#define EC_FORMATS(X)                                                   \
    X(ec_text, "output=text")                                           \
    X(ec_own_der, "output=der,structure=type-specific")                 \
    X(ec_own_pem, "output=pem,structure=type-specific")                 \
    X(ec_point, "output=blob")                                          \
    X(ec_encrypted_der, "output=der,structure=EncryptedPrivateKeyInfo") \
    X(ec_encrypted_pem, "output=pem,structure=EncryptedPrivateKeyInfo") \
    X(ec_pkcs8_der, "output=der,structure=PrivateKeyInfo")              \
    X(ec_pkcs8_pem, "output=pem,structure=PrivateKeyInfo")              \
    X(ec_spki_der, "output=der,structure=SubjectPublicKeyInfo")         \
    X(ec_spki_pem, "output=pem,structure=SubjectPublicKeyInfo")         \
    X(ec_sec1_der, "output=der,structure=ec")                           \
    X(ec_sec1_pem, "output=pem,structure=ec")                           \
    X(ec_x962_der, "output=der,structure=X9.62")                        \
    X(ec_x962_pem, "output=pem,structure=X9.62")

/* X(table, name, type) */
#define OTHER_TYPES(X)                              \
    X(x25519_text, "X25519", CTCURVES_X25519)       \
    X(x448_text, "X448", CTCURVES_X448)             \
    X(ed25519_text, "ED25519", CTCURVES_ED25519)    \
    X(ed448_text, "ED448", CTCURVES_ED448)

/* OpenSSL tells an encoder's functions nothing of its format, so each needs one or two of its own. */
#define TABLE(table, type, format, serves, encode)                          \
    static void *table##_new(void *provctx)                                 \
    {                                                                       \
        return writer_new(provctx, type, format);                           \
    }                                                                       \
    static const OSSL_DISPATCH table[] = {                                  \
        {OSSL_FUNC_ENCODER_NEWCTX, PROV_FN(table##_new)},                   \
        {OSSL_FUNC_ENCODER_FREECTX, PROV_FN(writer_free)},                  \
        {OSSL_FUNC_ENCODER_SET_CTX_PARAMS, PROV_FN(set_params)},            \
        {OSSL_FUNC_ENCODER_SETTABLE_CTX_PARAMS, PROV_FN(settable_params)},  \
        {OSSL_FUNC_ENCODER_DOES_SELECTION, PROV_FN(serves)},                \
        {OSSL_FUNC_ENCODER_ENCODE, PROV_FN(encode)},                        \
        {0, NULL},                                                          \
    };

#define EC_TABLE(table, format)                                             \
    static int table##_serves(void *provctx, int selection)                 \
    {                                                                       \
        return ec_serves(provctx, selection, format);                       \
    }                                                                       \
    TABLE(table, "EC", format, table##_serves, ec_encode)

#define OTHER_TABLE(table, name, type) TABLE(table, name, "output=text", serves_only_parameters, print_parameters)

#define EC_OFFER(table, format) {CTCURVES_EC, 0, {"EC", CTCURVES_PROPERTY "," format, table, NULL}},
#define OTHER_OFFER(table, name, type) {type, 0, {name, CTCURVES_PROPERTY ",output=text", table, NULL}},

EC_FORMATS(EC_TABLE)
OTHER_TYPES(OTHER_TABLE)

const ctcurves_offer ctcurves_encoder_offers[] = {EC_FORMATS(EC_OFFER) OTHER_TYPES(OTHER_OFFER) {0}};
/* clang-format on */

_Static_assert(sizeof ctcurves_encoder_offers / sizeof *ctcurves_encoder_offers ==
                   CTCURVES_MOST_ALGORITHMS + 1,
               "the context has room for this list");
