#include "x86_64/curves/backend.h"

#define CTC_FIELD ctf_p25519_x4
#include "x86_64/fields/generated/p25519_x4.h"
#include "x86_64/curves/ladder.h"

void ctc_x25519_ladder_adx(uint8_t *x, uint8_t *z, const uint8_t *k, const uint8_t *u)
{
    ladder(x, z, k, CTC_X25519_BITS, u, CTC_X25519_A24);
}
