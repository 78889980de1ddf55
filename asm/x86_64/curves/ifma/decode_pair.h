/* What the two source files of an Edwards curve call in one another. */
#ifndef CTC_IFMA_DECODE_PAIR_H
#define CTC_IFMA_DECODE_PAIR_H

#include "curves/curve_parameters.h"
#include "curves/names.h"
#include "curves/operations.h"
#include "fields/chain.h"

/* Whether both encodings give points of the Edwards curve, by the rules of curves/operations.h. */
#define DECODE_PAIR_VAR CTC_JOIN3(ctc_, CTC_CURVE, _decode_pair_var)
int DECODE_PAIR_VAR(ctc_affine points[2], const uint8_t *const encodings[2]);

/* Raises the numbers in x and y to the chain's power. */
#define RAISE_PAIR CTC_JOIN3(ctc_, CTC_CURVE, _raise_pair)
void RAISE_PAIR(ctc_projective *pair, const ctf_chain *chain);

#endif
