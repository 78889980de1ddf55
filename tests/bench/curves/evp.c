/* Each operation as a program does it, with new contexts every time and keys that are already loaded. */
#include <stdlib.h>

#include <openssl/evp.h>

#include "contenders.h"

typedef struct {
    OSSL_LIB_CTX *library;
    const char *query;
    EVP_PKEY *signer, *verifier, *own[2], *peer[2];
} keys;

static const struct {
    const char *name;
    size_t len;
} exchanges[2] = {{"X25519", 32}, {"X448", 56}};

static void sign(void *context)
{
    const keys *k = context;
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    size_t len = sizeof out;

    require(EVP_DigestSignInit_ex(ctx, NULL, NULL, k->library, k->query, k->signer, NULL) > 0 &&
            EVP_DigestSign(ctx, out, &len, in.messages[0], MESSAGE_BYTES) > 0);
    EVP_MD_CTX_free(ctx);
}

static void verify(void *context)
{
    const keys *k = context;
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    unsigned i = next_signature();

    require(EVP_DigestVerifyInit_ex(ctx, NULL, NULL, k->library, k->query, k->verifier, NULL) > 0 &&
            EVP_DigestVerify(ctx, in.signatures[i], 64, in.messages[i], MESSAGE_BYTES) > 0);
    EVP_MD_CTX_free(ctx);
}

static void generate(const keys *k, int type)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(k->library, exchanges[type].name, k->query);
    EVP_PKEY *key = NULL;

    require(EVP_PKEY_keygen_init(ctx) > 0 && EVP_PKEY_generate(ctx, &key) > 0);
    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(ctx);
}

static void derive(const keys *k, int type)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(k->library, k->own[type], k->query);
    size_t len = sizeof out;

    require(EVP_PKEY_derive_init(ctx) > 0 && EVP_PKEY_derive_set_peer(ctx, k->peer[type]) > 0 &&
            EVP_PKEY_derive(ctx, out, &len) > 0);
    EVP_PKEY_CTX_free(ctx);
}

static void x25519_keygen(void *context)
{
    generate(context, 0);
}

static void x25519_derive(void *context)
{
    derive(context, 0);
}

static void x448_keygen(void *context)
{
    generate(context, 1);
}

static void x448_derive(void *context)
{
    derive(context, 1);
}

contender evp_contender(OSSL_LIB_CTX *library, const char *query)
{
    keys *k = malloc(sizeof *k);

    if (k == NULL)
        abort();
    k->library = library;
    k->query = query;
    k->signer = EVP_PKEY_new_raw_private_key_ex(library, "ED25519", query, in.private_key, 32);
    k->verifier = EVP_PKEY_new_raw_public_key_ex(library, "ED25519", query, in.ed25519_public, 32);
    for (int i = 0; i < 2; i++) {
        k->own[i] = EVP_PKEY_new_raw_private_key_ex(library, exchanges[i].name, query, in.private_key,
                                                    exchanges[i].len);
        k->peer[i] =
            EVP_PKEY_new_raw_public_key_ex(library, exchanges[i].name, query, in.peer, exchanges[i].len);
    }
    return (contender){{sign, verify, x25519_keygen, x25519_derive, x448_keygen, x448_derive}, k};
}
