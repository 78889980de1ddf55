/* GLS254MLKEM768 is OpenSSL's ML-KEM-768 followed by the GLS254 KEM, and older releases have no trace of it.
 */
#include <string.h>

#include <openssl/err.h>

#include "shortcuts.h"

#define HYBRID "GLS254MLKEM768"

/* The lengths of ML-KEM's parts. Each GLS254 part has 32 bytes. */
enum { SEED = 64, PUBLIC = 1184, CIPHERTEXT = 1088, SECRET = 32 };

static OSSL_LIB_CTX *lib;

static int count_hybrid(const OSSL_PARAM params[], void *count)
{
    *(int *)count += strstr(OSSL_PARAM_locate_const(params, "tls-group-name")->data, "MLKEM") != NULL;
    return 1;
}

static int tls_offers_it(OSSL_PROVIDER *provider)
{
    int count = 0;

    CHECK(OSSL_PROVIDER_get_capabilities(provider, "TLS-GROUP", count_hybrid, &count) &&
          ERR_peek_error() == 0);
    return count;
}

static void it_is_absent(evp_library library)
{
    CHECK(!tls_offers_it(library.gls254));
    CHECK(EVP_KEYMGMT_fetch(lib, HYBRID, NULL) == NULL && EVP_KEM_fetch(lib, HYBRID, NULL) == NULL);
}

static void it_needs_a_provider_of_mlkem(void)
{
    OSSL_LIB_CTX *alone = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(alone, "gls254"), *builtin;

    CHECK(!tls_offers_it(provider));
    CHECK_REFUSED(
        EVP_PKEY_new_raw_private_key_ex(alone, HYBRID, NULL, (uint8_t[SEED + 32]){[SEED] = 7}, SEED + 32),
        "needs ML-KEM-768");
    builtin = OSSL_PROVIDER_load(alone, "default");
    CHECK(tls_offers_it(provider) == 1);
    OSSL_PROVIDER_unload(provider);
    OSSL_PROVIDER_unload(builtin);
    OSSL_LIB_CTX_free(alone);
}

static int encapsulate(EVP_PKEY *key, uint8_t *ciphertext, size_t ciphertext_len, uint8_t *secret, size_t len)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(lib, key, NULL);
    size_t got_ciphertext = ciphertext_len, got = len;
    int ok = EVP_PKEY_encapsulate_init(ctx, NULL) > 0 &&
             EVP_PKEY_encapsulate(ctx, ciphertext, &got_ciphertext, secret, &got) > 0;

    CHECK(!ok || (got_ciphertext == ciphertext_len && got == len));
    EVP_PKEY_CTX_free(ctx);
    return ok;
}

static int decapsulate(EVP_PKEY *key, const uint8_t *ciphertext, size_t ciphertext_len, uint8_t *secret,
                       size_t len)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(lib, key, NULL);
    size_t got = len;
    int ok = EVP_PKEY_decapsulate_init(ctx, NULL) > 0 &&
             EVP_PKEY_decapsulate(ctx, secret, &got, ciphertext, ciphertext_len) > 0;

    CHECK(!ok || got == len);
    EVP_PKEY_CTX_free(ctx);
    return ok;
}

static EVP_PKEY *public_key(const uint8_t *bytes, size_t len)
{
    return EVP_PKEY_new_raw_public_key_ex(lib, HYBRID, NULL, bytes, len);
}

