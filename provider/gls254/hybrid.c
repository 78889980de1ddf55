/* The key type GLS254MLKEM768, a KEM that holds as long as either of its halves does.
 * Each key, ciphertext and secret is ML-KEM-768's followed by GLS254's. ML-KEM itself is OpenSSL's. */
#include <string.h>

#include <openssl/err.h>
#include <openssl/evp.h>

#include "provider/common/declassify.h"
#include "provider/common/error.h"
#include "provider/common/keymgmt.h"
#include "provider/common/newer.h"
#include "provider/common/residue.h"
#include "provider/gls254/module.h"

#define MLKEM_NAME "ML-KEM-768"

/* FIPS 203, tables 2 and 3. The private key is the seed d || z, from which the rest is derived. */
enum {
    MLKEM_SEED_BYTES = 64,
    MLKEM_PUBLIC_BYTES = 1184,
    MLKEM_CIPHERTEXT_BYTES = 1088,
    MLKEM_SECRET_BYTES = 32,
    MLKEM_SECURITY_BITS = 192,
    MLKEM_SECURITY_CATEGORY = 3,
};

enum {
    CIPHERTEXT_BYTES = MLKEM_CIPHERTEXT_BYTES + GLS254_CIPHERTEXT_BYTES,
    SECRET_BYTES = MLKEM_SECRET_BYTES + GLS254_SECRET_BYTES,
};

/* OpenSSL's ML-KEM goes up to 11 KiB down the stack (tests/unit/provider/async.c), deeper than the usual
 * wipe. */
enum { MLKEM_STACK_BYTES = 14 << 10 };

/* The private half's state is only the ML-KEM key, so that it takes little of a secure heap. */
typedef struct {
    EVP_PKEY *mlkem;
} private_state;

typedef struct {
    EVP_PKEY *mlkem; /* first, as in private_state; in a pair the two are one key */
    gls254_public_key curve;
} public_state;

static void release_state(void *state)
{
    EVP_PKEY_free(*(EVP_PKEY **)state);
}

/* ML-KEM keys never change, so copies share them. */
static int share(const prov_context *prov, EVP_PKEY **to, EVP_PKEY *from)
{
    if (!EVP_PKEY_up_ref(from))
        return PROV_FAIL(prov, REASON_LIBCRYPTO, "cannot share an " MLKEM_NAME " key");
    *to = from;
    return 1;
}

static int copy_private(const prov_context *prov, void *to, const void *from)
{
    return share(prov, &((private_state *)to)->mlkem, ((const private_state *)from)->mlkem);
}

static int copy_public(const prov_context *prov, void *to, const void *from)
{
    ((public_state *)to)->curve = ((const public_state *)from)->curve;
    return share(prov, &((public_state *)to)->mlkem, ((const public_state *)from)->mlkem);
}

/* The GLS254 part of each half, in the form that gls254_key_type takes. */
static prov_key_half curve_private(const prov_key_half *secret, gls254_private_key *state)
{
    return (prov_key_half){secret->bytes + MLKEM_SEED_BYTES, state};
}

static prov_key_half curve_public(const prov_key_half *pub)
{
    return (prov_key_half){pub->bytes + MLKEM_PUBLIC_BYTES, &((public_state *)pub->state)->curve};
}

int gls254_hybrid_is_usable(const prov_context *prov)
{
    EVP_KEYMGMT *mlkem;

    if (prov->host_version < GLS254_HYBRID_SINCE)
        return 0;
    ERR_set_mark();
    mlkem = EVP_KEYMGMT_fetch(prov->libctx, MLKEM_NAME, NULL);
    ERR_pop_to_mark();
    EVP_KEYMGMT_free(mlkem);
    return mlkem != NULL;
}

static EVP_PKEY_CTX *mlkem_context(const prov_context *prov)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(prov->libctx, MLKEM_NAME, NULL);

    if (ctx == NULL)
        PROV_RAISE(prov, REASON_UNSUPPORTED,
                   GLS254_HYBRID_NAME " needs " MLKEM_NAME " from another provider");
    return ctx;
}

