/* Encoders for DER, PEM and text. Each builds its whole output in memory that is wiped, then writes it. */
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>

#include "provider/common/error.h"
#include "provider/common/residue.h"
#include "provider/gls254/keyfile.h"
#include "provider/gls254/module.h"

typedef enum { PKCS8, ENCRYPTED_PKCS8, SPKI, TEXT } structure;
typedef enum { DER, PEM } output;

typedef struct {
    const prov_context *prov;
    structure structure;
    output output;
    int encrypt; /* a cipher was asked for: even if it was not found, nothing is written in clear */
    EVP_CIPHER *cipher;
} encoder;

typedef struct {
    OSSL_PASSPHRASE_CALLBACK *ask;
    void *arg;
} passphrase_source;

static void *encoder_new(const prov_context *prov, structure structure, output output)
{
    encoder *ctx = prov_alloc(prov, sizeof *ctx);

    if (ctx != NULL)
        *ctx = (encoder){.prov = prov, .structure = structure, .output = output};
    return ctx;
}

static void encoder_free(void *context)
{
    encoder *ctx = context;

    if (ctx != NULL)
        EVP_CIPHER_free(ctx->cipher);
    OPENSSL_free(ctx);
}

/* A NULL string means no cipher, or no properties. After a cipher that fails, no key is written in clear. */
static int set_params(void *context, const OSSL_PARAM params[])
{
    encoder *ctx = context;
    const OSSL_PARAM *cipher = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_CIPHER);
    const OSSL_PARAM *query = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_PROPERTIES);
    int has_query = query != NULL && query->data != NULL;
    prov_string name, properties;

    if (cipher == NULL)
        return 1;
    EVP_CIPHER_free(ctx->cipher);
    ctx->cipher = NULL;
    ctx->encrypt = cipher->data != NULL;
    if (!ctx->encrypt)
        return 1;
    if (!prov_param_string(ctx->prov, cipher, name) ||
        (has_query && !prov_param_string(ctx->prov, query, properties)))
        return 0;
    ctx->cipher = EVP_CIPHER_fetch(ctx->prov->libctx, name, has_query ? properties : NULL);
    if (ctx->cipher == NULL)
        return PROV_FAIL(ctx->prov, REASON_BAD_PARAMETER, "no provider that is loaded has the cipher %s",
                         name);
    return 1;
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

static X509_SIG *encrypt_pkcs8(const encoder *ctx, PKCS8_PRIV_KEY_INFO *info, passphrase_source source)
{
    char passphrase[PEM_BUFSIZE];
    size_t len = 0;
    X509_SIG *sealed = NULL;

    if (ctx->cipher == NULL)
        PROV_RAISE(ctx->prov, REASON_BAD_PARAMETER, "there is no cipher to encrypt the key with");
    else if (source.ask == NULL || !source.ask(passphrase, sizeof passphrase, &len, NULL, source.arg))
        PROV_RAISE(ctx->prov, REASON_BAD_PARAMETER, "there is no passphrase to encrypt the key with");
    else
        sealed = PKCS8_encrypt_ex(-1, ctx->cipher, passphrase, (int)len, NULL, 0, 0, info, ctx->prov->libctx,
                                  NULL);
    gls254_wipe(passphrase, sizeof passphrase);
    return sealed;
}

static int write_private_pem(BIO *out, const uint8_t *der, int len)
{
    enum { LINE_BYTES = 48, LINE_CHARS = 64 };
    uint8_t line[LINE_CHARS + 1];
    int ok = BIO_puts(out, "-----BEGIN " PEM_STRING_PKCS8INF "-----\n") > 0;

    for (int at = 0; ok && at < len; at += LINE_BYTES) {
        int chars = EVP_EncodeBlock(line, der + at, len - at < LINE_BYTES ? len - at : LINE_BYTES);

        ok = BIO_write(out, line, chars) == chars && BIO_puts(out, "\n") > 0;
    }
    gls254_wipe(line, sizeof line);
    return ok && BIO_puts(out, "-----END " PEM_STRING_PKCS8INF "-----\n") > 0;
}

