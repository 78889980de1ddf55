#include "x86_64/curves/backend.h"

#define CTC_FIELD ctf_p448_x4
#include "x86_64/fields/generated/p448_x4.h"
#include "x86_64/curves/ladder.h"

void ctc_x448_ladder_adx(uint8_t *x, uint8_t *z, const uint8_t *k, const uint8_t *u)
{
    ladder(x, z, k, CTC_X448_BITS, u, CTC_X448_A24);
}
