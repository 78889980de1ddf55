#include "provider/ctcurves/dhkem.h"

#include <string.h>

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/kdf.h>
#include <openssl/params.h>

#include "curves/curves.h"
#include "provider/common/error.h"

/* The labels as they enter HKDF: the version, the KEM's suite id and a name; to expand, after a length. */
typedef struct {
    char *digest;
    size_t key_len;
    uint8_t extract_label[19], expand_label[16];
} dhkem;

#define SUITE(id) 'H', 'P', 'K', 'E', '-', 'v', '1', 'K', 'E', 'M', 0, id
#define DHKEM(id, digest, len)                                                                               \
    {digest, len, {SUITE(id), 'd', 'k', 'p', '_', 'p', 'r', 'k'}, {0, len, SUITE(id), 's', 'k'}}

static int hkdf(const prov_context *prov, const dhkem *kem, uint8_t *out, uint8_t *key, size_t key_len)
{
    const OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, kem->digest, 0),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_KEY, key, key_len),
        OSSL_PARAM_octet_string(OSSL_KDF_PARAM_INFO, (void *)kem->expand_label, sizeof kem->expand_label),
        OSSL_PARAM_END,
    };
    EVP_KDF *kdf = EVP_KDF_fetch(prov->libctx, OSSL_KDF_NAME_HKDF, NULL);
    EVP_KDF_CTX *ctx = EVP_KDF_CTX_new(kdf);
    int ok = EVP_KDF_derive(ctx, out, kem->key_len, params) > 0;

    EVP_KDF_CTX_free(ctx);
    EVP_KDF_free(kdf);
    return ok || PROV_FAIL(prov, REASON_LIBCRYPTO, "no HKDF: is the default provider loaded too?");
}

static int expand_ikm(const prov_context *prov, const dhkem *kem, uint8_t *out, const uint8_t *ikm,
                      size_t len)
{
    size_t labelled_len = sizeof kem->extract_label + len;
    uint8_t *labelled;
    int ok;

    if (len < kem->key_len)
        return PROV_FAIL(prov, REASON_BAD_PARAMETER, "dhkem-ikm has %zu bytes, expected at least %zu", len,
                         kem->key_len);
    labelled = prov_alloc(prov, labelled_len);
    if (labelled == NULL)
        return 0;
    memcpy(labelled, kem->extract_label, sizeof kem->extract_label);
    memcpy(labelled + sizeof kem->extract_label, ikm, len);
    ok = hkdf(prov, kem, out, labelled, labelled_len);
    OPENSSL_clear_free(labelled, labelled_len);
    return ok;
}

int ctcurves_x25519_expand_ikm(const prov_context *prov, uint8_t *out, const uint8_t *ikm, size_t len)
{
    static const dhkem kem = DHKEM(0x20, "SHA256", CTC_X25519_BYTES);

    return expand_ikm(prov, &kem, out, ikm, len);
}

int ctcurves_x448_expand_ikm(const prov_context *prov, uint8_t *out, const uint8_t *ikm, size_t len)
{
    static const dhkem kem = DHKEM(0x21, "SHA512", CTC_X448_BYTES);

    return expand_ikm(prov, &kem, out, ikm, len);
}
