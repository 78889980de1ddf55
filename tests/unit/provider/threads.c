/* Threads that load the module at once, and threads that share keys.
 * With the argument "race" they also change a shared key, which ThreadSanitizer must notice. */
#include <pthread.h>

#include "shortcuts.h"

enum { THREADS = 16, ROUNDS = 10 };

static pthread_barrier_t together;
static evp_library shared;
static EVP_PKEY *shared_key, *shared_hybrid;

/* Each thread returns its argument for success, since CHECK is for the main thread alone. */

static void *load_alone(void *success)
{
    evp_library library;
    EVP_PKEY *key, *copy;
    int ok;

    pthread_barrier_wait(&together);
    library = evp_open();
    key = evp_generate(library.ctx, "GLS254");
    copy = key != NULL ? evp_reload_private(library.ctx, key, NULL) : NULL;
    ok = copy != NULL && evp_exercise(library.ctx, copy);
    EVP_PKEY_free(key);
    EVP_PKEY_free(copy);
    evp_close(library);
    return ok ? success : NULL;
}

static void *share(void *success)
{
    int ok = 1;

    pthread_barrier_wait(&together);
    for (int i = 0; ok && i < ROUNDS; i++) {
        EVP_PKEY *copy = i == 0 ? evp_reload_public(shared.ctx, shared_key) : EVP_PKEY_dup(shared_key);

        ok = copy != NULL && EVP_PKEY_eq(copy, shared_key) == 1 && evp_exercise(shared.ctx, shared_key);
        EVP_PKEY_free(copy);
        if (OPENSSL_VERSION_PREREQ(3, 5)) {
            copy = EVP_PKEY_dup(shared_hybrid);
            ok =
                ok && copy != NULL && evp_kem_agrees(shared.ctx, shared_hybrid, i % 2 ? copy : shared_hybrid);
            EVP_PKEY_free(copy);
        }
    }
    return ok ? success : NULL;
}

static void *race(void *success)
{
    uint8_t pub[32];

    EVP_PKEY_get_octet_string_param(shared_key, "pub", pub, sizeof pub, NULL);
    pthread_barrier_wait(&together);
    return EVP_PKEY_set1_encoded_public_key(shared_key, pub, sizeof pub) > 0 ? success : NULL;
}

static void run_threads(void *(*work)(void *))
{
    pthread_t threads[THREADS];
    void *result;

    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, work, &together) == 0);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_join(threads[i], &result) == 0 && result != NULL);
}

int main(int argc, char **argv)
{
    (void)argv;
    CHECK(pthread_barrier_init(&together, NULL, THREADS) == 0);
    run_threads(load_alone); /* first, while the OIDs are still to be registered */

    shared = evp_open();
    shared_key = evp_generate(shared.ctx, "GLS254");
    if (OPENSSL_VERSION_PREREQ(3, 5))
        shared_hybrid = evp_generate(shared.ctx, "GLS254MLKEM768");
    run_threads(share);
    EVP_PKEY_free(shared_hybrid);
    if (argc > 1) {
        EVP_PKEY *pair = shared_key;

        shared_key = evp_reload_public(shared.ctx, pair);
        EVP_PKEY_free(pair);
        run_threads(race);
    }
    EVP_PKEY_free(shared_key);
    evp_close(shared);
    return test_result();
}