PROV_SECRET_WORK static int expand_seed(const prov_context *prov, const prov_key_half *secret,
                                        const prov_key_half *pub)
{
    EVP_PKEY **key = &((private_state *)secret->state)->mlkem;
    EVP_PKEY_CTX *ctx = mlkem_context(prov);
    const OSSL_PARAM seed[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ML_KEM_SEED, secret->bytes, MLKEM_SEED_BYTES),
        OSSL_PARAM_END,
    };
    size_t len = 0;
    int ok;

    if (ctx == NULL)
        return 0;
    ok = EVP_PKEY_keygen_init(ctx) > 0 && EVP_PKEY_CTX_set_params(ctx, seed) > 0 &&
         EVP_PKEY_generate(ctx, key) > 0 &&
         EVP_PKEY_get_octet_string_param(*key, OSSL_PKEY_PARAM_PUB_KEY, pub->bytes, MLKEM_PUBLIC_BYTES,
                                         &len) &&
         len == MLKEM_PUBLIC_BYTES;
    EVP_PKEY_CTX_free(ctx);
    if (!ok)
        return PROV_FAIL(prov, REASON_LIBCRYPTO, "cannot make an " MLKEM_NAME " key");
    prov_declassify(pub->bytes, MLKEM_PUBLIC_BYTES); /* a public key */
    return share(prov, &((public_state *)pub->state)->mlkem, *key);
}

static int make_pair(const prov_context *prov, const prov_key_half *secret, const prov_key_half *pub,
                     int is_new)
{
    gls254_private_key state;
    const prov_key_half own = curve_private(secret, &state), own_public = curve_public(pub);
    int ok = (is_new ? gls254_key_type.generate : gls254_key_type.load_private)(prov, &own, &own_public);

    gls254_wipe(&state, sizeof state);
    if (ok)
        CTF_WITH_SECRETS(MLKEM_STACK_BYTES, ok = expand_seed(prov, secret, pub));
    return ok;
}

static int load_private(const prov_context *prov, const prov_key_half *secret, const prov_key_half *pub)
{
    return make_pair(prov, secret, pub, 0);
}

static int generate(const prov_context *prov, const prov_key_half *secret, const prov_key_half *pub)
{
    return make_pair(prov, secret, pub, 1);
}

/* Importing makes OpenSSL check the ML-KEM key, as FIPS 203 asks in section 7.2. */
static int load_public(const prov_context *prov, const prov_key_half *pub)
{
    const prov_key_half curve = curve_public(pub);
    OSSL_PARAM bytes[] = {
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, pub->bytes, MLKEM_PUBLIC_BYTES),
        OSSL_PARAM_END,
    };
    EVP_PKEY_CTX *ctx;
    int ok;

    if (!gls254_key_type.load_public(prov, &curve))
        return 0;
    ctx = mlkem_context(prov);
    if (ctx == NULL)
        return 0;
    ok = EVP_PKEY_fromdata_init(ctx) > 0 &&
         EVP_PKEY_fromdata(ctx, &((public_state *)pub->state)->mlkem, EVP_PKEY_PUBLIC_KEY, bytes) > 0;
    EVP_PKEY_CTX_free(ctx);
    return ok || PROV_FAIL(prov, REASON_BAD_PUBLIC_KEY, "its " MLKEM_NAME " half was refused");
}

PROV_SECRET_WORK static int mlkem_encapsulate(const prov_context *prov, uint8_t *ciphertext, uint8_t *shared,
                                              EVP_PKEY *key)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(prov->libctx, key, NULL);
    size_t ciphertext_len = MLKEM_CIPHERTEXT_BYTES, len = MLKEM_SECRET_BYTES;
    int ok = ctx != NULL && EVP_PKEY_encapsulate_init(ctx, NULL) > 0 &&
             EVP_PKEY_encapsulate(ctx, ciphertext, &ciphertext_len, shared, &len) > 0 &&
             ciphertext_len == MLKEM_CIPHERTEXT_BYTES && len == MLKEM_SECRET_BYTES;

    EVP_PKEY_CTX_free(ctx);
    return ok || PROV_FAIL(prov, REASON_LIBCRYPTO, MLKEM_NAME " cannot encapsulate");
}

/* ML-KEM takes every ciphertext: a damaged one gives a secret that nobody else has. */
PROV_SECRET_WORK static int mlkem_decapsulate(const prov_context *prov, uint8_t *shared, EVP_PKEY *key,
                                              const uint8_t *ciphertext)
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(prov->libctx, key, NULL);
    size_t len = MLKEM_SECRET_BYTES;
    int ok = ctx != NULL && EVP_PKEY_decapsulate_init(ctx, NULL) > 0 &&
             EVP_PKEY_decapsulate(ctx, shared, &len, ciphertext, MLKEM_CIPHERTEXT_BYTES) > 0 &&
             len == MLKEM_SECRET_BYTES;

    EVP_PKEY_CTX_free(ctx);
    return ok || PROV_FAIL(prov, REASON_LIBCRYPTO, MLKEM_NAME " cannot decapsulate");
}

