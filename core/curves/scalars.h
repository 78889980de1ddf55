/* The arithmetic of Ed25519 modulo L, the order of its base point, over curves/field.h. */
#ifndef CTC_SCALARS_H
#define CTC_SCALARS_H

#include "curves/field.h"

CTF_INLINE void scalar_reduce(uint8_t out[32], const uint8_t a[64])
{
    fe x;

    fe_reduce_wide(&x, a);
    fe_encode(out, &x);
}

CTF_INLINE void scalar_mul_add(uint8_t out[32], const uint8_t a[64], const uint8_t b[32], const uint8_t c[64])
{
    fe x, y, z;

    fe_reduce_wide(&x, a);
    fe_reduce(&y, b);
    fe_reduce_wide(&z, c);
    fe_mul(&x, &x, &y);
    fe_add(&x, &x, &z);
    fe_encode(out, &x);
}

#endif
