/* The kinds of key, and the ways in which a program comes by one. */
#include "same.h"

#include <string.h>

#include <openssl/ec.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

const kind kinds[] = {
    {"X25519", "X25519", .raw_length = 32},
    {"X448", "X448", .raw_length = 56},
    {"ED25519", "ED25519", .raw_length = 32},
    {"ED448", "ED448", .raw_length = 57},
    {"P-256", "EC", .curve = "P-256"},
    {"P-384", "EC", .curve = "secp384r1", .is_like_another = 1},
    {"P-521", "EC", .curve = "P-521", .is_like_another = 1},
    {"secp256k1", "EC", .curve = "secp256k1", .is_like_another = 1},
    {"brainpoolP256r1", "EC", .curve = "brainpoolP256r1", .is_like_another = 1},
    {"brainpoolP384r1", "EC", .curve = "brainpoolP384r1", .is_like_another = 1},
    {"brainpoolP512r1", "EC", .curve = "brainpoolP512r1", .is_like_another = 1},
    {"P-256,compressed", "EC", .curve = "P-256", "point-format", "compressed", .is_like_another = 1},
    /* These pass to the default provider. The binary curve has a cofactor. */
    {"other:P-224", "EC", .curve = "P-224", .is_like_another = 1},
    {"other:sect163k1", "EC", .curve = "sect163k1", .is_like_another = 1},
    {"other:P-256,explicit", "EC", .curve = "P-256", "encoding", "explicit"},
    {"other:SM2", "SM2", .curve = "SM2", .is_like_another = 1},
    {0},
};

static EC_GROUP *group_of(const kind *k)
{
    const OSSL_PARAM name[] = {OSSL_PARAM_construct_utf8_string("group", (char *)k->curve, 0),
                               OSSL_PARAM_END};

    return EC_GROUP_new_from_params(name, without_module, NULL);
}

static EVP_PKEY *from_data(OSSL_LIB_CTX *library, const char *type, int selection, OSSL_PARAM params[])
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(library, type, NULL);
    EVP_PKEY *key = NULL;

    if (params != NULL && EVP_PKEY_fromdata_init(ctx) > 0)
        EVP_PKEY_fromdata(ctx, &key, selection, params);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

EVP_PKEY *reference_key(const kind *k, uint64_t seed)
{
    uint8_t bytes[160], point[160];
    EVP_PKEY *key;

    test_seed(seed);
    test_random_bytes(bytes, sizeof bytes);
    if (k->curve == NULL)
        return EVP_PKEY_new_raw_private_key_ex(without_module, k->type, NULL, bytes, k->raw_length);

    EC_GROUP *group = group_of(k);
    EC_POINT *q = EC_POINT_new(group);
    size_t len = (size_t)EC_GROUP_order_bits(group) / 8 - 1;
    BIGNUM *d = BN_bin2bn(bytes, (int)len, NULL);

    CHECK(EC_POINT_mul(group, q, d, NULL, NULL, NULL) && BN_bn2nativepad(d, bytes, (int)len) > 0);
    key = from_data(
        without_module, k->type, EVP_PKEY_KEYPAIR,
        (OSSL_PARAM[]){
            OSSL_PARAM_construct_utf8_string("group", (char *)k->curve, 0), OSSL_PARAM_BN("priv", bytes, len),
            OCTETS("pub", point,
                   EC_POINT_point2oct(group, q, POINT_CONVERSION_UNCOMPRESSED, point, sizeof point, NULL)),
            OSSL_PARAM_END});
    CHECK(k->setting == NULL || EVP_PKEY_set_utf8_string_param(key, k->setting, k->value));
    BN_free(d);
    EC_POINT_free(q);
    EC_GROUP_free(group);
    return key;
}

EVP_PKEY *carry(OSSL_LIB_CTX *library, const EVP_PKEY *key, int selection)
{
    OSSL_PARAM *params = NULL;
    EVP_PKEY *copy;

    EVP_PKEY_todata(key, selection, &params);
    copy = params != NULL ? from_data(library, EVP_PKEY_get0_type_name(key), selection, params) : NULL;
    OSSL_PARAM_free(params);
    return copy;
}

