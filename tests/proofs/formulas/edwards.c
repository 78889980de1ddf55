/* The formulas of Ed25519 and Ed448, over handles. */
#include "curves/edwards/compress.h"
#include "curves/edwards/decompress.h"
#include "curves/edwards/isogeny.h"
#include "curves/edwards/law.h"

void ctc_divide(uint8_t *out, const uint8_t *x, const uint8_t *z, const ctc_modulus *m)
{
    handle quotient = operate("divide", operate("from_bytes", 0, 0, x), operate("from_bytes", 0, 0, z), NULL);

    (void)m;
    operate("to_bytes", quotient, 0, out);
}

EXPORT(point_from_affine);
EXPORT(point_from_affine_addend);
EXPORT(point_extend);
EXPORT(point_to_addend);
EXPORT(point_double);
EXPORT(point_add);
EXPORT(point_add_affine);
EXPORT(point_isogeny);
EXPORT(compress);
EXPORT(decompress_pair_var);
