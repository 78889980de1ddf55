#define _GNU_SOURCE
#include "provider.h"

#include <libgen.h>
#include <limits.h>
#include <openssl/err.h>
#include <openssl/provider.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <stdlib.h>

#define INTERPOSED __attribute__((visibility("default")))

static unsigned random_state;
static size_t countdown; /* the number of the request that fails, or 0 */
static int failed;

static int request_fails(void)
{
    if (countdown == 0 || --countdown > 0)
        return 0;
    return failed = 1;
}

/* The program exports these two, so the modules call them in place of libcrypto's. */
INTERPOSED int RAND_bytes_ex(OSSL_LIB_CTX *library, unsigned char *out, size_t len, unsigned strength)
{
    (void)library;
    (void)strength;
    for (size_t i = 0; i < len; i++)
        out[i] = (uint8_t)rand_r(&random_state);
    return !request_fails();
}

INTERPOSED int RAND_priv_bytes_ex(OSSL_LIB_CTX *library, unsigned char *out, size_t len, unsigned strength)
{
    return RAND_bytes_ex(library, out, len, strength);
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
    char program[PATH_MAX], folder[PATH_MAX + sizeof "/ossl-modules"];

    FUZZ_CHECK(CRYPTO_set_mem_functions(allocate, reallocate, release));
    FUZZ_CHECK(OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, NULL));
    FUZZ_CHECK(realpath("/proc/self/exe", program) != NULL);
    snprintf(folder, sizeof folder, "%s/ossl-modules", dirname(program));
    FUZZ_CHECK(OSSL_PROVIDER_set_default_search_path(NULL, folder));
    FUZZ_CHECK(OSSL_PROVIDER_load(NULL, "default") != NULL);
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(NULL, module);
    ERR_print_errors_fp(stderr);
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
