#ifndef CTC_IFMA_DECODE_PAIR_H
#define CTC_IFMA_DECODE_PAIR_H

#include "curves/curve_parameters.h"
#include "curves/names.h"
#include "curves/operations.h"

/* Whether both encodings give points of the Edwards curve, by the rules of curves/operations.h. */
#define DECODE_PAIR_VAR CTC_JOIN3(ctc_, CTC_CURVE, _decode_pair_var)
int DECODE_PAIR_VAR(ctc_affine points[2], const uint8_t *const encodings[2]);

#endif
