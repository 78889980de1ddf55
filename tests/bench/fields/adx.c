/* The generator's MULX/ADX target. */
#include "contenders.h"
#include "x86_64/fields/p25519.h"
#include "x86_64/fields/p256.h"
#include "x86_64/fields/p384.h"
#include "x86_64/fields/p521.h"

GENERATED(p25519)
GENERATED(p256)
GENERATED(p384)
GENERATED(p521)
TABLE(adx);