EVP_PKEY_CTX *generator(const subject *s, int with_key)
{
    const kind *k = s->kind;
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_name(s->library, k->type, NULL);

    CHECK((with_key ? EVP_PKEY_keygen_init : EVP_PKEY_paramgen_init)(ctx) > 0);
    CHECK(k->curve == NULL || EVP_PKEY_CTX_set_group_name(ctx, k->curve) > 0);
    CHECK(k->setting == NULL || EVP_PKEY_CTX_ctrl_str(ctx, k->setting, k->value) > 0);
    return ctx;
}

/* Frees the context. */
static EVP_PKEY *generate(EVP_PKEY_CTX *ctx)
{
    EVP_PKEY *key = NULL;

    EVP_PKEY_generate(ctx, &key);
    EVP_PKEY_CTX_free(ctx);
    return key;
}

/* Without this check, the whole test could pass with the module doing nothing. */
static EVP_PKEY *generated(const subject *s)
{
    EVP_PKEY *key = generate(generator(s, 1));
    int is_ours = s->library == with_module && strcmp(s->kind->type, "SM2") != 0;

    CHECK(strcmp(key_provider(key), is_ours ? "ctcurves" : "default") == 0);
    return key;
}

/* It has parameters at most. */
static EVP_PKEY *empty(const subject *s)
{
    return generate(generator(s, 0));
}

static EVP_PKEY *from_template(const subject *s)
{
    EVP_PKEY *template = empty(s);
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(s->library, template, NULL);

    EVP_PKEY_free(template);
    CHECK(EVP_PKEY_keygen_init(ctx) > 0);
    return generate(ctx);
}

/* It has a type, and nothing else. */
static EVP_PKEY *typed(const subject *s)
{
    EVP_KEYMGMT *manager = EVP_KEYMGMT_fetch(s->library, s->kind->type, NULL);
    EVP_PKEY *key = EVP_PKEY_new();

    CHECK(EVP_PKEY_set_type_by_keymgmt(key, manager));
    EVP_KEYMGMT_free(manager);
    return key;
}

static EVP_PKEY *imported(const subject *s)
{
    return carry(s->library, s->pair, EVP_PKEY_KEYPAIR);
}

static EVP_PKEY *public_only(const subject *s)
{
    return carry(s->library, s->pair, EVP_PKEY_PUBLIC_KEY);
}

/* The pair's parameters, with one of them replaced, or left out if `data` is NULL. */
static EVP_PKEY *imported_with(const subject *s, const char *name, const void *data, size_t len)
{
    OSSL_PARAM *all = NULL, params[32], *next = params;
    EVP_PKEY *key;

    CHECK(EVP_PKEY_todata(s->pair, EVP_PKEY_KEYPAIR, &all));
    for (const OSSL_PARAM *param = all; param->key != NULL; param++) {
        if (strcmp(param->key, name) != 0)
            *next++ = *param;
        else if (data != NULL)
            *next++ = (OSSL_PARAM){name, param->data_type, (void *)data, len, 0};
    }
    *next = OSSL_PARAM_construct_end();
    key = from_data(s->library, s->kind->type, EVP_PKEY_KEYPAIR, params);
    OSSL_PARAM_free(all);
    return key;
}

static EVP_PKEY *private_only(const subject *s)
{
    return imported_with(s, "pub", NULL, 0);
}

static EVP_PKEY *mismatched(const subject *s)
{
    uint8_t point[160];
    size_t len = 0;

    CHECK(EVP_PKEY_get_octet_string_param(s->other, "pub", point, sizeof point, &len));
    return imported_with(s, "pub", point, len);
}

static EVP_PKEY *zero_scalar(const subject *s)
{
    return imported_with(s, "priv", "", 1);
}

static EVP_PKEY *at_infinity(const subject *s)
{
    return s->kind->curve != NULL ? ec_import(s->library, s->kind->curve, NULL, (const uint8_t *)"", 1)
                                  : NULL;
}

