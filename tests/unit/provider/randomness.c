/* What the provider does with the application's random generator, which here plays back given bytes. */
#include <string.h>

#include <openssl/rand.h>

#include "shortcuts.h"

static OSSL_LIB_CTX *lib;

/* After these bytes, the generator fails. */
static void supply(uint8_t *bytes, size_t len)
{
    CHECK(EVP_RAND_CTX_set_params(RAND_get0_private(lib),
                                  PARAMS(OSSL_PARAM_octet_string("test_entropy", bytes, len))));
    CHECK(EVP_RAND_instantiate(RAND_get0_private(lib), 0, 0, NULL, 0, NULL));
}

static void generation_reduces_and_draws_again_for_zero(void)
{
    static const char order[] = "f58c3af47ce3bd3cad1d1adcde471a3f00000000000000000000000000000020";
    uint8_t draws[64], got[32];
    EVP_PKEY *key;

    test_hex(draws, 32, order);
    test_hex(draws + 32, 32, order);
    draws[32] += 5;
    supply(draws, sizeof draws);
    key = evp_generate(lib, "GLS254");
    CHECK(key != NULL && EVP_PKEY_get_raw_private_key(key, got, &(size_t){32}));
    CHECK_BYTES(got, (uint8_t[32]){5}, 32);
    EVP_PKEY_free(key);
}

static void hedging_is_a_random_seed(EVP_PKEY *key)
{
    uint8_t seed[32], got[48], want[48];

    test_random_bytes(seed, sizeof seed);
    supply(seed, sizeof seed);
    CHECK(evp_sign(lib, got, key, PARAMS(OSSL_PARAM_int("hedged", &(int){1})), "abc", 3));
    CHECK(evp_sign(lib, want, key, PARAMS(OSSL_PARAM_octet_string("seed", seed, 32)), "abc", 3));
    CHECK_BYTES(got, want, 48);
}

static void a_broken_generator_gives_an_error_and_no_output(EVP_PKEY *key)
{
    static uint8_t zeros[1024];
    uint8_t out[48] = {0}, secret[32] = {0};

    supply(zeros, sizeof zeros);
    CHECK_REFUSED(evp_generate(lib, "GLS254"), "keeps giving");
    CHECK_REFUSED(evp_encapsulate(lib, out, secret, key), "keeps giving");
    supply(zeros, 1);
    CHECK_REFUSED(evp_generate(lib, "GLS254"), "random generator failed");
    CHECK_REFUSED(evp_encapsulate(lib, out, secret, key), "random generator failed");
    CHECK_REFUSED(evp_sign(lib, out, key, PARAMS(OSSL_PARAM_int("hedged", &(int){1})), "abc", 3),
                  "random generator failed");
    CHECK_BYTES(out, zeros, sizeof out);
    CHECK_BYTES(secret, zeros, sizeof secret);
    CHECK(evp_sign(lib, out, key, NULL, "abc", 3));
}

int main(void)
{
    evp_library library = evp_open();
    EVP_PKEY *key = evp_private(library.ctx, (uint8_t[32]){7});

    lib = library.ctx;
    CHECK(RAND_set_DRBG_type(lib, "TEST-RAND", NULL, NULL, NULL));
    generation_reduces_and_draws_again_for_zero();
    hedging_is_a_random_seed(key);
    a_broken_generator_gives_an_error_and_no_output(key);
    EVP_PKEY_free(key);
    evp_close(library);
    return test_result();
}
