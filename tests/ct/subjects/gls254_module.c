/* The gls254 module: signatures, key exchange, encapsulation and MODINV. */
#include "evp.h"

#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/kdf.h>
#include <openssl/params.h>
#include <string.h>

static void sign(void)
{
    ct_evp_sign(NULL);
}

static void sign_hedged(void)
{
    ct_evp_sign((OSSL_PARAM[]){OSSL_PARAM_int("hedged", &(int){1}), OSSL_PARAM_END});
}

static void sign_raw_seeded(void)
{
    ct_evp_sign((OSSL_PARAM[]){OSSL_PARAM_utf8_string("instance", "raw", 3),
                               OSSL_PARAM_octet_string("seed", ct_evp_in.random, 32), OSSL_PARAM_END});
}

static void sign_digest(void)
{
    EVP_PKEY *key = ct_evp_key();

    if (key == NULL)
        return;
    EVP_PKEY_CTX *context = ct_evp_context(EVP_PKEY_dup(key));
    ct_require(EVP_PKEY_sign_init(context) > 0 &&
                   EVP_PKEY_sign(context, ct_evp_out, &(size_t){48}, ct_evp_in.data, 32) > 0,
               "signing a digest");
    EVP_PKEY_CTX_free(context);
    ct_evp_export(key);
}

/* Writes the key as PKCS#8 in DER, and reads it back. */
static void key_file(void)
{
    EVP_PKEY *key = ct_evp_generate(NULL);
    uint8_t *der = NULL;
    size_t len;
    OSSL_ENCODER_CTX *encoder =
        OSSL_ENCODER_CTX_new_for_pkey(key, EVP_PKEY_KEYPAIR, "DER", "PrivateKeyInfo", NULL);

    ct_require(OSSL_ENCODER_to_data(encoder, &der, &len), "encoding a key");
    OSSL_ENCODER_CTX_free(encoder);
    EVP_PKEY_free(key);
    key = NULL;
    OSSL_DECODER_CTX *decoder =
        OSSL_DECODER_CTX_new_for_pkey(&key, "DER", "PrivateKeyInfo", "GLS254", 0, NULL, NULL);
    ct_require(OSSL_DECODER_from_data(decoder, &(const uint8_t *){der}, &len), "decoding a key");
    OSSL_DECODER_CTX_free(decoder);
    OPENSSL_free(der);
    ct_evp_export(key);
}

static void encapsulate(void)
{
    EVP_PKEY_CTX *context = ct_evp_context(EVP_PKEY_dup(ct_evp_peer()));
    uint8_t ciphertext[32];

    ct_require(EVP_PKEY_encapsulate_init(context, NULL) > 0 &&
                   EVP_PKEY_encapsulate(context, ciphertext, &(size_t){32}, ct_evp_out, &(size_t){32}) > 0,
               "encapsulating");
    EVP_PKEY_CTX_free(context);
}

static void decapsulate(void)
{
    EVP_PKEY *key = ct_evp_key();
    uint8_t ciphertext[32];

    if (key == NULL)
        return;
    EVP_PKEY_CTX *context = ct_evp_context(key);
    ct_require(EVP_PKEY_get_raw_public_key(ct_evp_peer(), ciphertext, &(size_t){32}) &&
                   EVP_PKEY_decapsulate_init(context, NULL) > 0 &&
                   EVP_PKEY_decapsulate(context, ct_evp_out, &(size_t){32}, ciphertext, 32) > 0,
               "decapsulating");
    EVP_PKEY_CTX_free(context);
}

/* May fail, for a value with no inverse. */
static void invert(OSSL_PARAM modulus, const char *method)
{
    EVP_KDF *kdf = EVP_KDF_fetch(NULL, "MODINV", NULL);
    EVP_KDF_CTX *context = EVP_KDF_CTX_new(kdf);
    const OSSL_PARAM params[] = {OSSL_PARAM_octet_string("key", ct_evp_in.key, 31), modulus,
                                 OSSL_PARAM_utf8_string("method", (char *)method, strlen(method)),
                                 OSSL_PARAM_END};

    ct_require(context != NULL, "fetching MODINV");
    EVP_KDF_derive(context, ct_evp_out, 32, params);
    EVP_KDF_CTX_free(context);
    EVP_KDF_free(kdf);
}