static EVP_PKEY *raw(const subject *s)
{
    uint8_t bytes[64];
    size_t len = sizeof bytes;

    if (s->kind->raw_length == 0)
        return NULL;
    CHECK(EVP_PKEY_get_raw_private_key(s->pair, bytes, &len));
    return EVP_PKEY_new_raw_private_key_ex(s->library, s->kind->type, NULL, bytes, len);
}

static EVP_PKEY *copied(const subject *s)
{
    EVP_PKEY *key = imported(s), *copy = EVP_PKEY_dup(key);

    EVP_PKEY_free(key);
    return copy;
}

/* As libssl makes the peer's key. */
static EVP_PKEY *key_share(const subject *s)
{
    EVP_PKEY *own = imported(s), *key = EVP_PKEY_new();
    uint8_t *share = NULL;
    size_t len = EVP_PKEY_get1_encoded_public_key(s->pair, &share);

    if (len == 0 || EVP_PKEY_copy_parameters(key, own) <= 0 ||
        EVP_PKEY_set1_encoded_public_key(key, share, len) <= 0) {
        EVP_PKEY_free(key);
        key = NULL;
    }
    OPENSSL_free(share);
    EVP_PKEY_free(own);
    return key;
}

static EVP_PKEY *through_file(const subject *s, const EVP_PKEY *key, int with_private)
{
    BIO *file = BIO_new(BIO_s_mem());
    EVP_PKEY *read = NULL;

    if (key != NULL && (with_private ? PEM_write_bio_PrivateKey(file, key, NULL, NULL, 0, NULL, NULL)
                                     : PEM_write_bio_PUBKEY(file, key)))
        read = (with_private ? PEM_read_bio_PrivateKey_ex : PEM_read_bio_PUBKEY_ex)(file, NULL, NULL, NULL,
                                                                                    s->library, NULL);
    BIO_free(file);
    return read;
}

static EVP_PKEY *private_file(const subject *s)
{
    return through_file(s, s->pair, 1);
}

static EVP_PKEY *public_file(const subject *s)
{
    return through_file(s, s->pair, 0);
}

static EVP_PKEY *mismatched_file(const subject *s)
{
    subject theirs = *s;
    EVP_PKEY *written, *key;

    theirs.library = without_module;
    written = mismatched(&theirs);
    key = through_file(s, written, 1);
    EVP_PKEY_free(written);
    return key;
}

/* An EC_KEY of the old interface, in an EVP_PKEY. */
static EVP_PKEY *legacy(const subject *s)
{
    if (strcmp(s->kind->type, "EC") != 0)
        return NULL;

    const EC_KEY *from = EVP_PKEY_get0_EC_KEY(s->pair);
    EC_KEY *ec = EC_KEY_new_ex(s->library, NULL);
    EVP_PKEY *key = EVP_PKEY_new();

    CHECK(EC_KEY_set_group(ec, EC_KEY_get0_group(from)) &&
          EC_KEY_set_private_key(ec, EC_KEY_get0_private_key(from)) &&
          EC_KEY_set_public_key(ec, EC_KEY_get0_public_key(from)) && EVP_PKEY_assign_EC_KEY(key, ec));
    return key;
}

const origin origins[] = {
    {"generated", generated, RANDOM},
    {"from a template", from_template, RANDOM},
    {"empty", empty, 0},
    {"typed", typed, NO_DATA},
    {"imported", imported, 0},
    {"public only", public_only, 0},
    {"private only", private_only, 0},
    {"raw", raw, 0},
    {"copied", copied, 0},
    {"key share", key_share, 0},
    {"private file", private_file, 0},
    {"public file", public_file, 0},
    {"legacy", legacy, 0},
    {"at infinity", at_infinity, 0},
    {"unsound: mismatched", mismatched, 0},
    {"unsound: mismatched file", mismatched_file, 0},
    {"unsound: zero scalar", zero_scalar, 0},
    {0},
};