/* In both directions, the caller's buffers get nothing until both halves have succeeded. */
static int encapsulate(const prov_context *prov, uint8_t *ciphertext, uint8_t *shared,
                       const prov_key_half *recipient)
{
    const prov_key_half curve = curve_public(recipient);
    uint8_t sealed[CIPHERTEXT_BYTES], both[SECRET_BYTES];
    int ok =
        gls254_key_type.encapsulate(prov, sealed + MLKEM_CIPHERTEXT_BYTES, both + MLKEM_SECRET_BYTES, &curve);

    if (ok)
        CTF_WITH_SECRETS(
            MLKEM_STACK_BYTES,
            ok = mlkem_encapsulate(prov, sealed, both, ((public_state *)recipient->state)->mlkem));
    if (ok) {
        memcpy(ciphertext, sealed, sizeof sealed);
        memcpy(shared, both, sizeof both);
    }
    gls254_wipe(both, sizeof both);
    return ok;
}

static int decapsulate(const prov_context *prov, uint8_t *shared, const prov_key_half *secret,
                       const uint8_t *ciphertext)
{
    gls254_private_key state;
    const prov_key_half own = curve_private(secret, &state);
    uint8_t both[SECRET_BYTES];
    int ok = gls254_key_type.restore(prov, &own) &&
             gls254_key_type.decapsulate(prov, both + MLKEM_SECRET_BYTES, &own,
                                         ciphertext + MLKEM_CIPHERTEXT_BYTES);

    if (ok)
        CTF_WITH_SECRETS(
            MLKEM_STACK_BYTES,
            ok = mlkem_decapsulate(prov, both, ((private_state *)secret->state)->mlkem, ciphertext));
    if (ok)
        memcpy(shared, both, sizeof both);
    gls254_wipe(both, sizeof both);
    gls254_wipe(&state, sizeof state);
    return ok;
}

static int get_params(OSSL_PARAM params[])
{
    return prov_answer_int(params, OSSL_PKEY_PARAM_SECURITY_CATEGORY, MLKEM_SECURITY_CATEGORY);
}

/* Its strength is reported as X25519MLKEM768's is: that of the stronger half. */
const prov_key_type gls254_hybrid_type = {
    .name = GLS254_HYBRID_NAME,
    .secret = {.length = MLKEM_SEED_BYTES + GLS254_PRIVATE_KEY_BYTES,
               .state_size = sizeof(private_state),
               .release = release_state,
               .copy = copy_private},
    .pub = {.length = MLKEM_PUBLIC_BYTES + GLS254_PUBLIC_KEY_BYTES,
            .state_size = sizeof(public_state),
            .release = release_state,
            .copy = copy_public},
    .shared_length = SECRET_BYTES,
    .ciphertext_length = CIPHERTEXT_BYTES,
    .bits = 768, /* OpenSSL reports the number in the name */
    .security_bits = MLKEM_SECURITY_BITS,
    .max_size = CIPHERTEXT_BYTES,
    .load_private = load_private,
    .generate = generate,
    .load_public = load_public,
    .encapsulate = encapsulate,
    .decapsulate = decapsulate,
    .get_params = get_params,
};

static void *key_new(void *provctx)
{
    return prov_key_new(provctx, &gls254_hybrid_type);
}

static void *gen_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    return prov_keymgmt_gen_init(provctx, &gls254_hybrid_type, selection, params);
}

static const OSSL_PARAM *gettable_params(void *provctx)
{
    static const OSSL_PARAM list[] = {
        PROV_KEYMGMT_GETTABLE,
        OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_CATEGORY, NULL),
        OSSL_PARAM_END,
    };

    (void)provctx;
    return list;
}

const OSSL_DISPATCH gls254_hybrid_keymgmt_functions[] = {
    {OSSL_FUNC_KEYMGMT_NEW, PROV_FN(key_new)},
    {OSSL_FUNC_KEYMGMT_GEN_INIT, PROV_FN(gen_init)},
    {OSSL_FUNC_KEYMGMT_GETTABLE_PARAMS, PROV_FN(gettable_params)},
    PROV_KEYMGMT_FUNCTIONS,
    {0, NULL},
};
