/* OpenSSL's key management for EC. A plain key answers the common questions itself, and only where the answer
 * is a success. All else is put to the key's twin (see ec_key.h). */
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "provider/common/newer.h"
#include "provider/ctcurves/ctcurves.h"
#include "provider/ctcurves/ec_generate.h"
#include "provider/ctcurves/ec_key.h"
#include "provider/ctcurves/ecdsa_der.h"

enum {
    PUBLIC = OSSL_KEYMGMT_SELECT_PUBLIC_KEY,
    PRIVATE = OSSL_KEYMGMT_SELECT_PRIVATE_KEY,
};

static void *key_new(void *provctx)
{
    return ec_key_new(provctx);
}

static void key_free(void *keydata)
{
    ec_key_release(keydata);
}

static void *key_dup(const void *keydata, int selection)
{
    return ec_key_copy(keydata, selection);
}

static int import(void *keydata, int selection, const OSSL_PARAM params[])
{
    return keydata != NULL && ec_key_import(keydata, selection, params);
}

static int export(void *keydata, int selection, OSSL_CALLBACK *callback, void *arg)
{
    return keydata != NULL && ec_key_export(keydata, selection, callback, arg);
}

static int set_params(void *keydata, const OSSL_PARAM params[])
{
    return keydata != NULL && ec_key_set_params(keydata, params);
}

static int has(const void *keydata, int selection)
{
    return ec_key_has(keydata, selection);
}

static int match(const void *keydata1, const void *keydata2, int selection)
{
    return ec_key_match(keydata1, keydata2, selection);
}

/* Whatever a plain key has was checked when it came in. Its group has prime order, so a point on the curve
 * needs no multiplication to show that it lies in the group. */
static int validate(const void *keydata, int selection, int checktype)
{
    const ec_key *key = keydata;

    if (key->is_plain && has(key, selection))
        return 1;
    return ec_key_twin(key) != NULL && FALLBACK(ec_key_fallback(key)->keymgmt, keymgmt_validate,
                                                KEYMGMT_VALIDATE)(key->twin, selection, checktype);
}

/* The levels of NIST SP 800-57 part 1, table 2, as OpenSSL assigns them. */
static int security_bits(const ctc_ec_curve *curve)
{
    static const unsigned levels[] = {256, 192, 128, 112, 80};

    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        if (curve->bits >= 2 * levels[i])
            return (int)levels[i];
    }
    return (int)(curve->bits / 2);
}

enum { ASK_THE_TWIN = -1 };

/* What libcrypto asks of every key, and libssl of a key share. */
static int answer(const ec_key *key, OSSL_PARAM *param)
{
    const char *name = param->key;

    if (strcmp(name, OSSL_PKEY_PARAM_BITS) == 0)
        return OSSL_PARAM_set_int(param, (int)key->curve->bits);
    if (strcmp(name, OSSL_PKEY_PARAM_SECURITY_BITS) == 0)
        return OSSL_PARAM_set_int(param, security_bits(key->curve));
    if (strcmp(name, OSSL_PKEY_PARAM_MAX_SIZE) == 0)
        return OSSL_PARAM_set_int(param, (int)ecdsa_der_longest(key->curve));
    if (strcmp(name, OSSL_PKEY_PARAM_SECURITY_CATEGORY) == 0 && key->prov->host_version >= PROV_OPENSSL(3, 6))
        return OSSL_PARAM_set_int(param, 0); /* a quantum computer breaks the key */
    if (strcmp(name, OSSL_PKEY_PARAM_DEFAULT_DIGEST) == 0)
        return OSSL_PARAM_set_utf8_string(param, "SHA256");
    if (strcmp(name, OSSL_PKEY_PARAM_MANDATORY_DIGEST) == 0)
        return 1; /* there is none */
    if (strcmp(name, OSSL_PKEY_PARAM_GROUP_NAME) == 0)
        return OSSL_PARAM_set_utf8_string(param, key->curve->name);
    if (key->has_point && param->data_type == OSSL_PARAM_OCTET_STRING &&
        (param->data == NULL || param->data_size >= ec_encoded_length(key->curve)) &&
        (strcmp(name, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY) == 0 || strcmp(name, OSSL_PKEY_PARAM_PUB_KEY) == 0))
        return OSSL_PARAM_set_octet_string(param, key->encoded, ec_encoded_length(key->curve));
    return ASK_THE_TWIN;
}

