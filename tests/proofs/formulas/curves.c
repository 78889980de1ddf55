/* The portable formulas of X25519, X448 and Ed25519, over handles. */
#define LANES 1
#include "prime_field.h"

#include "curves/compress.h"
#include "curves/decompress.h"
#include "curves/edwards.h"
#include "curves/ladder.h"

void ctc_divide_p25519(uint8_t out[32], const uint8_t x[32], const uint8_t z[32])
{
    handle quotient = operate("divide", operate("from_bytes", 0, 0, x), operate("from_bytes", 0, 0, z), NULL);

    operate("to_bytes", quotient, 0, out);
}

const uint32_t a24[2] = {CTC_X25519_A24, CTC_X448_A24};

EXPORT(point_from_affine);
EXPORT(point_from_affine_addend);
EXPORT(point_extend);
EXPORT(point_to_addend);
EXPORT(point_double);
EXPORT(point_add);
EXPORT(point_add_affine);
EXPORT(compress);
EXPORT(decompress_pair_var);
EXPORT(ladder_step);
EXPORT(ladder);
