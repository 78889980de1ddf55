/* The portable ladder of X25519 and X448, over handles. */
#include "curves/montgomery/ladder.h"

const uint32_t a24 = CTC_A24;

EXPORT(ladder_step);
EXPORT(ladder);
