/* The GLS254 key type, its key exchange and key encapsulation included. */
#include "provider/common/keymgmt.h"

#include <string.h>

#include "provider/common/declassify.h"
#include "provider/common/error.h"
#include "provider/common/newer.h"
#include "provider/gls254/message.h"
#include "provider/gls254/module.h"

enum {
    ORDER_BITS = 254,
    SECURITY_BITS = 128,
    CMS_KEM_RECIPIENT = 5, /* CMS_RECIPINFO_KEM */
    /* A draw is refused with probability 2^-253, so a generator that runs out of these is stuck. */
    MOST_DRAWS = 4,
};

_Static_assert(sizeof(gls254_private_key) <= PROV_RESTORED_STATE_BYTES, "a restored key fits its room");

int gls254_with_randomness(const prov_context *prov, int (*attempt)(void *arg, const uint8_t random[32]),
                           void *arg)
{
    uint8_t random[32];
    int taken = 0, draws = 0;

    while (!taken && draws++ < MOST_DRAWS && prov_random(prov, random, sizeof random))
        taken = attempt(arg, random);
    gls254_wipe(random, sizeof random);
    if (!taken && draws > MOST_DRAWS)
        PROV_RAISE(prov, REASON_NO_RANDOMNESS, "it keeps giving the scalar zero");
    return taken;
}

const char *gls254_public_key_fault(const uint8_t bytes[32])
{
    static const uint8_t neutral[GLS254_PUBLIC_KEY_BYTES];

    if (memcmp(bytes, neutral, sizeof neutral) == 0)
        return "it is the neutral element";
    if (((bytes[15] | bytes[31]) & 0x80) != 0) /* each half has 127 bits */
        return "its encoding is not canonical";
    return "it is not a point on the curve";
}

static void publish(const prov_key_half *pub, const prov_key_half *secret)
{
    gls254_private_key_public((gls254_public_key *)pub->state, gls254_private_of(secret));
    gls254_public_key_encode(pub->bytes, gls254_public_of(pub));
    prov_declassify(pub->bytes, GLS254_PUBLIC_KEY_BYTES); /* a public key */
    prov_declassify(pub->state, sizeof(gls254_public_key));
}

static int restore(const prov_context *prov, const prov_key_half *secret)
{
    int valid = gls254_private_key_decode((gls254_private_key *)secret->state, secret->bytes);

    prov_declassify(&valid, sizeof valid); /* the caller learns this anyway */
    if (!valid)
        return PROV_FAIL(prov, REASON_BAD_PRIVATE_KEY, "it is zero, or not below the group order");
    return 1;
}

static int load_private(const prov_context *prov, const prov_key_half *secret, const prov_key_half *pub)
{
    if (!restore(prov, secret))
        return 0;
    publish(pub, secret);
    return 1;
}

static int try_generate(void *key, const uint8_t random[32])
{
    int valid = gls254_private_key_generate(key, random);

    prov_declassify(&valid, sizeof valid); /* a refused draw is thrown away */
    return valid;
}

static int generate(const prov_context *prov, const prov_key_half *secret, const prov_key_half *pub)
{
    if (!try_generate(secret->state, secret->bytes) &&
        !gls254_with_randomness(prov, try_generate, secret->state))
        return 0;
    gls254_private_key_encode(secret->bytes, gls254_private_of(secret));
    publish(pub, secret);
    return 1;
}

static int load_public(const prov_context *prov, const prov_key_half *pub)
{
    if (!gls254_public_key_decode((gls254_public_key *)pub->state, pub->bytes))
        return PROV_FAIL(prov, REASON_BAD_PUBLIC_KEY, "%s", gls254_public_key_fault(pub->bytes));
    return 1;
}

static int derive(const prov_context *prov, uint8_t *out, const prov_key_half *secret,
                  const prov_key_half *peer)
{
    int valid = gls254_ecdh(out, gls254_private_of(secret), peer->bytes);

    prov_declassify(&valid, sizeof valid); /* both keys were checked, so only a fault makes it 0 */
    if (!valid) {
        gls254_wipe(out, GLS254_SECRET_BYTES);
        return PROV_FAIL(prov, REASON_BAD_PUBLIC_KEY, "%s", gls254_public_key_fault(peer->bytes));
    }
    return 1;
}

