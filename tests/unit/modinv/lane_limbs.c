/* Checked by compiling. A generated field sizes its arrays with CTF_LANE_LIMBS, for any number of bits, where
 * the library itself only asks for even ones. */
#include "x86_64/modinv/inversion.h"

_Static_assert(CTF_LANE_LIMBS(9 * CTF_LANE_BITS) == 9, "full limbs need no more");
_Static_assert(CTF_LANE_LIMBS(9 * CTF_LANE_BITS + 1) == 10, "one more bit needs a limb");
