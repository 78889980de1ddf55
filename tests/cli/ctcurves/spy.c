/* Stands between OpenSSL and the shipped module at $SPIED_MODULE, and appends a line to $SPY_LOG for each
 * operation that the module completes. The bytes are the same whichever provider ran, so only this can tell.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/core_dispatch.h>

enum { MOST_ALGORITHMS = 16, MOST_FUNCTIONS = 32 };

typedef void (*function)(void);

/* The module has one of each for EC keys, and one for all of its other types. */
static function real_query, real_generate, real_derive, real_sign, real_verify;
static function real_ec_generate, real_ecdh, real_ecdsa_sign, real_ecdsa_verify, real_ecdsa_sign_final,
    real_ecdsa_verify_final;

static int note(int succeeded, const char *line)
{
    const char *path = getenv("SPY_LOG");
    FILE *log = succeeded > 0 && path != NULL ? fopen(path, "a") : NULL;

    if (log != NULL) {
        fprintf(log, "%s\n", line);
        fclose(log);
    }
    return succeeded;
}

static void *generate(void *ctx, OSSL_CALLBACK *progress, void *arg)
{
    void *key = ((OSSL_FUNC_keymgmt_gen_fn *)real_generate)(ctx, progress, arg);

    note(key != NULL, "generate");
    return key;
}

static int derive(void *ctx, unsigned char *secret, size_t *len, size_t size)
{
    int ok = ((OSSL_FUNC_keyexch_derive_fn *)real_derive)(ctx, secret, len, size);

    note(ok && secret != NULL, ok && *len == 56 ? "X448" : "X25519");
    return ok;
}

static int sign(void *ctx, unsigned char *signature, size_t *signature_len, size_t size,
                const unsigned char *data, size_t len)
{
    int ok = ((OSSL_FUNC_signature_sign_fn *)real_sign)(ctx, signature, signature_len, size, data, len);

    note(ok && signature != NULL, "sign");
    return ok;
}

static int verify(void *ctx, const unsigned char *signature, size_t signature_len, const unsigned char *data,
                  size_t len)
{
    return note(((OSSL_FUNC_signature_verify_fn *)real_verify)(ctx, signature, signature_len, data, len),
                "verify");
}

static void *ec_generate(void *ctx, OSSL_CALLBACK *progress, void *arg)
{
    void *key = ((OSSL_FUNC_keymgmt_gen_fn *)real_ec_generate)(ctx, progress, arg);

    note(key != NULL, "EC");
    return key;
}

static int ecdh(void *ctx, unsigned char *secret, size_t *len, size_t size)
{
    return note(((OSSL_FUNC_keyexch_derive_fn *)real_ecdh)(ctx, secret, len, size), "ECDH");
}

static int ecdsa_sign(void *ctx, unsigned char *signature, size_t *signature_len, size_t size,
                      const unsigned char *data, size_t len)
{
    return note(
        ((OSSL_FUNC_signature_sign_fn *)real_ecdsa_sign)(ctx, signature, signature_len, size, data, len),
        "sign");
}

static int ecdsa_sign_final(void *ctx, unsigned char *signature, size_t *len, size_t size)
{
    return note(
        ((OSSL_FUNC_signature_digest_sign_final_fn *)real_ecdsa_sign_final)(ctx, signature, len, size),
        "sign");
}

static int ecdsa_verify(void *ctx, const unsigned char *signature, size_t signature_len,
                        const unsigned char *data, size_t len)
{
    return note(
        ((OSSL_FUNC_signature_verify_fn *)real_ecdsa_verify)(ctx, signature, signature_len, data, len),
        "verify");
}

static int ecdsa_verify_final(void *ctx, const unsigned char *signature, size_t len)
{
    return note(((OSSL_FUNC_signature_digest_verify_final_fn *)real_ecdsa_verify_final)(ctx, signature, len),
                "verify");
}

static const OSSL_ALGORITHM *query(void *provctx, int operation, int *no_cache);