static int get_params(void *keydata, OSSL_PARAM params[])
{
    const ec_key *key = keydata;
    int result;

    if (key == NULL)
        return 0;
    result = key->is_plain ? 1 : ASK_THE_TWIN;
    for (OSSL_PARAM *param = params; result == 1 && param != NULL && param->key != NULL; param++)
        result = answer(key, param);
    if (result != ASK_THE_TWIN)
        return result;
    return ec_key_twin(key) != NULL &&
           FALLBACK(ec_key_fallback(key)->keymgmt, keymgmt_get_params, KEYMGMT_GET_PARAMS)(key->twin, params);
}

static const OSSL_PARAM *gettable_params(void *provctx)
{
    const ctcurves_fallback *f = ctcurves_fallback_of(provctx);

    return f != NULL ? FALLBACK(f->keymgmt, keymgmt_gettable_params, KEYMGMT_GETTABLE_PARAMS)(f->provctx)
                     : NULL;
}

static const OSSL_PARAM *settable_params(void *provctx)
{
    const ctcurves_fallback *f = ctcurves_fallback_of(provctx);

    return f != NULL ? FALLBACK(f->keymgmt, keymgmt_settable_params, KEYMGMT_SETTABLE_PARAMS)(f->provctx)
                     : NULL;
}

/* This gets no context, through which to ask the default provider. Each selection takes a tail of the list.
 */
static const OSSL_PARAM *import_export_types(int selection)
{
    static const OSSL_PARAM list[] = {
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_ENCODING, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_EC_FIELD_TYPE, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_P, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_A, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_B, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_EC_GENERATOR, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_ORDER, NULL, 0),
        OSSL_PARAM_BN(OSSL_PKEY_PARAM_EC_COFACTOR, NULL, 0),
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_EC_SEED, NULL, 0),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, NULL),
        OSSL_PARAM_END,
    };

    if ((selection & OSSL_KEYMGMT_SELECT_ALL) == 0)
        return NULL;
    return (selection & PRIVATE) != 0 ? list : (selection & PUBLIC) != 0 ? list + 1 : list + 2;
}

static const char *operation_name(int operation)
{
    return operation == OSSL_OP_SIGNATURE ? "ECDSA" : operation == OSSL_OP_KEYEXCH ? "ECDH" : NULL;
}

const OSSL_DISPATCH ctcurves_ec_keymgmt_functions[] = {
    {OSSL_FUNC_KEYMGMT_NEW, PROV_FN(key_new)},
    {OSSL_FUNC_KEYMGMT_FREE, PROV_FN(key_free)},
    {OSSL_FUNC_KEYMGMT_DUP, PROV_FN(key_dup)},
    {OSSL_FUNC_KEYMGMT_HAS, PROV_FN(has)},
    {OSSL_FUNC_KEYMGMT_MATCH, PROV_FN(match)},
    {OSSL_FUNC_KEYMGMT_VALIDATE, PROV_FN(validate)},
    {OSSL_FUNC_KEYMGMT_IMPORT, PROV_FN(import)},
    {OSSL_FUNC_KEYMGMT_IMPORT_TYPES, PROV_FN(import_export_types)},
    {OSSL_FUNC_KEYMGMT_EXPORT, PROV_FN(export)},
    {OSSL_FUNC_KEYMGMT_EXPORT_TYPES, PROV_FN(import_export_types)},
    {OSSL_FUNC_KEYMGMT_GET_PARAMS, PROV_FN(get_params)},
    {OSSL_FUNC_KEYMGMT_GETTABLE_PARAMS, PROV_FN(gettable_params)},
    {OSSL_FUNC_KEYMGMT_SET_PARAMS, PROV_FN(set_params)},
    {OSSL_FUNC_KEYMGMT_SETTABLE_PARAMS, PROV_FN(settable_params)},
    {OSSL_FUNC_KEYMGMT_QUERY_OPERATION_NAME, PROV_FN(operation_name)},
    {OSSL_FUNC_KEYMGMT_GEN_INIT, PROV_FN(ec_gen_init)},
    {OSSL_FUNC_KEYMGMT_GEN_SET_TEMPLATE, PROV_FN(ec_gen_set_template)},
    {OSSL_FUNC_KEYMGMT_GEN_SET_PARAMS, PROV_FN(ec_gen_set_params)},
    {OSSL_FUNC_KEYMGMT_GEN_SETTABLE_PARAMS, PROV_FN(ec_gen_settable_params)},
    {OSSL_FUNC_KEYMGMT_GEN, PROV_FN(ec_gen)},
    {OSSL_FUNC_KEYMGMT_GEN_CLEANUP, PROV_FN(ec_gen_cleanup)},
    {0, NULL},
};
