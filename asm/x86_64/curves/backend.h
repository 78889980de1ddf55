/* The operations of the back end `adx`, which needs AVX2, BMI2 and ADX. */
#ifndef CTC_X86_64_BACKEND_H
#define CTC_X86_64_BACKEND_H

#include "curves/backend.h"

ctc_ladder_fn ctc_x25519_ladder_adx, ctc_x448_ladder_adx;
ctc_base_mul_fn ctc_base_mul_adx;
ctc_verify_fn ctc_verify_adx_var;
ctc_scalar_reduce_fn ctc_scalar_reduce_adx;
ctc_scalar_mul_add_fn ctc_scalar_mul_add_adx;

#endif
