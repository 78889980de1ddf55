/* s2n-bignum, called directly. It has no hashing, so Ed25519 is put together here at the least cost: on
 * libcrypto's low-level SHA-512, with the key's digest kept. Key generation is given its random bytes. */
#include "contenders.h"

#ifdef __x86_64__
#define OPENSSL_SUPPRESS_DEPRECATED
#include <string.h>

#include <openssl/sha.h>
#include <s2n-bignum.h>

#include "curves/curves.h"
#include "modinv/backend.h"

/* scalar = SHA-512(first, second, message) mod L. `second` may be NULL. */
static void hash_to_scalar(uint64_t scalar[4], const void *first, const void *second, const uint8_t *message)
{
    uint64_t digest[8];
    SHA512_CTX ctx;

    SHA512_Init(&ctx);
    SHA512_Update(&ctx, first, 32);
    SHA512_Update(&ctx, second, second != NULL ? 32 : 0);
    SHA512_Update(&ctx, message, MESSAGE_BYTES);
    SHA512_Final((uint8_t *)digest, &ctx);
    bignum_mod_n25519(scalar, 8, digest);
}

static void sign(void *context)
{
    const uint64_t *expanded = context;
    uint64_t r[4], k[4], point[8];

    hash_to_scalar(r, expanded + 4, NULL, in.messages[0]);
    edwards25519_scalarmulbase(point, r);
    edwards25519_encode(out, point);
    hash_to_scalar(k, out, in.ed25519_public, in.messages[0]);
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
    hash_to_scalar(k, in.signatures[i], in.ed25519_public, in.messages[i]);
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
    static uint64_t expanded[8];

    if (!ctf_backend_select("adx"))
        return (contender){0};
    SHA512(in.private_key, 32, (uint8_t *)expanded);
    ctc_x25519_clamp((uint8_t *)expanded);
    return (contender){{sign, verify, keygen, derive}, expanded};
}
#else
contender s2n_contender(void)
{
    return (contender){0};
}
#endif
