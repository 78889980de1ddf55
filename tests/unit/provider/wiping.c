/* No block goes back to the heap with a secret in it, and the hybrid leaves none on the stack. */
#define _GNU_SOURCE /* memmem */
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/kdf.h>

#include "shortcuts.h"
#include "heap.h"

static OSSL_LIB_CTX *lib;
/* A palindrome, so that it is found in either byte order. */
static uint8_t secret[32];
static int leaks;

/* OpenSSL offers every key file to a decoder of its own first, which does not wipe its copy. */
static void inspect(const void *block, size_t size, const char *file, int line)
{
    if (memmem(block, size, secret + 8, 16) != NULL && strstr(file, "decode_spki2typespki") == NULL) {
        printf("a secret was freed at %s:%d\n", file, line);
        leaks++;
    }
}

static void use_in_a_signature(EVP_PKEY *key, const OSSL_PARAM params[])
{
    EVP_MD_CTX *ctx = start_signing(key, WITH(.library = lib, .params = params)), *copy = EVP_MD_CTX_new();
    uint8_t sig[48];

    for (int i = 0; i < 5; i++)
        CHECK(EVP_DigestSignUpdate(ctx, secret, sizeof secret) > 0);
    CHECK(EVP_MD_CTX_copy_ex(copy, ctx) && EVP_DigestSignFinal(copy, sig, &(size_t){48}) > 0);
    EVP_MD_CTX_free(ctx);
    EVP_MD_CTX_free(copy);
}

static void use_in_a_file(const EVP_PKEY *key, const char *format)
{
    OSSL_ENCODER_CTX *encoder = OSSL_ENCODER_CTX_new_for_pkey(key, EVP_PKEY_KEYPAIR, format, NULL, NULL);
    BIO *file = BIO_new(BIO_s_secmem());

    CHECK(OSSL_ENCODER_to_bio(encoder, file));
    if (strcmp(format, "DER") == 0) {
        EVP_PKEY *copy = NULL;
        OSSL_DECODER_CTX *decoder =
            OSSL_DECODER_CTX_new_for_pkey(&copy, format, "PrivateKeyInfo", "GLS254", 0, lib, NULL);
        const uint8_t *der;
        size_t len = (size_t)BIO_get_mem_data(file, &der);

        CHECK(OSSL_DECODER_from_data(decoder, &der, &len) && EVP_PKEY_eq(copy, key) == 1);
        OSSL_DECODER_CTX_free(decoder);
        EVP_PKEY_free(copy);
    }
    BIO_free(file);
    OSSL_ENCODER_CTX_free(encoder);
}

static void use_in_an_inversion(void)
{
    EVP_KDF *kdf = EVP_KDF_fetch(lib, "MODINV", NULL);
    EVP_KDF_CTX *ctx = EVP_KDF_CTX_new(kdf);
    uint8_t out[32];

    CHECK(EVP_KDF_derive(ctx, out, 32,
                         PARAMS(OSSL_PARAM_octet_string("key", secret, 32), TEXT_PARAM("field", "p256"))) >
          0);
    EVP_KDF_CTX_free(EVP_KDF_CTX_dup(ctx));
    EVP_KDF_CTX_free(ctx);
    EVP_KDF_free(kdf);
}

static uint8_t ciphertext[1120], shared[64];

static void *encapsulate(void *key)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(lib, key, NULL);

    CHECK(EVP_PKEY_encapsulate_init(ctx, NULL) > 0 &&
          EVP_PKEY_encapsulate(ctx, ciphertext, &(size_t){sizeof ciphertext}, shared,
                               &(size_t){sizeof shared}) > 0);
    EVP_PKEY_CTX_free(ctx);
    return NULL;
}

static void *decapsulate(void *key)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(lib, key, NULL);

    CHECK(EVP_PKEY_decapsulate_init(ctx, NULL) > 0 &&
          EVP_PKEY_decapsulate(ctx, shared, &(size_t){sizeof shared}, ciphertext, sizeof ciphertext) > 0);
    EVP_PKEY_CTX_free(ctx);
    return NULL;
}

static void *leave_a_copy(void *unused)
{
    uint8_t frame[8192];

    memcpy(frame, shared, sizeof shared);
    __asm__ volatile("" : : "r"(frame) : "memory"); /* clang would split even a volatile array */
    return unused;
}

/* Whether either half of the shared secret lies on the stack of a thread that has run `work`. */
static int stays_on_stack(void *(*work)(void *), EVP_PKEY *key)
{
    static _Alignas(4096) uint8_t stack[1 << 20];
    pthread_attr_t attributes;
    pthread_t thread;

    CHECK(pthread_attr_init(&attributes) == 0 &&
          pthread_attr_setstack(&attributes, stack, sizeof stack) == 0 &&
          pthread_create(&thread, &attributes, work, key) == 0 && pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
    return memmem(stack, sizeof stack, shared, 16) != NULL ||
           memmem(stack, sizeof stack, shared + 32, 16) != NULL;
}

/* The secret is both halves of ML-KEM's seed, and the GLS254 key. */
static void use_in_a_hybrid(void)
{
    uint8_t bytes[3 * sizeof secret];
    EVP_PKEY *key;

    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = secret[i % sizeof secret];
    key = EVP_PKEY_new_raw_private_key_ex(lib, "GLS254MLKEM768", NULL, bytes, sizeof bytes);
    EVP_PKEY_free(EVP_PKEY_dup(key));
    /* A sanitizer moves frames off the stack. */
    if (OPTIMISED) {
        CHECK(!stays_on_stack(encapsulate, key) && !stays_on_stack(decapsulate, key));
        CHECK(stays_on_stack(leave_a_copy, NULL));
    }
    encapsulate(key);
    for (size_t half = 0; half < sizeof shared; half += sizeof secret) {
        memcpy(secret, shared + half, sizeof secret);
        decapsulate(key);
    }
    memcpy(secret, bytes, sizeof secret);
    EVP_PKEY_free(key);
}

int main(void)
{
    evp_library library;
    EVP_PKEY *key;

    heap_install();
    heap.on_free = inspect;
    for (uint8_t i = 0; i < 16; i++)
        secret[i] = secret[31 - i] = (uint8_t)(1 + 13 * i);
    library = evp_open();
    lib = library.ctx;

    key = evp_private(lib, secret);
    EVP_PKEY_free(EVP_PKEY_dup(key));
    CHECK(evp_exercise(lib, key));
    use_in_a_signature(key, PARAMS(OSSL_PARAM_octet_string("seed", secret, sizeof secret)));
    use_in_a_signature(key, PARAMS(TEXT_PARAM("instance", "raw")));
    use_in_a_file(key, "DER");
    use_in_a_file(key, "PEM");
    use_in_an_inversion();
    if (OPENSSL_VERSION_PREREQ(3, 5))
        use_in_a_hybrid();
    EVP_PKEY_free(key);
    evp_close(library);
    CHECK(leaks == 0);

    printf("planted: ");
    OPENSSL_free(OPENSSL_memdup(secret, sizeof secret));
    CHECK(leaks == 1);
    return test_result();
}
