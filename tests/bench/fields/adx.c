/* The generator's MULX/ADX target. */
#include "contenders.h"
#include "x86_64/fields/generated/p25519.h"
#include "x86_64/fields/generated/p256.h"
#include "x86_64/fields/generated/p384.h"
#include "x86_64/fields/generated/p521.h"

GENERATED(p25519)
GENERATED(p256)
GENERATED(p384)
GENERATED(p521)
TABLE(adx);