/* Operation 0 is the provider itself. */
static const struct {
    int is_ec, operation, id;
    function spy, *real;
} spies[] = {
    {0, 0, OSSL_FUNC_PROVIDER_QUERY_OPERATION, (function)query, &real_query},
    {0, OSSL_OP_KEYMGMT, OSSL_FUNC_KEYMGMT_GEN, (function)generate, &real_generate},
    {0, OSSL_OP_KEYEXCH, OSSL_FUNC_KEYEXCH_DERIVE, (function)derive, &real_derive},
    {0, OSSL_OP_SIGNATURE, OSSL_FUNC_SIGNATURE_SIGN, (function)sign, &real_sign},
    {0, OSSL_OP_SIGNATURE, OSSL_FUNC_SIGNATURE_DIGEST_SIGN, (function)sign, &real_sign},
    {0, OSSL_OP_SIGNATURE, OSSL_FUNC_SIGNATURE_VERIFY, (function)verify, &real_verify},
    {0, OSSL_OP_SIGNATURE, OSSL_FUNC_SIGNATURE_DIGEST_VERIFY, (function)verify, &real_verify},
    {1, OSSL_OP_KEYMGMT, OSSL_FUNC_KEYMGMT_GEN, (function)ec_generate, &real_ec_generate},
    {1, OSSL_OP_KEYEXCH, OSSL_FUNC_KEYEXCH_DERIVE, (function)ecdh, &real_ecdh},
    {1, OSSL_OP_SIGNATURE, OSSL_FUNC_SIGNATURE_SIGN, (function)ecdsa_sign, &real_ecdsa_sign},
    {1, OSSL_OP_SIGNATURE, OSSL_FUNC_SIGNATURE_DIGEST_SIGN_FINAL, (function)ecdsa_sign_final,
     &real_ecdsa_sign_final},
    {1, OSSL_OP_SIGNATURE, OSSL_FUNC_SIGNATURE_VERIFY, (function)ecdsa_verify, &real_ecdsa_verify},
    {1, OSSL_OP_SIGNATURE, OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_FINAL, (function)ecdsa_verify_final,
     &real_ecdsa_verify_final},
};

static const OSSL_DISPATCH *with_spies(int is_ec, int operation, int algorithm,
                                       const OSSL_DISPATCH *functions)
{
    static OSSL_DISPATCH copies[OSSL_OP_SIGNATURE + 1][MOST_ALGORITHMS][MOST_FUNCTIONS];
    OSSL_DISPATCH *copy = copies[operation][algorithm];

    for (int i = 0; i < MOST_FUNCTIONS - 1 && functions[i].function_id != 0; i++) {
        copy[i] = functions[i];
        for (size_t j = 0; j < sizeof spies / sizeof *spies; j++) {
            if (spies[j].is_ec == is_ec && spies[j].operation == operation &&
                spies[j].id == copy[i].function_id) {
                *spies[j].real = copy[i].function;
                copy[i].function = spies[j].spy;
            }
        }
    }
    return copy;
}

static const OSSL_ALGORITHM *query(void *provctx, int operation, int *no_cache)
{
    static OSSL_ALGORITHM copies[OSSL_OP_SIGNATURE + 1][MOST_ALGORITHMS + 1];
    const OSSL_ALGORITHM *real =
        ((OSSL_FUNC_provider_query_operation_fn *)real_query)(provctx, operation, no_cache);

    if (real == NULL || operation > OSSL_OP_SIGNATURE)
        return real;
    for (int i = 0; i < MOST_ALGORITHMS && real[i].algorithm_names != NULL; i++) {
        copies[operation][i] = real[i];
        copies[operation][i].implementation =
            with_spies(strncmp(real[i].algorithm_names, "EC", 2) == 0, operation, i, real[i].implementation);
    }
    return copies[operation];
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out, void **provctx)
{
    void *module = dlopen(getenv("SPIED_MODULE"), RTLD_NOW);
    OSSL_provider_init_fn *init =
        module != NULL ? (OSSL_provider_init_fn *)dlsym(module, "OSSL_provider_init") : NULL;

    if (init == NULL || !init(handle, in, out, provctx))
        return 0;
    *out = with_spies(0, 0, 0, *out);
    return 1;
}
