#include "evp_calls.h"

#include <openssl/core_names.h>

static const input absent;

static OSSL_PARAM *add_bytes(OSSL_PARAM *next, const char *name, input value)
{
    if (value.bytes != NULL)
        *next++ = OSSL_PARAM_construct_octet_string(name, (void *)value.bytes, value.len);
    return next;
}

static OSSL_PARAM *add_text(OSSL_PARAM *next, const char *name, const char *text)
{
    if (text != NULL)
        *next++ = OSSL_PARAM_construct_utf8_string(name, (char *)text, 0);
    return next;
}

EVP_PKEY *evp_import(const char *query, const char *type, input private_key, input public_key)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, type, query);
    OSSL_PARAM params[3] = {0};
    EVP_PKEY *key = NULL;

    add_bytes(add_bytes(params, OSSL_PKEY_PARAM_PRIV_KEY, private_key), OSSL_PKEY_PARAM_PUB_KEY, public_key);
    if (EVP_PKEY_fromdata_init(ctx) > 0)
        EVP_PKEY_fromdata(ctx, &key, EVP_PKEY_KEYPAIR, params);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

EVP_PKEY *evp_generate(const char *query, const char *type, const char *group, input ikm)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, type, query);
    OSSL_PARAM params[3] = {0};
    EVP_PKEY *key = NULL;

    add_bytes(add_text(params, OSSL_PKEY_PARAM_GROUP_NAME, group), "dhkem-ikm", ikm);
    if (EVP_PKEY_keygen_init(ctx) > 0 && EVP_PKEY_CTX_set_params(ctx, params) > 0)
        EVP_PKEY_generate(ctx, &key);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

outcome evp_key_bytes(const EVP_PKEY *key, const char *name)
{
    outcome out = {0};

    if (key == NULL || !EVP_PKEY_get_octet_string_param(key, name, out.bytes, sizeof out.bytes, &out.len))
        return (outcome){0};
    return out;
}

/* Frees ctx. */
static EVP_PKEY_CTX *duplicate(EVP_PKEY_CTX *ctx, int ready)
{
    EVP_PKEY_CTX *copy = ready ? EVP_PKEY_CTX_dup(ctx) : NULL;

    EVP_PKEY_CTX_free(ctx);
    return copy;
}

outcome evp_derive(const char *query, const char *type, input private_key, input peer)
{
    EVP_PKEY *own = evp_import(query, type, private_key, absent),
             *other = evp_import(query, type, absent, peer);
    EVP_PKEY_CTX *ctx = own != NULL && other != NULL ? EVP_PKEY_CTX_new_from_pkey(NULL, own, query) : NULL;
    outcome out = {0};

    ctx = duplicate(ctx, EVP_PKEY_derive_init(ctx) > 0 && EVP_PKEY_derive_set_peer(ctx, other) > 0);
    EVP_PKEY_free(own);
    EVP_PKEY_free(other);
    if (EVP_PKEY_derive(ctx, NULL, &out.len) <= 0 || EVP_PKEY_derive(ctx, out.bytes, &out.len) <= 0)
        out = (outcome){0};
    EVP_PKEY_CTX_free(ctx);
    return out;
}

/* In what follows, `out` is NULL to verify the signature, and else receives one. */

static int digest_call(const char *query, EVP_PKEY *key, const request *r, const OSSL_PARAM *params,
                       input signature, outcome *out)
{
    EVP_MD_CTX *first = EVP_MD_CTX_new(), *ctx = EVP_MD_CTX_new();
    int ok = (out != NULL ? EVP_DigestSignInit_ex : EVP_DigestVerifyInit_ex)(first, NULL, r->digest, NULL,
                                                                             query, key, params) > 0 &&
             EVP_MD_CTX_copy_ex(ctx, first);

    EVP_MD_CTX_free(first);
    if (out != NULL)
        ok = ok && EVP_DigestSign(ctx, NULL, &out->len, r->data.bytes, r->data.len) > 0 &&
             EVP_DigestSign(ctx, out->bytes, &out->len, r->data.bytes, r->data.len) > 0;
    else
        ok = ok && EVP_DigestVerify(ctx, signature.bytes, signature.len, r->data.bytes, r->data.len) > 0;
    EVP_MD_CTX_free(ctx);
    return ok;
}

static int init_plain(const char *query, EVP_PKEY_CTX *ctx, const request *r, const OSSL_PARAM *params,
                      int signing)
{
    int ok = 0;

    if (r->algorithm == NULL)
        return (signing ? EVP_PKEY_sign_init_ex : EVP_PKEY_verify_init_ex)(ctx, params) > 0;
#if THEIRS_HAS_MESSAGE_CALLS
    EVP_SIGNATURE *algorithm = EVP_SIGNATURE_fetch(NULL, r->algorithm, query);

    if (r->call == CALL_PLAIN)
        ok = (signing ? EVP_PKEY_sign_init_ex2 : EVP_PKEY_verify_init_ex2)(ctx, algorithm, params) > 0;
    else
        ok =
            (signing ? EVP_PKEY_sign_message_init : EVP_PKEY_verify_message_init)(ctx, algorithm, params) > 0;
    EVP_SIGNATURE_free(algorithm);
#endif
    (void)query;
    return ok;
}

static int plain_call(const char *query, EVP_PKEY *key, const request *r, const OSSL_PARAM *params,
                      input signature, outcome *out)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(NULL, key, query);
    int ok;

    ctx = duplicate(ctx, init_plain(query, ctx, r, params, out != NULL));
    if (out != NULL)
        ok = EVP_PKEY_sign(ctx, NULL, &out->len, r->data.bytes, r->data.len) > 0 &&
             EVP_PKEY_sign(ctx, out->bytes, &out->len, r->data.bytes, r->data.len) > 0;
    else
        ok = EVP_PKEY_verify(ctx, signature.bytes, signature.len, r->data.bytes, r->data.len) > 0;
    EVP_PKEY_CTX_free(ctx);
    return ok;
}

/* Frees the key. */
static int call(const char *query, EVP_PKEY *key, const request *r, input signature, outcome *out)
{
    OSSL_PARAM params[3] = {0};
    int ok;

    add_bytes(add_text(params, "instance", r->instance), "context-string", r->context);
    ok = key != NULL &&
         (r->call == CALL_DIGEST ? digest_call : plain_call)(query, key, r, params, signature, out);
    EVP_PKEY_free(key);
    return ok;
}

static const char *eddsa_type(input key)
{
    return key.len == 57 ? "ED448" : "ED25519";
}

outcome evp_sign(const char *query, input private_key, const request *r)
{
    outcome out = {0};

    return call(query, evp_import(query, eddsa_type(private_key), private_key, absent), r, absent, &out)
               ? out
               : (outcome){0};
}

int evp_verify(const char *query, input public_key, const request *r, input signature)
{
    return call(query, evp_import(query, eddsa_type(public_key), absent, public_key), r, signature, NULL);
}
