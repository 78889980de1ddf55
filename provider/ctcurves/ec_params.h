/* Recognises the parameters that make a plain EC key (see ec_key.h). Nothing here raises an error: whatever
 * is not recognised goes to the default provider, which gives the verdict. */
#ifndef PROVIDER_CTCURVES_EC_PARAMS_H
#define PROVIDER_CTCURVES_EC_PARAMS_H

#include <openssl/core.h>

#include "curves/ec.h"

/* The served curve that a `group` names, or NULL. param may be NULL. */
const ctc_ec_curve *ec_param_curve(const OSSL_PARAM *param);

/* Whether param is a setting, such as `point-format`, with the value that a key has anyway. */
int ec_param_is_default(const OSSL_PARAM *param);

/* Reads a point of the curve in any form of SEC 1, and writes it uncompressed. Not the point at infinity. */
int ec_param_point(const ctc_ec_curve *curve, uint8_t *encoded, const OSSL_PARAM *param);

/* Reads an unsigned integer into curve->bytes big-endian bytes, and says whether it is a valid scalar.
 * Only that result depends on the number. */
int ec_param_scalar(const ctc_ec_curve *curve, uint8_t *scalar, const OSSL_PARAM *param);

/* The other way: a big-endian number in the processor's byte order, which an integer parameter has. */
void ec_param_native(uint8_t *native, const uint8_t *number, size_t len);

#endif
