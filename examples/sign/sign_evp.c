/* Signs and verifies a message through EVP. OPENSSL_MODULES names the module's folder, if it is not
 * OpenSSL's. cc sign_evp.c $(pkg-config --cflags --libs libcrypto) */
#include <stdio.h>
#include <stdlib.h>

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>

static EVP_PKEY *generate(void)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(NULL, "GLS254", NULL);
    EVP_PKEY *key = NULL;

    if (ctx != NULL && EVP_PKEY_keygen_init(ctx) > 0)
        EVP_PKEY_generate(ctx, &key);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

static int sign_and_verify(EVP_PKEY *key, const unsigned char *message, size_t len)
{
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    unsigned char signature[48];
    size_t signature_len = sizeof signature;
    int ok = ctx != NULL && EVP_DigestSignInit_ex(ctx, NULL, NULL, NULL, NULL, key, NULL) > 0 &&
             EVP_DigestSign(ctx, signature, &signature_len, message, len) > 0 && EVP_MD_CTX_reset(ctx) &&
             EVP_DigestVerifyInit_ex(ctx, NULL, NULL, NULL, NULL, key, NULL) > 0 &&
             EVP_DigestVerify(ctx, signature, signature_len, message, len) > 0;

    EVP_MD_CTX_free(ctx);
    return ok;
}

int main(void)
{
    static const unsigned char message[] = "a message";
    /* The last argument keeps the default provider, which supplies the randomness. */
    OSSL_PROVIDER *provider = OSSL_PROVIDER_try_load(NULL, "gls254", 1);
    EVP_PKEY *key = provider != NULL ? generate() : NULL;
    int ok = key != NULL && sign_and_verify(key, message, sizeof message - 1);

    if (ok)
        printf("signed and verified through EVP\n");
    ERR_print_errors_fp(stderr);
    EVP_PKEY_free(key);
    if (provider != NULL)
        OSSL_PROVIDER_unload(provider);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
