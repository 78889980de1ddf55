/* The arithmetic of EdDSA modulo L, the order of the base point. curves/operations.h has the contracts. */
#ifndef CTC_EDWARDS_SCALARS_H
#define CTC_EDWARDS_SCALARS_H

#include "curves/edwards/compress.h"
#include "curves/order.h"

/* A digest is as long as two encodings. For Ed448 that is two bytes more than the field of scalars reduces at
 * once, so the upper part goes first. */
static void residue_from_digest(residue *r, const uint8_t digest[2 * ENCODING_BYTES])
{
    uint8_t wide[2 * CTC_BYTES] = {0};

    if (ENCODING_BYTES > CTC_BYTES) {
        __builtin_memcpy(wide, digest + CTC_BYTES, 2 * ENCODING_BYTES - CTC_BYTES);
        order_reduce_wide(wide + CTC_BYTES, wide);
        __builtin_memcpy(wide, digest, CTC_BYTES);
        digest = wide;
    }
    ORDER(_reduce_wide)(r, digest);
}

static void scalar_reduce(uint8_t *out, const uint8_t *a)
{
    residue x;

    residue_from_digest(&x, a);
    ORDER(_encode)(out, &x);
}

static void scalar_mul_add(uint8_t *out, const uint8_t *a, const uint8_t *b, const uint8_t *c)
{
    residue x, y, z;

    residue_from_digest(&x, a);
    ORDER(_reduce)(&y, b);
    residue_from_digest(&z, c);
    ORDER(_mul)(&x, &x, &y);
    ORDER(_add)(&x, &x, &z);
    ORDER(_encode)(out, &x);
}

#endif
