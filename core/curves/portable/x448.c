#include "curves/backend.h"

#define CTC_FIELD ctf_p448_fe
#include "fields/generated/p448/fe.h"
#include "curves/ladder.h"

void ctc_x448_ladder_portable(uint8_t *x, uint8_t *z, const uint8_t *k, const uint8_t *u)
{
    ladder(x, z, k, CTC_X448_BITS, u, CTC_X448_A24);
}
