/* The message calls of OpenSSL 3.4 and later. The harness plays libcrypto and calls the dispatch table
 * itself, so that they are fuzzed whichever release it is built with. */
#include "gls254_inputs.h"
#include "linked_module.h"

#include "provider/common/newer.h"
#include <openssl/provider.h>

static OSSL_PROVIDER *provider;

static const OSSL_DISPATCH *find(int operation, int id)
{
    const OSSL_DISPATCH *entry =
        OSSL_PROVIDER_query_operation(provider, operation, &(int){0})->implementation;

    for (; entry->function_id != id; entry++)
        FUZZ_CHECK(entry->function_id != 0);
    return entry;
}

/* The entry ID, as a function of the type that OpenSSL 3.0 gives the entry `like`. */
#define KEYMGMT(ID, like) OSSL_FUNC_keymgmt_##like(find(OSSL_OP_KEYMGMT, OSSL_FUNC_KEYMGMT_##ID))
#define SIGNATURE(ID, like) OSSL_FUNC_signature_##like(find(OSSL_OP_SIGNATURE, OSSL_FUNC_SIGNATURE_##ID))

typedef struct {
    void *key;
    const OSSL_PARAM *params;
    uint8_t *message;
    size_t len;
} request;

/* A context that has taken the message in two pieces, or NULL. */
static void *start(fuzz_input *in, const request *r, OSSL_FUNC_signature_sign_init_fn *init,
                   OSSL_FUNC_signature_digest_sign_update_fn *update)
{
    void *context = SIGNATURE(NEWCTX, newctx)(OSSL_PROVIDER_get0_provider_ctx(provider), NULL);
    size_t cut = fuzz_below(in, r->len + 1);

    FUZZ_CHECK(context != NULL);
    if (init(context, r->key, r->params) && update(context, r->message, cut) &&
        update(context, r->message + cut, r->len - cut))
        return context;
    SIGNATURE(FREECTX, freectx)(context);
    return NULL;
}

static int sign(fuzz_input *in, const request *r, uint8_t sig[48])
{
    void *context = start(in, r, SIGNATURE(SIGN_MESSAGE_INIT, sign_init),
                          SIGNATURE(SIGN_MESSAGE_UPDATE, digest_sign_update));

    if (context == NULL)
        return 0;
    int done = SIGNATURE(SIGN_MESSAGE_FINAL, digest_sign_final)(context, sig, &(size_t){0}, 48);
    SIGNATURE(FREECTX, freectx)(context);
    return done;
}

static int verify(fuzz_input *in, const request *r, uint8_t *sig, size_t sig_len)
{
    const OSSL_PARAM claim[] = {OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_SIGNATURE, sig, sig_len),
                                OSSL_PARAM_END};
    int (*final)(void *) =
        (int (*)(void *))find(OSSL_OP_SIGNATURE, OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_FINAL)->function;
    void *context = start(in, r, SIGNATURE(VERIFY_MESSAGE_INIT, verify_init),
                          SIGNATURE(VERIFY_MESSAGE_UPDATE, digest_verify_update));

    FUZZ_CHECK(context != NULL && SIGNATURE(SET_CTX_PARAMS, set_ctx_params)(context, claim));
    int verdict = final(context);
    SIGNATURE(FREECTX, freectx)(context);
    return verdict;
}

void fuzz_one(fuzz_input *in)
{
    uint8_t bytes[32], sig[48];
    const OSSL_PARAM private_key[] = {OSSL_PARAM_octet_string("priv", bytes, sizeof bytes), OSSL_PARAM_END};
    gls254_private_key twin;
    size_t sig_len = sizeof sig;
    request r;

    provider = fuzz_provider_start("gls254");
    fuzz_gls254_key(in, &twin);
    gls254_private_key_encode(bytes, &twin);
    r.key = KEYMGMT(NEW, new)(OSSL_PROVIDER_get0_provider_ctx(provider));
    FUZZ_CHECK(KEYMGMT(IMPORT, import)(r.key, OSSL_KEYMGMT_SELECT_KEYPAIR, private_key));
    r.params = fuzz_params(in);
    r.message = fuzz_slice(in, &r.len, 200);
    if (sign(in, &r, sig)) {
        uint8_t *given = fuzz_spoil(in, sig, &sig_len);

        FUZZ_CHECK(verify(in, &r, given, sig_len) ==
                   (sig_len == sizeof sig && memcmp(given, sig, sig_len) == 0));
    }
    KEYMGMT(FREE, free)(r.key);
}
