/* s2n-bignum, called directly. It has the parts of Ed25519, which are put together here. */
#include "contenders.h"

#ifdef __x86_64__
#include <string.h>

#include <s2n-bignum.h>

#include "common/cpu.h"

static void hash_to_scalar(uint64_t scalar[4], const void *first, const void *second, unsigned message)
{
    uint64_t digest[8];

    hash_message(digest, first, second, message);
    bignum_mod_n25519(scalar, 8, digest);
}

static void sign(void *context)
{
    const uint64_t *expanded = context;
    uint64_t r[4], k[4], point[8];

    hash_to_scalar(r, expanded + 4, NULL, 0);
    edwards25519_scalarmulbase(point, r);
    edwards25519_encode(out, point);
    hash_to_scalar(k, out, in.ed25519_public, 0);
    bignum_madd_n25519(k, k, expanded, r);
    memcpy(out + 32, k, 32);
}

static void verify(void *context)
{
    unsigned i = next_signature();
    uint64_t key[8], k[4], s[4], point[8];

    (void)context;
    require(edwards25519_decode(key, in.ed25519_public) == 0);
    bignum_neg_p25519(key, key);
    hash_to_scalar(k, in.signatures[i], in.ed25519_public, i);
    memcpy(s, in.signatures[i] + 32, 32);
    edwards25519_scalarmuldouble(point, k, key, s);
    edwards25519_encode(out, point);
    require(memcmp(out, in.signatures[i], 32) == 0);
}

static void keygen(void *context)
{
    (void)context;
    curve25519_x25519base_byte(out, in.private_key);
}

static void derive(void *context)
{
    (void)context;
    curve25519_x25519_byte(out, in.private_key, in.peer);
}

contender s2n_contender(void)
{
    const unsigned needs = CTF_CPU_BMI2 | CTF_CPU_ADX;

    if ((ctf_cpu_features() & needs) != needs)
        return (contender){0};
    return (contender){{sign, verify, keygen, derive}, expanded_key()};
}
#else
contender s2n_contender(void)
{
    return (contender){0};
}
#endif
