#define CTC_CURVE_HEADER "curves/generated/ed448/curve.h"
#include "curves/curves.h"
#include "curves/edwards/scheme.h"

void ctc_ed448_clamp(uint8_t a[57])
{
    ctc_x448_clamp(a);
    a[56] = 0;
}

void ctc_ed448_public(uint8_t public_key[57], const uint8_t a[57])
{
    eddsa_public(public_key, a);
}

void ctc_ed448_commit(uint8_t commitment[57], const uint8_t r[114])
{
    eddsa_commit(commitment, r);
}

void ctc_ed448_respond(uint8_t response[57], const uint8_t r[114], const uint8_t k[114], const uint8_t a[57])
{
    eddsa_respond(response, r, k, a);
}

int ctc_ed448_verify(const uint8_t signature[114], const uint8_t public_key[57], const uint8_t k[114])
{
    return eddsa_verify(signature, public_key, k);
}