/* Kept apart from the caller's buffers until it is known to be good. */
typedef struct {
    const gls254_public_key *recipient;
    uint8_t ciphertext[GLS254_CIPHERTEXT_BYTES], shared[GLS254_SECRET_BYTES];
} encapsulation;

static int try_encapsulate(void *arg, const uint8_t random[32])
{
    encapsulation *e = arg;
    int valid = gls254_kem_encapsulate(e->ciphertext, e->shared, e->recipient, random);

    prov_declassify(&valid, sizeof valid); /* a refused draw is thrown away */
    return valid;
}

static int encapsulate(const prov_context *prov, uint8_t *ciphertext, uint8_t *shared,
                       const prov_key_half *recipient)
{
    encapsulation e = {.recipient = gls254_public_of(recipient)};

    if (!gls254_with_randomness(prov, try_encapsulate, &e))
        return 0;
    prov_declassify(e.ciphertext, sizeof e.ciphertext); /* a fresh public key */
    memcpy(ciphertext, e.ciphertext, sizeof e.ciphertext);
    memcpy(shared, e.shared, sizeof e.shared);
    gls254_wipe(e.shared, sizeof e.shared);
    return 1;
}

static int decapsulate(const prov_context *prov, uint8_t *out, const prov_key_half *secret,
                       const uint8_t *ciphertext)
{
    uint8_t shared[GLS254_SECRET_BYTES];
    int valid = gls254_kem_decapsulate(shared, gls254_private_of(secret), ciphertext);

    prov_declassify(&valid, sizeof valid); /* anyone can tell from the ciphertext */
    if (!valid)
        return PROV_FAIL(prov, REASON_BAD_CIPHERTEXT, "%s", gls254_public_key_fault(ciphertext));
    memcpy(out, shared, sizeof shared);
    gls254_wipe(shared, sizeof shared);
    return 1;
}

static int get_params(OSSL_PARAM params[])
{
    return prov_answer_text(params, OSSL_PKEY_PARAM_DEFAULT_DIGEST, GLS254_DEFAULT_DIGEST) &&
           prov_answer_int(params, OSSL_PKEY_PARAM_CMS_RI_TYPE, CMS_KEM_RECIPIENT);
}

const prov_key_type gls254_key_type = {
    .name = GLS254_NAME,
    .secret = {.length = GLS254_PRIVATE_KEY_BYTES, .state_size = sizeof(gls254_private_key)},
    .pub = {.length = GLS254_PUBLIC_KEY_BYTES, .state_size = sizeof(gls254_public_key)},
    .shared_length = GLS254_SECRET_BYTES,
    .ciphertext_length = GLS254_CIPHERTEXT_BYTES,
    .bits = ORDER_BITS,
    .security_bits = SECURITY_BITS,
    .max_size = GLS254_SIGNATURE_BYTES,
    .load_private = load_private,
    .generate = generate,
    .restore = restore,
    .load_public = load_public,
    .derive = derive,
    .encapsulate = encapsulate,
    .decapsulate = decapsulate,
    .get_params = get_params,
};

static void *key_new(void *provctx)
{
    return prov_key_new(provctx, &gls254_key_type);
}

static void *gen_init(void *provctx, int selection, const OSSL_PARAM params[])
{
    return prov_keymgmt_gen_init(provctx, &gls254_key_type, selection, params);
}

static const OSSL_PARAM *gettable_params(void *provctx)
{
    static const OSSL_PARAM list[] = {
        PROV_KEYMGMT_GETTABLE,
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_DEFAULT_DIGEST, NULL, 0),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_CMS_RI_TYPE, NULL),
        OSSL_PARAM_END,
    };

    (void)provctx;
    return list;
}

const OSSL_DISPATCH gls254_keymgmt_functions[] = {
    {OSSL_FUNC_KEYMGMT_NEW, PROV_FN(key_new)},
    {OSSL_FUNC_KEYMGMT_GEN_INIT, PROV_FN(gen_init)},
    {OSSL_FUNC_KEYMGMT_GETTABLE_PARAMS, PROV_FN(gettable_params)},
    PROV_KEYMGMT_FUNCTIONS,
    {0, NULL},
};
