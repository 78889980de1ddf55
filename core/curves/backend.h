/* The long operations, which each back end compiles over its own field arithmetic. Field elements cross this
 * interface as canonical bytes. Only the inputs of `verify_var` are taken to be public. */
#ifndef CTC_BACKEND_H
#define CTC_BACKEND_H

#include "common/ct.h"
#include "curves/digits.h"

enum { CTC_X25519_BITS = 255, CTC_X25519_A24 = 121665, CTC_X448_BITS = 448, CTC_X448_A24 = 39081 };

/* x/z = the u of k P, for a clamped k. The u of P need not be reduced. */
typedef void ctc_ladder_fn(uint8_t *x, uint8_t *z, const uint8_t *k, const uint8_t *u);

/* The point (x/z, y/z) of edwards25519. */
typedef struct {
    uint8_t x[32], y[32], z[32];
} ctc_projective;

/* r = k B, for the digits of k. */
typedef void ctc_base_mul_fn(ctc_projective *r, const int8_t digits[CTC_WINDOWS]);

/* The equation c0 P0 + c1 P1 + (b0 + 2^128 b1) B = 0, where the points are encoded. */
enum { CTC_POINT_NAF_WIDTH = 5 };
typedef struct {
    const uint8_t *points[2];
    ctc_naf c[2], b[2];
} ctc_equation;

/* Whether both points decode, canonically or not, and the equation holds. */
typedef int ctc_verify_fn(const ctc_equation *equation);

/* Modulo L: out = a; and out = a b + c. */
typedef void ctc_scalar_reduce_fn(uint8_t out[32], const uint8_t a[64]);
typedef void ctc_scalar_mul_add_fn(uint8_t out[32], const uint8_t a[64], const uint8_t b[32],
                                   const uint8_t c[64]);

typedef struct {
    ctc_ladder_fn *x25519_ladder, *x448_ladder;
    ctc_base_mul_fn *base_mul;
    ctc_verify_fn *verify_var;
    ctc_scalar_reduce_fn *scalar_reduce;
    ctc_scalar_mul_add_fn *scalar_mul_add;
} ctc_backend;

/* The one that suits the back end of the prime fields. */
const ctc_backend *ctc_backend_in_use(void);

/* r = k B, for k below 2^255, on that back end. */
void ctc_base_mul(ctc_projective *r, const uint8_t k[32]);

/* About twice the stack that the operations on secrets use, when gcc or clang optimises them. */
enum { CTC_SCALAR_STACK = 1536, CTC_BASE_MUL_STACK = 4096, CTC_LADDER_STACK = 6144 };

ctc_ladder_fn ctc_x25519_ladder_portable, ctc_x448_ladder_portable;
ctc_base_mul_fn ctc_base_mul_portable;
ctc_verify_fn ctc_verify_portable_var;
ctc_scalar_reduce_fn ctc_scalar_reduce_portable;
ctc_scalar_mul_add_fn ctc_scalar_mul_add_portable;

#endif
