/* Fiat-Crypto's C, compiled once for each word size, with the flags of ours.c. */
#include "contenders.h"

/* aws-lc, whose copies these are, would define these. Leaving out the barriers can only favour the peer. */
#define OPENSSL_UNUSED __attribute__((unused))
#define value_barrier_u32(x) (x)
#define value_barrier_u64(x) (x)

#if CTF_WORD == 64
#include <curve25519_64.h>
#include <p256_64.h>
#include <p384_64.h>
#include <p521_64.h>
#else
#include <curve25519_32.h>
#include <p256_32.h>
#include <p384_32.h>
#include <p521_32.h>
#endif

PRODUCTS(p25519, fiat_25519_carry_mul, fiat_25519_carry_square)
PRODUCTS(p256, fiat_p256_mul, fiat_p256_square)
PRODUCTS(p384, fiat_p384_mul, fiat_p384_square)
PRODUCTS(p521, fiat_secp521r1_carry_mul, fiat_secp521r1_carry_square)

#if CTF_WORD == 64
FIAT_TABLE(fiat64);
#else
FIAT_TABLE(fiat32);
#endif
