#include "provider/ctcurves/ecdsa_digest.h"

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "provider/common/error.h"
#include "provider/common/newer.h"
#include "provider/ctcurves/ecdsa_der.h"
#include "provider/ctcurves/nonce.h"

/* A context of the default provider, for one call. NULL with an error. */
static void *their_context(const ec_key *key, const char *properties)
{
    if (ec_key_twin(key) == NULL)
        return NULL;
    const ctcurves_fallback *f = ec_key_fallback(key);

    return FALLBACK(f->ecdsa, signature_newctx, SIGNATURE_NEWCTX)(f->provctx, properties);
}

static int they_sign(const ec_key *key, const ecdsa_nonce *nonce, uint8_t *signature, size_t *signature_len,
                     size_t size, const uint8_t *digest, size_t len)
{
    void *ctx = their_context(key, nonce->properties);
    unsigned type = nonce->type;
    OSSL_PARAM params[] = {OSSL_PARAM_uint(OSSL_SIGNATURE_PARAM_NONCE_TYPE, &type), OSSL_PARAM_END,
                           OSSL_PARAM_END, OSSL_PARAM_END};
    size_t any_size = 0;
    int ok;

    if (ctx == NULL)
        return 0;
    if (type != ECDSA_NONCE_RANDOM && nonce->hash != NULL) {
        params[1] = OSSL_PARAM_construct_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, (char *)nonce->hash, 0);
        params[2] = OSSL_PARAM_construct_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, &any_size);
    }
    const OSSL_DISPATCH *table = ec_key_fallback(key)->ecdsa;

    ok = FALLBACK(table, signature_sign_init, SIGNATURE_SIGN_INIT)(ctx, key->twin, params) &&
         FALLBACK(table, signature_sign, SIGNATURE_SIGN)(ctx, signature, signature_len, size, digest, len);
    FALLBACK(table, signature_freectx, SIGNATURE_FREECTX)(ctx);
    return ok;
}

static int they_verify(const ec_key *key, const uint8_t *signature, size_t signature_len,
                       const uint8_t *digest, size_t len)
{
    void *ctx = their_context(key, NULL);
    int verdict;

    if (ctx == NULL)
        return -1;
    const OSSL_DISPATCH *table = ec_key_fallback(key)->ecdsa;

    verdict =
        FALLBACK(table, signature_verify_init, SIGNATURE_VERIFY_INIT)(ctx, key->twin, NULL)
            ? FALLBACK(table, signature_verify, SIGNATURE_VERIFY)(ctx, signature, signature_len, digest, len)
            : -1;
    FALLBACK(table, signature_freectx, SIGNATURE_FREECTX)(ctx);
    return verdict;
}

static int sign_pair(const ec_key *key, const ecdsa_nonce *nonce, uint8_t *pair, const uint8_t *digest,
                     size_t len)
{
    if (nonce->type != ECDSA_NONCE_RANDOM && nonce->hash == NULL)
        return PROV_FAIL(key->prov, REASON_BAD_DIGEST, "nonce-type %u needs a digest to be set", nonce->type);
    if (nonce->type == ECDSA_NONCE_RFC6979)
        return ecdsa_sign_deterministic(key, pair, digest, len, nonce->hash, nonce->properties);
    return ecdsa_sign_hedged(key, pair, digest, len);
}

int ecdsa_sign_digest(const ec_key *key, const ecdsa_nonce *nonce, uint8_t *signature, size_t *signature_len,
                      size_t size, const uint8_t *digest, size_t len)
{
    uint8_t pair[2 * CTC_EC_MAX_BYTES];

    if (key->curve == NULL)
        return they_sign(key, nonce, signature, signature_len, size, digest, len);
    if (signature == NULL) {
        *signature_len = ecdsa_der_longest(key->curve);
        return 1;
    }
    if (!prov_output_fits(key->prov, "the signature", size, ecdsa_der_longest(key->curve)) ||
        !ec_key_require_scalar(key) || !sign_pair(key, nonce, pair, digest, len))
        return 0;
    *signature_len = ecdsa_der_encode(key->curve, signature, pair);
    return 1;
}

/* No signature that fails to decode here is valid, but the default provider says in which way it is not. */
int ecdsa_verify_digest(const ec_key *key, const uint8_t *signature, size_t signature_len,
                        const uint8_t *digest, size_t len)
{
    uint8_t pair[2 * CTC_EC_MAX_BYTES];

    if (key->has_point && ecdsa_der_decode(key->curve, pair, signature, signature_len))
        return ctc_ecdsa_verify(key->curve, pair, ec_key_point(key), digest, len);
    return they_verify(key, signature, signature_len, digest, len);
}