static void it_equals_its_halves(EVP_PKEY *key)
{
    uint8_t secret_key[SEED + 32], pub[PUBLIC + 32], halves[PUBLIC + 32], ciphertext[CIPHERTEXT + 32];
    uint8_t got[SECRET + 32], want[SECRET + 32];
    size_t secret_len = sizeof secret_key, public_len = sizeof pub;
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(lib, "ML-KEM-768", NULL);
    EVP_PKEY *mlkem = NULL, *curve, *sender, *imported;

    CHECK(EVP_PKEY_get_raw_private_key(key, secret_key, &secret_len) && secret_len == 96);
    CHECK(EVP_PKEY_get_raw_public_key(key, pub, &public_len) && public_len == 1216);
    CHECK(EVP_PKEY_fromdata_init(ctx) > 0 &&
          EVP_PKEY_fromdata(ctx, &mlkem, EVP_PKEY_KEYPAIR,
                            PARAMS(OSSL_PARAM_octet_string("seed", secret_key, SEED))) > 0);
    curve = evp_private(lib, secret_key + SEED);
    CHECK(EVP_PKEY_get_raw_public_key(mlkem, halves, &(size_t){PUBLIC}) &&
          EVP_PKEY_get_raw_public_key(curve, halves + PUBLIC, &(size_t){32}));
    CHECK_BYTES(pub, halves, sizeof pub);

    sender = public_key(pub, sizeof pub);
    CHECK(encapsulate(sender, ciphertext, 1120, got, 64) &&
          decapsulate(mlkem, ciphertext, CIPHERTEXT, want, SECRET) &&
          evp_decapsulate(lib, want + SECRET, curve, ciphertext + CIPHERTEXT));
    CHECK_BYTES(got, want, sizeof got);

    imported = EVP_PKEY_new_raw_private_key_ex(lib, HYBRID, NULL, secret_key, sizeof secret_key);
    CHECK(encapsulate(mlkem, ciphertext, CIPHERTEXT, want, SECRET) &&
          evp_encapsulate(lib, ciphertext + CIPHERTEXT, want + SECRET, curve) &&
          decapsulate(imported, ciphertext, 1120, got, 64));
    CHECK_BYTES(got, want, sizeof got);
    CHECK(EVP_PKEY_eq(imported, key) == 1 && EVP_PKEY_eq(sender, key) == 1);
    CHECK(EVP_PKEY_get_security_bits(key) == 192 && EVP_PKEY_get_size(key) == 1120);
    CHECK_REFUSED(decapsulate(sender, ciphertext, 1120, got, 64), "needs a private key");

    EVP_PKEY_free(imported);
    EVP_PKEY_free(sender);
    EVP_PKEY_free(curve);
    EVP_PKEY_free(mlkem);
    EVP_PKEY_CTX_free(ctx);
}

static void bad_keys_are_refused(EVP_PKEY *key)
{
    uint8_t pub[PUBLIC + 33] = {0}, bad[PUBLIC + 32];
    EVP_PKEY *copy = EVP_PKEY_dup(key);

    CHECK(EVP_PKEY_get_raw_public_key(key, pub, &(size_t){sizeof pub}));
    CHECK_REFUSED(public_key(pub, sizeof pub), "wrong length");
    CHECK_REFUSED(public_key(pub, PUBLIC), "wrong length");
    memcpy(bad, pub, sizeof bad);
    memset(bad + PUBLIC, 0, 32);
    CHECK_REFUSED(public_key(bad, sizeof bad), "neutral");
    memcpy(bad, pub, sizeof bad);
    bad[0] = bad[1] = 0xFF; /* a first coefficient of 4095, above ML-KEM's modulus 3329 */
    CHECK_REFUSED(EVP_PKEY_set1_encoded_public_key(copy, bad, sizeof bad) > 0, "ML-KEM-768 half");
    CHECK(evp_kem_agrees(lib, key, copy));
    CHECK_REFUSED(EVP_PKEY_new_raw_private_key_ex(lib, HYBRID, NULL, (uint8_t[SEED + 32]){1}, SEED + 32),
                  "zero");
    EVP_PKEY_free(copy);
}

static void bad_ciphertexts_yield_no_secret(EVP_PKEY *key)
{
    static const uint8_t zeros[SECRET + 32];
    uint8_t ciphertext[CIPHERTEXT + 33] = {0}, sent[SECRET + 32], got[SECRET + 32] = {0};

    CHECK_REFUSED(encapsulate(key, ciphertext, 1119, sent, 64), "too small");
    CHECK(encapsulate(key, ciphertext, 1120, sent, 64));
    CHECK_REFUSED(decapsulate(key, ciphertext, 1121, got, 64), "wrong length");
    CHECK_REFUSED(decapsulate(key, ciphertext, 1119, got, 64), "wrong length");
    CHECK_REFUSED(decapsulate(key, ciphertext, 1120, got, 63), "too small");
    ciphertext[CIPHERTEXT + 15] ^= 0x80;
    CHECK_REFUSED(decapsulate(key, ciphertext, 1120, got, 64), "not canonical");
    CHECK_BYTES(got, zeros, sizeof got);

    /* ML-KEM rejects implicitly: its half of the secret is then another. */
    ciphertext[CIPHERTEXT + 15] ^= 0x80;
    ciphertext[0] ^= 1;
    CHECK(decapsulate(key, ciphertext, 1120, got, 64) && memcmp(got, sent, SECRET) != 0);
}

int main(void)
{
    evp_library library = evp_open();

    lib = library.ctx;
    if (OPENSSL_VERSION_PREREQ(3, 5)) {
        EVP_PKEY *key = evp_generate(lib, HYBRID);

        it_equals_its_halves(key);
        bad_keys_are_refused(key);
        bad_ciphertexts_yield_no_secret(key);
        it_needs_a_provider_of_mlkem();
        EVP_PKEY_free(key);
    } else {
        it_is_absent(library);
    }
    evp_close(library);
    return test_result();
}
