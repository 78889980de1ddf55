/* The arithmetic of ctcurves without EVP, called as the two libraries are: to compare like with like. */
#include "contenders.h"
#include "curves/curves.h"

static void sign(void *context)
{
    const uint8_t *expanded = context;
    uint8_t r[64], k[64];

    hash_message(r, expanded + 32, NULL, 0);
    ctc_ed25519_commit(out, r);
    hash_message(k, out, in.ed25519_public, 0);
    ctc_ed25519_respond(out + 32, r, k, expanded);
}

static void verify(void *context)
{
    unsigned i = next_signature();
    uint8_t k[64];

    (void)context;
    hash_message(k, in.signatures[i], in.ed25519_public, i);
    require(ctc_ed25519_verify(in.signatures[i], in.ed25519_public, k));
}

static void x25519_keygen(void *context)
{
    (void)context;
    ctc_x25519_public(out, in.private_key);
}

static void x25519_derive(void *context)
{
    (void)context;
    require(ctc_x25519(out, in.private_key, in.peer));
}

static void x448_keygen(void *context)
{
    (void)context;
    ctc_x448_public(out, in.private_key);
}

static void x448_derive(void *context)
{
    (void)context;
    require(ctc_x448(out, in.private_key, in.peer));
}

contender direct_contender(void)
{
    return (contender){{sign, verify, x25519_keygen, x25519_derive, x448_keygen, x448_derive},
                       expanded_key()};
}