/* libcrypto's own writers, for DER and for PEM, each free a buffer that still holds the key. */
static int write_clear_pkcs8(const encoder *ctx, BIO *out, const PKCS8_PRIV_KEY_INFO *info)
{
    uint8_t *der = NULL;
    int len = i2d_PKCS8_PRIV_KEY_INFO(info, &der);
    int ok =
        len > 0 && (ctx->output == PEM ? write_private_pem(out, der, len) : BIO_write(out, der, len) == len);

    OPENSSL_clear_free(der, (size_t)len);
    return ok;
}

static int write_pkcs8(const encoder *ctx, BIO *out, const prov_key *key, passphrase_source source)
{
    PKCS8_PRIV_KEY_INFO *info = gls254_pkcs8_from_key(key);
    X509_SIG *sealed = NULL;
    int ok = info != NULL;

    if (ok && (ctx->encrypt || ctx->structure == ENCRYPTED_PKCS8)) {
        sealed = encrypt_pkcs8(ctx, info, source);
        ok = sealed != NULL &&
             (ctx->output == PEM ? PEM_write_bio_PKCS8(out, sealed) : i2d_PKCS8_bio(out, sealed));
    } else if (ok) {
        ok = write_clear_pkcs8(ctx, out, info);
    }
    X509_SIG_free(sealed);
    PKCS8_PRIV_KEY_INFO_free(info);
    return ok;
}

static int write_spki(const encoder *ctx, BIO *out, const prov_key *key)
{
    X509_PUBKEY *info = gls254_spki_from_key(key);
    int ok = info != NULL &&
             (ctx->output == PEM ? PEM_write_bio_X509_PUBKEY(out, info) : i2d_X509_PUBKEY_bio(out, info));

    X509_PUBKEY_free(info);
    return ok;
}

static int write_half(BIO *out, const char *label, const prov_key_half *half)
{
    return BIO_printf(out, "%s:\n", label) > 0 &&
           ASN1_buf_print(out, half->bytes, GLS254_PUBLIC_KEY_BYTES, 4);
}

static int write_text(BIO *out, const prov_key *key, int with_private)
{
    return BIO_printf(out, GLS254_NAME " %s-Key:\n", with_private ? "Private" : "Public") > 0 &&
           (!with_private || write_half(out, "priv", &key->secret)) && write_half(out, "pub", &key->pub);
}

static int write_key(const encoder *ctx, BIO *out, const prov_key *key, int with_private,
                     passphrase_source source)
{
    if (ctx->structure == TEXT)
        return write_text(out, key, with_private);
    return ctx->structure == SPKI ? write_spki(ctx, out, key) : write_pkcs8(ctx, out, key, source);
}

static int flush(const prov_context *prov, OSSL_CORE_BIO *out, BIO *memory)
{
    char *data;
    size_t len = (size_t)BIO_get_mem_data(memory, &data), written;

    for (; len > 0; data += written, len -= written) {
        if (!prov->host.bio_write(out, data, len, &written) || written == 0)
            return 0;
    }
    return 1;
}

/* Through memory, so that nothing is half written. */
PROV_SECRET_WORK static int write_whole(const encoder *ctx, OSSL_CORE_BIO *out, const prov_key *key,
                                        int with_private, passphrase_source source)
{
    BIO *memory = BIO_new(BIO_s_secmem());
    int ok =
        memory != NULL && write_key(ctx, memory, key, with_private, source) && flush(ctx->prov, out, memory);

    BIO_free(memory);
    return ok;
}

