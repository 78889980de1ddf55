/* libsodium, called directly. */
#include <sodium.h>

#include "contenders.h"

static void sign(void *secret_key)
{
    crypto_sign_detached(out, NULL, in.messages[0], MESSAGE_BYTES, secret_key);
}

static void verify(void *context)
{
    unsigned i = next_signature();

    (void)context;
    require(crypto_sign_verify_detached(in.signatures[i], in.messages[i], MESSAGE_BYTES, in.ed25519_public) ==
            0);
}

static void keygen(void *context)
{
    (void)context;
    crypto_scalarmult_base(out, in.private_key);
}

static void derive(void *context)
{
    (void)context;
    require(crypto_scalarmult(out, in.private_key, in.peer) == 0);
}

/* Also makes the public key and the signatures that all contenders verify. */
contender sodium_contender(void)
{
    static uint8_t secret_key[crypto_sign_SECRETKEYBYTES];

    require(sodium_init() >= 0);
    crypto_sign_seed_keypair(in.ed25519_public, secret_key, in.private_key);
    for (int i = 0; i < SIGNATURES; i++)
        crypto_sign_detached(in.signatures[i], NULL, in.messages[i], MESSAGE_BYTES, secret_key);
    return (contender){{sign, verify, keygen, derive}, secret_key};
}
