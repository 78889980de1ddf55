/* s2n-bignum's hand-written MULX/ADX code. Its p25519 and p521 results are fully reduced; ours are not. */
#include <stddef.h>
#include <stdint.h>

#include <s2n-bignum.h>

#include "contenders.h"

CONTENDER(p25519, bignum_mul_p25519, bignum_sqr_p25519)
CONTENDER(p256, bignum_montmul_p256, bignum_montsqr_p256)
CONTENDER(p384, bignum_montmul_p384, bignum_montsqr_p384)
CONTENDER(p521, bignum_mul_p521, bignum_sqr_p521)
TABLE(s2n);
