/* The worked example of docs/inversion.md, as printed there, gives the coefficient of OpenSSL's RSA keys. */
#include <openssl/bn.h>
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>

#include "test.h"

#include "rsa_example.inc"

static void test_key(unsigned bits)
{
    EVP_PKEY *key = EVP_RSA_gen(bits);
    BIGNUM *p = NULL, *q = NULL, *want = NULL, *got = BN_new();

    if (CHECK(key != NULL && EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_RSA_FACTOR1, &p) &&
              EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_RSA_FACTOR2, &q) &&
              EVP_PKEY_get_bn_param(key, OSSL_PKEY_PARAM_RSA_COEFFICIENT1, &want))) {
        CHECK(rsa_coefficient(got, p, q, (int)bits) && BN_cmp(got, want) == 0);
        CHECK(!rsa_coefficient(got, p, p, (int)bits));
        CHECK(!rsa_coefficient(got, p, q, (int)bits / 2));
    }
    BN_free(p);
    BN_free(q);
    BN_free(want);
    BN_free(got);
    EVP_PKEY_free(key);
}

int main(void)
{
    test_key(1025);
    test_key(2048);
    return test_result();
}
