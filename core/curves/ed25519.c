/* The arithmetic of Ed25519. */
#include "curves/curves.h"

#include <ctfield/ed25519_order.h>

#include "common/secrets.h"
#include "curves/backend.h"
#include "curves/divide.h"
#include "curves/fraction.h"

#define CTC_FIELD ctf_p25519_fe
#include "fields/generated/p25519/fe.h"
#include "curves/compress.h"

static CTF_NOINLINE void encode_base_multiple(uint8_t out[32], const uint8_t k[32])
{
    ctc_projective p;

    ctc_base_mul(&p, k);
    compress(out, &p);
}

static CTF_NOINLINE void commit(uint8_t commitment[32], const uint8_t r[64])
{
    uint8_t reduced[32];

    ctc_backend_in_use()->scalar_reduce(reduced, r);
    encode_base_multiple(commitment, reduced);
}

void ctc_ed25519_public(uint8_t public_key[32], const uint8_t a[32])
{
    CTF_WITH_SECRETS(CTC_BASE_MUL_STACK, encode_base_multiple(public_key, a));
}

void ctc_ed25519_commit(uint8_t commitment[32], const uint8_t r[64])
{
    CTF_WITH_SECRETS(CTC_BASE_MUL_STACK, commit(commitment, r));
}

void ctc_ed25519_respond(uint8_t response[32], const uint8_t r[64], const uint8_t k[64], const uint8_t a[32])
{
    CTF_WITH_SECRETS(CTC_SCALAR_STACK, ctc_backend_in_use()->scalar_mul_add(response, k, a, r));
}

/* R encodes S B - k A just if it is canonical, and decodes to a point with S B - R - k A = 0. For k = +-n/d,
 * that equation times d is (d S mod L) B - d R -+ n A = 0, where only B has a long multiplier. */
int ctc_ed25519_verify(const uint8_t signature[64], const uint8_t public_key[32], const uint8_t k[64])
{
    static const uint8_t zero[64];
    const ctc_backend *backend = ctc_backend_in_use();
    ctc_equation equation;
    ctc_fraction fraction;
    uint8_t s[64] = {0}, bytes[32];

    __builtin_memcpy(s, signature + 32, 32);
    if (!ctf_ed25519_order_is_canonical(s) || !is_canonical_var(signature))
        return 0;
    backend->scalar_reduce(bytes, k);
    ctc_fraction_var(&fraction, bytes);
    backend->scalar_mul_add(bytes, s, fraction.denominator, zero);

    equation.points[0] = signature;
    equation.points[1] = public_key;
    ctc_naf_var(&equation.c[0], fraction.denominator, 32, 1, CTC_POINT_NAF_WIDTH);
    ctc_naf_var(&equation.c[1], fraction.numerator, 32, !fraction.negative, CTC_POINT_NAF_WIDTH);
    ctc_naf_var(&equation.b[0], bytes, 16, 0, CTC_BASE_NAF_WIDTH);
    ctc_naf_var(&equation.b[1], bytes + 16, 16, 0, CTC_BASE_NAF_WIDTH);
    return backend->verify_var(&equation);
}
