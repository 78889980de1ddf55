/* X25519 and X448. */
#include "curves/curves.h"

#include "common/bytes.h"
#include "common/secrets.h"
#include "curves/backend.h"
#include "curves/divide.h"

#define CTC_FIELD ctf_p25519_fe
#include "fields/generated/p25519/fe.h"
#include "curves/field.h"

void ctc_x25519_clamp(uint8_t key[32])
{
    key[0] &= 0xf8;
    key[31] = (key[31] & 0x7f) | 0x40;
}

void ctc_x448_clamp(uint8_t key[56])
{
    key[0] &= 0xfc;
    key[55] |= 0x80;
}

/* The base point is edwards25519's under u = (1 + y)/(1 - y), so its tables serve here too. */
static CTF_NOINLINE void x25519_base(uint8_t out[32], const uint8_t private_key[32])
{
    uint8_t k[32];
    ctc_projective p;
    fe y, z, sum;

    __builtin_memcpy(k, private_key, sizeof k);
    ctc_x25519_clamp(k);
    ctc_base_mul(&p, k);
    fe_reduce(&y, p.y);
    fe_reduce(&z, p.z);
    fe_add(&sum, &z, &y);
    fe_sub(&z, &z, &y);
    fe_encode(p.x, &sum);
    fe_encode(p.z, &z);
    ctc_divide_p25519(out, p.x, p.z);
}

static CTF_NOINLINE int x25519(uint8_t out[32], const uint8_t private_key[32], const uint8_t peer[32])
{
    uint8_t k[32], u[32], x[32], z[32];

    __builtin_memcpy(k, private_key, sizeof k);
    __builtin_memcpy(u, peer, sizeof u);
    ctc_x25519_clamp(k);
    u[31] &= 0x7f;
    ctc_backend_in_use()->x25519_ladder(x, z, k, u);
    ctc_divide_p25519(out, x, z);
    return (int)(~bytes_are_zero(out, 32) & 1);
}

static CTF_NOINLINE int x448(uint8_t out[56], const uint8_t private_key[56], const uint8_t peer[56])
{
    uint8_t k[56], x[56], z[56];

    __builtin_memcpy(k, private_key, sizeof k);
    ctc_x448_clamp(k);
    ctc_backend_in_use()->x448_ladder(x, z, k, peer);
    ctc_divide_p448(out, x, z);
    return (int)(~bytes_are_zero(out, 56) & 1);
}

void ctc_x25519_public(uint8_t public_key[32], const uint8_t private_key[32])
{
    CTF_WITH_SECRETS(CTC_BASE_MUL_STACK, x25519_base(public_key, private_key));
}

int ctc_x25519(uint8_t secret[32], const uint8_t private_key[32], const uint8_t peer[32])
{
    int nonzero;

    CTF_WITH_SECRETS(CTC_LADDER_STACK, nonzero = x25519(secret, private_key, peer));
    return nonzero;
}

void ctc_x448_public(uint8_t public_key[56], const uint8_t private_key[56])
{
    static const uint8_t base[56] = {5};

    ctc_x448(public_key, private_key, base);
}

int ctc_x448(uint8_t secret[56], const uint8_t private_key[56], const uint8_t peer[56])
{
    int nonzero;

    CTF_WITH_SECRETS(CTC_LADDER_STACK, nonzero = x448(secret, private_key, peer));
    return nonzero;
}
