/* Ed25519's hashing at the least cost, on libcrypto's low-level SHA-512, for contenders that have none. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include "contenders.h"
#include "curves/curves.h"

void *expanded_key(void)
{
    static uint64_t expanded[8];

    SHA512(in.private_key, 32, (uint8_t *)expanded);
    ctc_x25519_clamp((uint8_t *)expanded);
    return expanded;
}

void hash_message(void *digest, const void *first, const void *second, unsigned message)
{
    SHA512_CTX ctx;

    SHA512_Init(&ctx);
    SHA512_Update(&ctx, first, 32);
    SHA512_Update(&ctx, second, second != NULL ? 32 : 0);
    SHA512_Update(&ctx, in.messages[message], MESSAGE_BYTES);
    SHA512_Final(digest, &ctx);
}
