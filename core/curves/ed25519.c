/* The arithmetic of Ed25519. */
#include "curves/curves.h"

#include "common/dit.h"
#include "curves/backend.h"
#include "curves/divide.h"
#include "curves/fraction.h"
#include "fields/ed25519_order/fe.h"

#define CTC_FIELD ctf_p25519_fe
#include "fields/p25519/fe.h"
#include "curves/compress.h"

/* An integer modulo L. */
typedef ctf_ed25519_order_fe scalar;

static CTF_NOINLINE void encode_base_multiple(uint8_t out[32], const uint8_t k[32])
{
    ctc_projective p;

    ctc_base_mul(&p, k);
    compress(out, &p);
}

static void reduce_digest(uint8_t out[32], const uint8_t digest[64])
{
    scalar s;

    ctf_ed25519_order_fe_reduce_wide(&s, digest);
    ctf_ed25519_order_fe_encode(out, &s);
}

static CTF_NOINLINE void commit(uint8_t commitment[32], const uint8_t r[64])
{
    uint8_t reduced[32];

    reduce_digest(reduced, r);
    encode_base_multiple(commitment, reduced);
}

static CTF_NOINLINE void respond(uint8_t response[32], const uint8_t r[64], const uint8_t k[64],
                                 const uint8_t a[32])
{
    scalar nonce, challenge, s;

    ctf_ed25519_order_fe_reduce_wide(&nonce, r);
    ctf_ed25519_order_fe_reduce_wide(&challenge, k);
    ctf_ed25519_order_fe_reduce(&s, a);
    ctf_ed25519_order_fe_mul(&s, &s, &challenge);
    ctf_ed25519_order_fe_add(&s, &s, &nonce);
    ctf_ed25519_order_fe_encode(response, &s);
}

void ctc_ed25519_public(uint8_t public_key[32], const uint8_t a[32])
{
    CTF_DIT_SCOPE;

    encode_base_multiple(public_key, a);
    ctc_wipe();
}

void ctc_ed25519_commit(uint8_t commitment[32], const uint8_t r[64])
{
    CTF_DIT_SCOPE;

    commit(commitment, r);
    ctc_wipe();
}

void ctc_ed25519_respond(uint8_t response[32], const uint8_t r[64], const uint8_t k[64], const uint8_t a[32])
{
    CTF_DIT_SCOPE;

    respond(response, r, k, a);
    ctc_wipe();
}

/* R encodes S B - k A just if it is canonical, and decodes to a point with S B - R - k A = 0. For k = +-n/d,
 * that equation times d is (d S mod L) B - d R -+ n A = 0, where only B has a long multiplier. */
int ctc_ed25519_verify(const uint8_t signature[64], const uint8_t public_key[32], const uint8_t k[64])
{
    ctc_equation equation;
    ctc_fraction fraction;
    uint8_t bytes[32];
    scalar s, d;

    if (!ctf_ed25519_order_fe_decode(&s, signature + 32) || !is_canonical_var(signature))
        return 0;
    reduce_digest(bytes, k);
    ctc_fraction_var(&fraction, bytes);
    ctf_ed25519_order_fe_reduce(&d, fraction.denominator);
    ctf_ed25519_order_fe_mul(&s, &s, &d);
    ctf_ed25519_order_fe_encode(bytes, &s);

    equation.points[0] = signature;
    equation.points[1] = public_key;
    ctc_naf_var(&equation.c[0], fraction.denominator, 32, 1, CTC_POINT_NAF_WIDTH);
    ctc_naf_var(&equation.c[1], fraction.numerator, 32, !fraction.negative, CTC_POINT_NAF_WIDTH);
    ctc_naf_var(&equation.b[0], bytes, 16, 0, CTC_BASE_NAF_WIDTH);
    ctc_naf_var(&equation.b[1], bytes + 16, 16, 0, CTC_BASE_NAF_WIDTH);
    return ctc_backend_in_use()->verify_var(&equation);
}
