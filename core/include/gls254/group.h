/* The GLS254 group, of prime order r, for people who build protocols.
 *
 * The conventions of <gls254/gls254.h> hold. Results may alias inputs, no input is a special case, and all
 * but the _var function take constant time. */
#ifndef GLS254_GROUP_H
#define GLS254_GROUP_H

#include <gls254/gls254.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An integer mod r. Zeroed storage is 0. */
typedef struct gls254_scalar {
    uint64_t opaque[8];
} gls254_scalar;

/* A group element. Zeroed storage is none: start from gls254_point_neutral. */
typedef struct gls254_point {
    uint64_t opaque[24];
} gls254_point;

/* Little-endian. Refuses values >= r, and *r is then 0. */
GLS254_API int gls254_scalar_decode(gls254_scalar *r, const uint8_t in[32]);
/* r = in mod r, for a little-endian integer of any length. */
GLS254_API void gls254_scalar_reduce(gls254_scalar *r, const uint8_t *in, size_t len);
GLS254_API void gls254_scalar_encode(uint8_t out[32], const gls254_scalar *a);
GLS254_API void gls254_scalar_add(gls254_scalar *r, const gls254_scalar *a, const gls254_scalar *b);
GLS254_API void gls254_scalar_sub(gls254_scalar *r, const gls254_scalar *a, const gls254_scalar *b);
GLS254_API void gls254_scalar_mul(gls254_scalar *r, const gls254_scalar *a, const gls254_scalar *b);
GLS254_API void gls254_scalar_neg(gls254_scalar *r, const gls254_scalar *a);
/* r = 1/a, or 0 when a is 0. */
GLS254_API void gls254_scalar_inv(gls254_scalar *r, const gls254_scalar *a);
GLS254_API int gls254_scalar_equal(const gls254_scalar *a, const gls254_scalar *b);

GLS254_API void gls254_point_neutral(gls254_point *r);
GLS254_API void gls254_point_generator(gls254_point *r);
/* Takes only canonical encodings; the neutral's is all zero. On failure *r is the neutral. */
GLS254_API int gls254_point_decode(gls254_point *r, const uint8_t in[32]);
GLS254_API void gls254_point_encode(uint8_t out[32], const gls254_point *p);
GLS254_API int gls254_point_equal(const gls254_point *p, const gls254_point *q);
GLS254_API int gls254_point_is_neutral(const gls254_point *p);
GLS254_API void gls254_point_add(gls254_point *r, const gls254_point *p, const gls254_point *q);
GLS254_API void gls254_point_sub(gls254_point *r, const gls254_point *p, const gls254_point *q);
GLS254_API void gls254_point_neg(gls254_point *r, const gls254_point *p);
/* r = 2^n * p. Time depends on n. */
GLS254_API void gls254_point_double(gls254_point *r, const gls254_point *p, unsigned n);
/* r = mu * p, where mu^2 = -1 mod r. */
GLS254_API void gls254_point_endomorphism(gls254_point *r, const gls254_point *p);
/* r = k * p. */
GLS254_API void gls254_point_mul(gls254_point *r, const gls254_scalar *k, const gls254_point *p);
/* r = k * G. */
GLS254_API void gls254_point_mul_generator(gls254_point *r, const gls254_scalar *k);
/* r = s * G + c * q. Time depends on s, c and q: for public values only. */
GLS254_API void gls254_point_mul2_var(gls254_point *r, const gls254_scalar *s, const gls254_scalar *c,
                                      const gls254_point *q);
/* Hashes to an element whose logarithm nobody knows. hash_name and data are as for gls254_sign. */
GLS254_API void gls254_hash_to_curve(gls254_point *r, const char *hash_name, const uint8_t *data,
                                     size_t data_len);

#ifdef __cplusplus
}
#endif

#endif
