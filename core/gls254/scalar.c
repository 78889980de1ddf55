/* Arithmetic mod r, bit by bit. */
#include "gls254/scalar.h"

#include <gls254/group.h>

#include "gls254/bytes.h"

static const uint8_t ORDER[32] = {0xF5, 0x8C, 0x3A, 0xF4, 0x7C, 0xE3, 0xBD, 0x3C, 0xAD, 0x1D, 0x1A,
                                  0xDC, 0xDE, 0x47, 0x1A, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
                                  0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x20};
static const uint8_t MU[32] = {0x14, 0xF6, 0xA1, 0x89, 0xFC, 0x87, 0x84, 0x1B, 0xFC, 0x63, 0xE1,
                               0xFA, 0xF1, 0xAD, 0xEF, 0x1E, 0x99, 0xE4, 0x3F, 0x36, 0xDA, 0xBD,
                               0x58, 0x9F, 0x93, 0xBC, 0x54, 0x0F, 0xD0, 0xD0, 0xE6, 0x17};

/* Returns the borrow's mask. */
static uint32_t subtract(uint8_t r[32], const uint8_t a[32], const uint8_t b[32])
{
    uint64_t borrow = 0;

    for (int i = 0; i < 32; i += 4) {
        uint64_t t = (uint64_t)ctf_load32(a + i) - ctf_load32(b + i) - borrow;

        ctf_store32(r + i, (uint32_t)t);
        borrow = t >> 63;
    }
    return ctf_mask32((uint32_t)borrow);
}

static void sub_mod(uint8_t r[32], const uint8_t a[32], const uint8_t b[32])
{
    uint8_t d[32], wrapped[32];

    subtract(wrapped, b, a);
    subtract(wrapped, ORDER, wrapped);
    bytes_select(r, subtract(d, a, b), wrapped, d);
}

static void add_mod(uint8_t r[32], const uint8_t a[32], const uint8_t b[32])
{
    uint8_t t[32];

    subtract(t, ORDER, b);
    sub_mod(r, a, t);
}

/* r = a*b, for b of any length. */
static void mul_mod(uint8_t r[32], const uint8_t a[32], const uint8_t *b, size_t len)
{
    uint8_t sum[32] = {0}, t[32];

    for (size_t i = 8 * len; i-- > 0;) {
        add_mod(sum, sum, sum);
        bytes_keep_if(t, a, 32, ctf_mask32(b[i / 8] >> (i % 8) & 1));
        add_mod(sum, sum, t);
    }
    __builtin_memcpy(r, sum, 32);
}

uint32_t gls254_order_exceeds(const uint8_t k[32])
{
    uint8_t t[32];

    return subtract(t, k, ORDER);
}

void gls254_order_reduce(uint8_t r[32], const uint8_t k[32])
{
    uint8_t t[32];

    for (int i = 0; i < 7; i++, k = r)
        bytes_select(r, subtract(t, k, ORDER), k, t);
}

void gls254_order_respond(uint8_t s[32], const uint8_t k[32], const uint8_t c[16], const uint8_t key[32])
{
    uint8_t t[32], c0[32] = {0};

    __builtin_memcpy(c0, c, 8);
    mul_mod(t, MU, c + 8, 8);
    add_mod(t, t, c0);
    mul_mod(t, t, key, 32);
    add_mod(s, t, k);
}

#define BYTES(scalar) ((uint8_t *)(scalar)->opaque)

int gls254_scalar_decode(gls254_scalar *r, const uint8_t in[32])
{
    uint32_t valid = gls254_order_exceeds(in);

    bytes_keep_if(r, in, 32, valid);
    return (int)(valid & 1);
}

void gls254_scalar_reduce(gls254_scalar *r, const uint8_t *in, size_t len)
{
    mul_mod(BYTES(r), (const uint8_t[32]){1}, in, len);
}

void gls254_scalar_encode(uint8_t out[32], const gls254_scalar *a)
{
    __builtin_memmove(out, a, 32);
}

void gls254_scalar_add(gls254_scalar *r, const gls254_scalar *a, const gls254_scalar *b)
{
    add_mod(BYTES(r), BYTES(a), BYTES(b));
}

void gls254_scalar_sub(gls254_scalar *r, const gls254_scalar *a, const gls254_scalar *b)
{
    sub_mod(BYTES(r), BYTES(a), BYTES(b));
}

void gls254_scalar_mul(gls254_scalar *r, const gls254_scalar *a, const gls254_scalar *b)
{
    mul_mod(BYTES(r), BYTES(a), BYTES(b), 32);
}

void gls254_scalar_neg(gls254_scalar *r, const gls254_scalar *a)
{
    sub_mod(BYTES(r), (const uint8_t[32]){0}, BYTES(a));
}

void gls254_scalar_inv(gls254_scalar *r, const gls254_scalar *a)
{
    uint8_t exponent[32], power[32] = {1};

    subtract(exponent, ORDER, (const uint8_t[32]){2});
    for (int i = 253; i >= 0; i--) {
        mul_mod(power, power, power, 32);
        if (exponent[i / 8] >> (i % 8) & 1)
            mul_mod(power, power, BYTES(a), 32);
    }
    __builtin_memcpy(r, power, 32);
}

int gls254_scalar_equal(const gls254_scalar *a, const gls254_scalar *b)
{
    return (int)(bytes_equal(BYTES(a), BYTES(b), 32) & 1);
}
