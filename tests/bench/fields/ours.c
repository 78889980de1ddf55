/* The generator's portable C, compiled once for each word size. */
#include "contenders.h"
#include "fields/generated/p25519/fe.h"
#include "fields/generated/p256/fe.h"
#include "fields/generated/p384/fe.h"
#include "fields/generated/p521/fe.h"

GENERATED(p25519)
GENERATED(p256)
GENERATED(p384)
GENERATED(p521)

#if CTF_WORD == 64
FIAT_TABLE(ours64);
#else
FIAT_TABLE(ours32);
#endif
