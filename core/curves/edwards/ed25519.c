#define CTC_CURVE_HEADER "curves/generated/ed25519/curve.h"
#include "curves/curves.h"
#include "curves/edwards/scheme.h"

void ctc_ed25519_public(uint8_t public_key[32], const uint8_t a[32])
{
    eddsa_public(public_key, a);
}

void ctc_ed25519_commit(uint8_t commitment[32], const uint8_t r[64])
{
    eddsa_commit(commitment, r);
}

void ctc_ed25519_respond(uint8_t response[32], const uint8_t r[64], const uint8_t k[64], const uint8_t a[32])
{
    eddsa_respond(response, r, k, a);
}

/* Whether compress() gives this encoding back, if it decodes at all: y < p, and no sign on x = 0, where
 * y^2 = 1. */
static int is_canonical_var(const uint8_t encoding[32])
{
    uint8_t bytes[32];
    fe y, one;

    __builtin_memcpy(bytes, encoding, sizeof bytes);
    bytes[31] &= 0x7f;
    if (!fe_decode(&y, bytes))
        return 0;
    fe_sqr(&y, &y);
    fe_one(&one);
    return encoding[31] >> 7 == 0 || !fe_equal(&y, &one);
}

/* R encodes S B - k A just if it is canonical, and decodes to a point with S B - R - k A = 0. */
int ctc_ed25519_verify(const uint8_t signature[64], const uint8_t public_key[32], const uint8_t k[64])
{
    return is_canonical_var(signature) && eddsa_verify(signature, public_key, k);
}
