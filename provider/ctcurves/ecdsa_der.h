/* An ECDSA signature in DER: SEQUENCE { r INTEGER, s INTEGER }. libcrypto's own routines would allocate and
 * convert two BIGNUMs, which takes a tenth as long as a P-256 signature does. All here is variable-time. */
#ifndef PROVIDER_CTCURVES_ECDSA_DER_H
#define PROVIDER_CTCURVES_ECDSA_DER_H

#include "curves/ec.h"

/* The room that OpenSSL asks for, `max-size`. */
size_t ecdsa_der_longest(const ctc_ec_curve *curve);

/* Encodes r followed by s, each of curve->bytes, and returns the length. Both are below 2^bits. */
size_t ecdsa_der_encode(const ctc_ec_curve *curve, uint8_t *der, const uint8_t *pair);

/* Whether der is exactly the encoding of two numbers of at most curve->bytes, which go to pair. */
int ecdsa_der_decode(const ctc_ec_curve *curve, uint8_t *pair, const uint8_t *der, size_t len);

#endif
