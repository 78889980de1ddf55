#include "curves/backend.h"

#include "common/field_backend.h"
#if CTF_BACKEND_HAS_ADX
#include "x86_64/curves/backend.h"
#endif

const ctc_backend *ctc_backend_in_use(void)
{
    static const ctc_backend portable = {
        .x25519_ladder = ctc_x25519_ladder_portable,
        .x448_ladder = ctc_x448_ladder_portable,
        .base_mul = ctc_base_mul_portable,
        .verify_var = ctc_verify_portable_var,
        .scalar_reduce = ctc_scalar_reduce_portable,
        .scalar_mul_add = ctc_scalar_mul_add_portable,
    };
#if CTF_BACKEND_HAS_ADX
    static const ctc_backend adx = {
        .x25519_ladder = ctc_x25519_ladder_adx,
        .x448_ladder = ctc_x448_ladder_adx,
        .base_mul = ctc_base_mul_adx,
        .verify_var = ctc_verify_adx_var,
        .scalar_reduce = ctc_scalar_reduce_adx,
        .scalar_mul_add = ctc_scalar_mul_add_adx,
    };

    if (ctf_backend_index() >= CTF_BACKEND_adx)
        return &adx;
#endif
    return &portable;
}

void ctc_base_mul(ctc_projective *r, const uint8_t k[32])
{
    int8_t digits[CTC_WINDOWS];

    ctc_window_digits(digits, k);
    ctc_backend_in_use()->base_mul(r, digits);
}
