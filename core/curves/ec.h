/* ECDSA and ECDH (SEC 1) on the Weierstrass curves of curves.txt, for the ctcurves module alone.
 *
 * Numbers are big-endian, of the curve's length `bytes`. A point is x followed by y, and a signature is r
 * followed by s. The caller hashes, draws randomness and handles DER. Every group has prime order n.
 * Functions that take a secret are constant time in every input, status included, and clear the stack that
 * they used. Outputs may not overlap inputs. */
#ifndef CTC_EC_H
#define CTC_EC_H

#include <stddef.h>
#include <stdint.h>

/* The largest `bytes`: P-521's. */
enum { CTC_EC_MAX_BYTES = 66 };

typedef struct {
    const char *name;      /* OpenSSL's: "prime256v1" */
    const char *nist_name; /* "P-256", or NULL */
    unsigned bits;         /* of the field's prime, and of n */
    size_t bytes;          /* bits/8, rounded up */
    int id;                /* the curve's place in the tables of operations.h */
} ctc_ec_curve;

/* The curves, numbered from 0; NULL past the last. */
const ctc_ec_curve *ctc_ec_curve_at(size_t index);

/* Whether 0 < k < n, as a private key or a nonce must be. */
int ctc_ec_scalar_is_valid(const ctc_ec_curve *curve, const uint8_t *k);

/* k = the `len` random bytes modulo n, or 1 if that is 0. len is at most 2 * bytes; with bytes + 16 or more,
 * k is within 2^-128 of uniform. For private keys and nonces. */
void ctc_ec_scalar_from_random(const ctc_ec_curve *curve, uint8_t *k, const uint8_t *random, size_t len);

/* e = the leading `bits` bits of a digest of any length, modulo n: bits2octets of RFC 6979. */
void ctc_ec_scalar_from_digest(const ctc_ec_curve *curve, uint8_t *e, const uint8_t *digest, size_t len);

/* Whether x and y are below the prime, and on the curve. */
int ctc_ec_point_is_valid(const ctc_ec_curve *curve, const uint8_t *point);

/* The point with this x, whose y is odd (1) or even (0). Returns 0, and zeros, if there is none. */
int ctc_ec_point_decompress(const ctc_ec_curve *curve, uint8_t *point, const uint8_t *x, int y_is_odd);

/* point = d G. Returns 0, and zeros, if d is not a valid scalar. */
int ctc_ec_public(const ctc_ec_curve *curve, uint8_t *point, const uint8_t *d);

/* secret = the x of d times the peer's point. Returns 0, and zeros, if either is not valid. */
int ctc_ecdh(const ctc_ec_curve *curve, uint8_t *secret, const uint8_t *d, const uint8_t *peer);

/* Signs a digest of any length with the key d and the nonce k. Returns 0, and zeros, if d or k is not valid,
 * or if r or s comes out as 0: with a valid d, try another nonce. */
int ctc_ecdsa_sign(const ctc_ec_curve *curve, uint8_t *signature, const uint8_t *d, const uint8_t *k,
                   const uint8_t *digest, size_t digest_len);

/* 1 if the point, r and s are valid, and the signature is the digest's. Otherwise 0; but -1, as in OpenSSL,
 * if the sum that should give r is the point at infinity. Variable time. */
int ctc_ecdsa_verify(const ctc_ec_curve *curve, const uint8_t *signature, const uint8_t *point,
                     const uint8_t *digest, size_t digest_len);

#endif
