/* The encoding of points of edwards25519 (RFC 8032, section 5.1.2), over curves/field.h. */
#ifndef CTC_COMPRESS_H
#define CTC_COMPRESS_H

#include "curves/backend.h"
#include "curves/divide.h"
#include "curves/field.h"

/* y, with the parity of x in the top bit. */
CTF_INLINE void compress(uint8_t out[32], const ctc_projective *p)
{
    static const uint8_t one[32] = {1};
    uint8_t bytes[32];
    fe inverse, x, y;

    ctc_divide_p25519(bytes, one, p->z);
    fe_reduce(&inverse, bytes);
    fe_reduce(&x, p->x);
    fe_reduce(&y, p->y);
    fe_mul(&x, &x, &inverse);
    fe_mul(&y, &y, &inverse);
    fe_encode(bytes, &x);
    fe_encode(out, &y);
    out[31] |= (uint8_t)(bytes[0] << 7);
}

/* Whether compress() gives this encoding back, if it decodes at all: y < p, and no sign on x = 0, where
 * y^2 = 1. */
CTF_INLINE int is_canonical_var(const uint8_t encoding[32])
{
    uint8_t bytes[32];
    fe y, one;

    __builtin_memcpy(bytes, encoding, sizeof bytes);
    bytes[31] &= 0x7f;
    if (!fe_decode(&y, bytes))
        return 0;
    fe_sqr(&y, &y);
    fe_one(&one);
    return encoding[31] >> 7 == 0 || !fe_equal(&y, &one);
}

#endif
