#include "libraries.h"

#include <stdlib.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/param_build.h>
#include <openssl/provider.h>

#include "test.h"

OSSL_LIB_CTX *without_module, *with_module;

void libraries_open(void)
{
    without_module = OSSL_LIB_CTX_new();
    with_module = OSSL_LIB_CTX_new();
    if (!CHECK(OSSL_LIB_CTX_load_config(with_module, ALL_TYPES_CNF) &&
               OSSL_PROVIDER_available(with_module, "ctcurves"))) {
        ERR_print_errors_fp(stderr);
        exit(test_result());
    }
}

void libraries_close(void)
{
    OSSL_LIB_CTX_free(with_module);
    OSSL_LIB_CTX_free(without_module);
}

const char *key_provider(const EVP_PKEY *key)
{
    const OSSL_PROVIDER *provider = key != NULL ? EVP_PKEY_get0_provider(key) : NULL;

    return provider != NULL ? OSSL_PROVIDER_get0_name(provider) : "";
}

int error_says(const char *text)
{
    const char *data;
    int found = 0;

    while (ERR_get_error_all(NULL, NULL, NULL, &data, NULL) != 0)
        found |= strstr(data, text) != NULL;
    return found;
}

EVP_PKEY *ec_import(OSSL_LIB_CTX *library, const char *curve, const BIGNUM *scalar,
                    const unsigned char *point, size_t point_len)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(library, "EC", NULL);
    OSSL_PARAM_BLD *list = OSSL_PARAM_BLD_new();
    OSSL_PARAM *params;
    EVP_PKEY *key = NULL;

    CHECK(OSSL_PARAM_BLD_push_utf8_string(list, "group", curve, 0) &&
          (scalar == NULL || OSSL_PARAM_BLD_push_BN(list, "priv", scalar)) &&
          (point == NULL || OSSL_PARAM_BLD_push_octet_string(list, "pub", point, point_len)));
    params = OSSL_PARAM_BLD_to_param(list);
    if (EVP_PKEY_fromdata_init(ctx) > 0)
        EVP_PKEY_fromdata(ctx, &key, EVP_PKEY_KEYPAIR, params);
    OSSL_PARAM_free(params);
    OSSL_PARAM_BLD_free(list);
    EVP_PKEY_CTX_free(ctx);
    return key;
}
