#include "provider/ctcurves/ec_params.h"

#include <string.h>

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/params.h>

#include "provider/common/declassify.h"

static int is_text(const OSSL_PARAM *param, const char *text)
{
    return text != NULL && param->data_type == OSSL_PARAM_UTF8_STRING && param->data != NULL &&
           strnlen(param->data, param->data_size) == strlen(text) &&
           memcmp(param->data, text, strlen(text)) == 0;
}

static int is_zero(const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_INTEGER && param->data != NULL && param->data_size == sizeof(int) &&
           memcmp(param->data, &(int){0}, sizeof(int)) == 0;
}

const ctc_ec_curve *ec_param_curve(const OSSL_PARAM *param)
{
    const ctc_ec_curve *curve;

    for (size_t i = 0; param != NULL && (curve = ctc_ec_curve_at(i)) != NULL; i++) {
        if (is_text(param, curve->name) || is_text(param, curve->nist_name))
            return curve;
    }
    return NULL;
}

int ec_param_is_default(const OSSL_PARAM *param)
{
    static const struct {
        const char *name, *text; /* NULL stands for the number 0 */
    } settings[] = {
        {OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, OSSL_PKEY_EC_POINT_CONVERSION_FORMAT_UNCOMPRESSED},
        {OSSL_PKEY_PARAM_EC_ENCODING, OSSL_PKEY_EC_ENCODING_GROUP},
        {OSSL_PKEY_PARAM_EC_GROUP_CHECK_TYPE, OSSL_PKEY_EC_GROUP_CHECK_DEFAULT},
        {OSSL_PKEY_PARAM_EC_DECODED_FROM_EXPLICIT_PARAMS, NULL},
        {OSSL_PKEY_PARAM_USE_COFACTOR_ECDH, NULL},
    };

    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        if (strcmp(param->key, settings[i].name) == 0)
            return settings[i].text != NULL ? is_text(param, settings[i].text) : is_zero(param);
    }
    return 0;
}

/* The first byte names the form. In the compressed and the hybrid one, its low bit is that of y. */
int ec_param_point(const ctc_ec_curve *curve, uint8_t *encoded, const OSSL_PARAM *param)
{
    const uint8_t *in = param->data;
    size_t len = param->data_size;

    if (param->data_type != OSSL_PARAM_OCTET_STRING || in == NULL)
        return 0;
    encoded[0] = POINT_CONVERSION_UNCOMPRESSED;
    if (len == 1 + curve->bytes && (in[0] & ~1) == POINT_CONVERSION_COMPRESSED)
        return ctc_ec_point_decompress(curve, encoded + 1, in + 1, in[0] & 1);
    if (len != 1 + 2 * curve->bytes ||
        (in[0] != POINT_CONVERSION_UNCOMPRESSED && in[0] != (POINT_CONVERSION_HYBRID | (in[len - 1] & 1))))
        return 0;
    memcpy(encoded + 1, in + 1, len - 1);
    return ctc_ec_point_is_valid(curve, encoded + 1);
}

/* Where the byte of weight 256^i lies in a native integer of len bytes. */
static size_t native_place(size_t i, size_t len)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? len - 1 - i : i;
}

int ec_param_scalar(const ctc_ec_curve *curve, uint8_t *scalar, const OSSL_PARAM *param)
{
    const uint8_t *in = param->data;
    size_t len = param->data_size;
    unsigned excess = 0;
    int valid;

    if (param->data_type != OSSL_PARAM_UNSIGNED_INTEGER || in == NULL)
        return 0;
    for (size_t i = 0; i < curve->bytes; i++)
        scalar[curve->bytes - 1 - i] = i < len ? in[native_place(i, len)] : 0;
    for (size_t i = curve->bytes; i < len; i++)
        excess |= in[native_place(i, len)];
    valid = ctc_ec_scalar_is_valid(curve, scalar) & (excess == 0);
    prov_declassify(&valid, sizeof valid); /* the caller learns that such a key does not work */
    return valid;
}

void ec_param_native(uint8_t *native, const uint8_t *number, size_t len)
{
    for (size_t i = 0; i < len; i++)
        native[native_place(i, len)] = number[len - 1 - i];
}
