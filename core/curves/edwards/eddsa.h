/* The arithmetic of EdDSA, once for both curves. curves/curves.h has the contracts. */
#ifndef CTC_EDWARDS_EDDSA_H
#define CTC_EDWARDS_EDDSA_H

#include "common/bytes.h"
#include "common/secrets.h"
#include "curves/dispatch.h"
#include "curves/edwards/compress.h"
#include "curves/edwards/fraction.h"
#include "curves/order.h"

/* A digest is as long as two encodings. For Ed448 that is two bytes more than the field of scalars reduces at
 * once, so the upper part goes first. */
static void residue_from_digest(residue *r, const uint8_t digest[2 * ENCODING_BYTES])
{
    uint8_t wide[2 * CTC_BYTES] = {0};

    if (ENCODING_BYTES > CTC_BYTES) {
        __builtin_memcpy(wide, digest + CTC_BYTES, 2 * ENCODING_BYTES - CTC_BYTES);
        order_reduce_wide(wide + CTC_BYTES, wide);
        __builtin_memcpy(wide, digest, CTC_BYTES);
        digest = wide;
    }
    ORDER(_reduce_wide)(r, digest);
}

static CTF_NOINLINE void encode_base_multiple(const ctc_operations *operations, uint8_t *out,
                                              const uint8_t *k)
{
    ctc_projective p;

    operations->base_mul(&p, k);
    compress(out, &p);
}

static CTF_NOINLINE void commit(const ctc_operations *operations, uint8_t *commitment, const uint8_t *r)
{
    uint8_t reduced[CTC_BYTES];
    residue x;

    residue_from_digest(&x, r);
    ORDER(_encode)(reduced, &x);
    encode_base_multiple(operations, commitment, reduced);
}

static CTF_NOINLINE void respond(uint8_t *response, const uint8_t *r, const uint8_t *k, const uint8_t *a)
{
    residue nonce, challenge, key;

    residue_from_digest(&nonce, r);
    residue_from_digest(&challenge, k);
    ORDER(_reduce)(&key, a);
    ORDER(_mul)(&key, &key, &challenge);
    ORDER(_add)(&key, &key, &nonce);
    response[ENCODING_BYTES - 1] = 0;
    ORDER(_encode)(response, &key);
}

CTF_INLINE void eddsa_public(uint8_t *public_key, const uint8_t *a)
{
    const ctc_operations operations = ctc_operations_in_use(CTC_ID);

    CTF_WITH_SECRETS(operations.stack_bytes, encode_base_multiple(&operations, public_key, a));
}

CTF_INLINE void eddsa_commit(uint8_t *commitment, const uint8_t *r)
{
    const ctc_operations operations = ctc_operations_in_use(CTC_ID);

    CTF_WITH_SECRETS(operations.stack_bytes, commit(&operations, commitment, r));
}

CTF_INLINE void eddsa_respond(uint8_t *response, const uint8_t *r, const uint8_t *k, const uint8_t *a)
{
    CTF_WITH_SECRETS(CTC_CALLER_STACK, respond(response, r, k, a));
}

/* Whether S < L, and S B - R - k A = 0. For k = n/d, that equation times d is (d S mod L) B - d R - n A = 0,
 * where only B has a long multiplier. */
CTF_INLINE int eddsa_verify(const uint8_t *signature, const uint8_t *public_key, const uint8_t *k)
{
    const uint8_t *response = signature + ENCODING_BYTES;
    ctc_equation equation = {.points = {signature, public_key}};
    uint8_t challenge[CTC_BYTES];
    residue s, x;

    if (!ORDER(_decode)(&s, response) || !bytes_are_zero(response + CTC_BYTES, ENCODING_BYTES - CTC_BYTES))
        return 0;
    residue_from_digest(&x, k);
    ORDER(_encode)(challenge, &x);
    ctc_fraction_var(&equation.c[1], equation.c[0].magnitude, challenge, &curve_size);
    equation.c[0].negative = 1;
    equation.c[1].negative ^= 1;
    ORDER(_reduce)(&x, equation.c[0].magnitude);
    ORDER(_mul)(&s, &s, &x);
    ORDER(_encode)(equation.b, &s);
    return ctc_operations_in_use(CTC_ID).equation_holds_var(&equation);
}

#endif