static int encode(void *context, OSSL_CORE_BIO *out, const void *keydata, const OSSL_PARAM abstract[],
                  int selection, OSSL_PASSPHRASE_CALLBACK *ask, void *arg)
{
    const encoder *ctx = context;
    int with_private =
        ctx->structure == TEXT ? (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0 : ctx->structure != SPKI;
    int ok;

    (void)abstract; /* another encoder's output, which comes with no key */
    if (!prov_key_require(ctx->prov, keydata,
                          with_private ? OSSL_KEYMGMT_SELECT_PRIVATE_KEY : OSSL_KEYMGMT_SELECT_PUBLIC_KEY))
        return 0;
    /* Twice the usual depth: the passphrase, and PBKDF2 under PKCS#8's encryption. */
    CTF_WITH_SECRETS(2 * PROV_RESIDUE_BYTES,
                     ok = write_whole(ctx, out, keydata, with_private, (passphrase_source){ask, arg}));
    return ok || PROV_FAIL(ctx->prov, REASON_LIBCRYPTO, "cannot write the key");
}

/* GLS254 has no domain parameters to print. */
static int text_serves(void *provctx, int selection)
{
    (void)provctx;
    return selection == 0 || (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != 0;
}

/* OpenSSL tells an encoder nothing of the format that it was chosen for, so each has its own constructor. */
#define CONSTRUCTOR(name, structure, output)                                                                 \
    static void *name(void *provctx)                                                                         \
    {                                                                                                        \
        return encoder_new(provctx, structure, output);                                                      \
    }

CONSTRUCTOR(new_pkcs8_der, PKCS8, DER)
CONSTRUCTOR(new_pkcs8_pem, PKCS8, PEM)
CONSTRUCTOR(new_encrypted_der, ENCRYPTED_PKCS8, DER)
CONSTRUCTOR(new_encrypted_pem, ENCRYPTED_PKCS8, PEM)
CONSTRUCTOR(new_spki_der, SPKI, DER)
CONSTRUCTOR(new_spki_pem, SPKI, PEM)
CONSTRUCTOR(new_text, TEXT, PEM)

#define ENCODER(format, constructor, serves)                                                                 \
    {gls254_names, "provider=gls254," format,                                                                \
     (const OSSL_DISPATCH[]){                                                                                \
         {OSSL_FUNC_ENCODER_NEWCTX, PROV_FN(constructor)},                                                   \
         {OSSL_FUNC_ENCODER_FREECTX, PROV_FN(encoder_free)},                                                 \
         {OSSL_FUNC_ENCODER_SET_CTX_PARAMS, PROV_FN(set_params)},                                            \
         {OSSL_FUNC_ENCODER_SETTABLE_CTX_PARAMS, PROV_FN(settable_params)},                                  \
         {OSSL_FUNC_ENCODER_DOES_SELECTION, PROV_FN(serves)},                                                \
         {OSSL_FUNC_ENCODER_ENCODE, PROV_FN(encode)},                                                        \
         {0, NULL},                                                                                          \
     },                                                                                                      \
     NULL}

/* OpenSSL tries the last first, so a request that names no structure gets plain PKCS#8. */
const OSSL_ALGORITHM gls254_encoders[] = {
    ENCODER("output=der,structure=EncryptedPrivateKeyInfo", new_encrypted_der, gls254_pkcs8_serves),
    ENCODER("output=pem,structure=EncryptedPrivateKeyInfo", new_encrypted_pem, gls254_pkcs8_serves),
    ENCODER("output=der,structure=PrivateKeyInfo", new_pkcs8_der, gls254_pkcs8_serves),
    ENCODER("output=pem,structure=PrivateKeyInfo", new_pkcs8_pem, gls254_pkcs8_serves),
    ENCODER("output=der,structure=SubjectPublicKeyInfo", new_spki_der, gls254_spki_serves),
    ENCODER("output=pem,structure=SubjectPublicKeyInfo", new_spki_pem, gls254_spki_serves),
    ENCODER("output=text", new_text, text_serves),
    {NULL, NULL, NULL, NULL},
};