static void invert_in_field(void)
{
    invert((OSSL_PARAM)OSSL_PARAM_utf8_string("field", "p256", 4), "fermat");
    invert((OSSL_PARAM)OSSL_PARAM_utf8_string("field", "p256", 4), "half-delta");
}

/* A power of two has an inverse for every odd modulus, so an even one fails and an odd one succeeds. */
static void invert_with_modulus(void)
{
    memset(ct_evp_in.key, 0, 31);
    ct_evp_in.key[0] = 1;
    for (int odd = 0; odd <= 1; odd++) {
        ct_evp_in.data[31] = (uint8_t)(ct_evp_in.data[31] << 1 | odd);
        invert((OSSL_PARAM)OSSL_PARAM_octet_string("modulus", ct_evp_in.data, 32), "bingcd");
    }
}

/* GLS254MLKEM768. ML-KEM is OpenSSL's and not on trial, so its seed is public here: only our half is secret.
 */
enum { MLKEM_SEED = 64, HYBRID_KEY = MLKEM_SEED + 32, HYBRID_CIPHERTEXT = 1120, HYBRID_SECRET = 64 };

static void hybrid_exchange(EVP_PKEY *key)
{
    static uint8_t ciphertext[HYBRID_CIPHERTEXT];
    EVP_PKEY_CTX *context = ct_evp_context(EVP_PKEY_dup(key));

    ct_require(EVP_PKEY_encapsulate_init(context, NULL) > 0 &&
                   EVP_PKEY_encapsulate(context, ciphertext, &(size_t){sizeof ciphertext}, ct_evp_out,
                                        &(size_t){HYBRID_SECRET}) > 0 &&
                   EVP_PKEY_decapsulate_init(context, NULL) > 0 &&
                   EVP_PKEY_decapsulate(context, ct_evp_out, &(size_t){HYBRID_SECRET}, ciphertext,
                                        sizeof ciphertext) > 0,
               "exchanging with the hybrid");
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
}

static void hybrid_generated(void)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, "GLS254MLKEM768", NULL);
    EVP_PKEY *key = NULL;

    memset(ct_evp_in.random, 1, MLKEM_SEED);
    ct_require(EVP_PKEY_keygen_init(context) > 0 && EVP_PKEY_generate(context, &key) > 0,
               "generating a hybrid key");
    EVP_PKEY_CTX_free(context);
    memcpy(ct_evp_in.random, ct_evp_in.data, 32); /* a secret again, for the sender */
    hybrid_exchange(key);
}

/* May fail, for an invalid key. */
static void hybrid_imported(void)
{
    static uint8_t bytes[HYBRID_KEY];
    EVP_PKEY *key;

    memcpy(bytes + MLKEM_SEED, ct_evp_in.key, 32);
    key = EVP_PKEY_new_raw_private_key_ex(NULL, "GLS254MLKEM768", NULL, bytes, sizeof bytes);
    if (key != NULL)
        hybrid_exchange(key);
}

void ct_subject(void)
{
    ct_evp_load("gls254", "GLS254_BACKEND");
    ct_evp_check_keys("GLS254", 32);
    ct_evp_check("key file", key_file);
    ct_evp_check("sign", sign);
    ct_evp_check("sign hedged", sign_hedged);
    ct_evp_check("sign raw seeded", sign_raw_seeded);
    ct_evp_check("sign digest", sign_digest);
    ct_evp_check("derive", ct_evp_derive);
    ct_evp_check("encapsulate", encapsulate);
    ct_evp_check("decapsulate", decapsulate);
    if (OPENSSL_version_major() > 3 || OPENSSL_version_minor() >= 5) {
        ct_evp_check("hybrid generated", hybrid_generated);
        ct_evp_check("hybrid imported", hybrid_imported);
    }
    ct_evp_check("MODINV field", invert_in_field);
    ct_evp_check("MODINV modulus", invert_with_modulus);
}
