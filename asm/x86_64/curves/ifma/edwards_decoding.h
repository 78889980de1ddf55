/* Decompression for edwards.h. Two square roots are two chains of dependent products, which lanes do not
 * shorten, so this is the ADX back end's code. */
#ifndef CTC_IFMA_EDWARDS_DECODING_H
#define CTC_IFMA_EDWARDS_DECODING_H

#include "curves/edwards/decompress.h"
#include "x86_64/curves/ifma/decode_pair.h"

int DECODE_PAIR_VAR(ctc_affine points[2], const uint8_t *const encodings[2])
{
    fe x[2], y[2];

    if (!decompress_pair_var(x, y, encodings))
        return 0;
    for (int i = 0; i < 2; i++) {
        fe_encode(points[i].x, &x[i]);
        fe_encode(points[i].y, &y[i]);
    }
    return 1;
}

#endif
