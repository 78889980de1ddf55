#include "linked_module.h"

#include <openssl/err.h>
#include <openssl/provider.h>
#include <stdlib.h>

OSSL_provider_init_fn FUZZ_PROVIDER_INIT;

static unsigned random_state;
static size_t countdown; /* the number of the request that fails, or 0 */
static int failed;

static int request_fails(void)
{
    int fails = countdown == 1;

    countdown -= countdown > 0;
    failed |= fails;
    return fails;
}

/* The linker sends the module's calls of RAND_priv_bytes_ex here. */
int __wrap_RAND_priv_bytes_ex(OSSL_LIB_CTX *library, unsigned char *out, size_t len, unsigned strength)
{
    (void)library;
    (void)strength;
    for (size_t i = 0; i < len; i++)
        out[i] = (uint8_t)rand_r(&random_state);
    return !request_fails();
}

/* libcrypto's own allocations never fail here: its handling of that is not ours to test. */
static void *reallocate(void *block, size_t len, const char *file, int line)
{
    (void)line;
    if (countdown > 0 && file != NULL && strstr(file, "provider/") != NULL && request_fails())
        return NULL;
    return realloc(block, len);
}

static void *allocate(size_t len, const char *file, int line)
{
    return len > 0 ? reallocate(NULL, len, file, line) : NULL;
}

static void release(void *block, const char *file, int line)
{
    (void)file;
    (void)line;
    free(block);
}

static OSSL_PROVIDER *load(const char *module)
{
    FUZZ_CHECK(CRYPTO_set_mem_functions(allocate, reallocate, release));
    FUZZ_CHECK(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, NULL));
    FUZZ_CHECK(OSSL_PROVIDER_add_builtin(NULL, module, FUZZ_PROVIDER_INIT));
    FUZZ_CHECK(OSSL_PROVIDER_load(NULL, "default") != NULL);
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(NULL, module);
    FUZZ_CHECK(provider != NULL);
    return provider;
}

OSSL_PROVIDER *fuzz_provider_start(const char *module)
{
    static OSSL_PROVIDER *provider;

    if (provider == NULL)
        provider = load(module);
    ERR_clear_error();
    random_state = countdown = failed = 0;
    return provider;
}

void fuzz_provider_inject(fuzz_input *in)
{
    if (fuzz_rarely(in))
        countdown = 1 + fuzz_below(in, 16);
}

int fuzz_provider_failed(void)
{
    return failed;
}
