#include "curves/backend.h"

#define CTC_FIELD ctf_ed25519_order_fe
#include "fields/generated/ed25519_order/fe.h"
#include "curves/scalars.h"

void ctc_scalar_reduce_portable(uint8_t out[32], const uint8_t a[64])
{
    scalar_reduce(out, a);
}

void ctc_scalar_mul_add_portable(uint8_t out[32], const uint8_t a[64], const uint8_t b[32],
                                 const uint8_t c[64])
{
    scalar_mul_add(out, a, b, c);
}
