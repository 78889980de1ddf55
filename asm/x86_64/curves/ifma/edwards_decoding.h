/* Decompression for edwards.h. It is the ADX back end's code, but for the long power in its square roots.
 * That code has its own `fe`, so this is compiled apart. */
#ifndef CTC_IFMA_EDWARDS_DECODING_H
#define CTC_IFMA_EDWARDS_DECODING_H

#define CTC_OWN_PAIR_POWER
#include "curves/edwards/decompress.h"
#include "x86_64/curves/ifma/decode_pair.h"

static void fe_pair_power(fe_pair *r, const fe_pair *a, const ctf_chain *chain)
{
    ctc_projective pair;

    fe_encode(pair.x, &a->of[0]);
    fe_encode(pair.y, &a->of[1]);
    RAISE_PAIR(&pair, chain);
    fe_reduce(&r->of[0], pair.x);
    fe_reduce(&r->of[1], pair.y);
}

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
