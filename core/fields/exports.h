/* The public functions of one built-in field, over its inline ones and core/modinv. Each NAME/NAME.c defines
 * what fields/linked.h takes, FIELD_NAME, FIELD_HAS_ADX and field_modulus_bytes, and then includes this. */
#include "ctfield/fields.h"
#include "common/field_backend.h"
#include "modinv/inverse.h"

typedef FIELD_FN(loose) field_loose;

/* DISPATCHED(name, parameters, arguments) defines a public function that has an ADX form in a Montgomery
 * field. The portable form stays out of line, so that the way to the other saves no registers. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the lists come with their own. */
#if CTF_BACKEND_HAS_ADX && FIELD_HAS_ADX
#define DISPATCHED(name, parameters, arguments)                                                              \
    __attribute__((visibility("hidden"))) void FIELD_FN(adx_##name) parameters;                              \
    static CTF_NOINLINE void portable_##name parameters                                                      \
    {                                                                                                        \
        FIELD_FN(fe_##name) arguments;                                                                       \
    }                                                                                                        \
    CTF_NOINLINE void FIELD_FN(name) parameters                                                              \
    {                                                                                                        \
        (ctf_backend_index() >= CTF_BACKEND_adx ? FIELD_FN(adx_##name) : portable_##name) arguments;         \
    }
#else
#define DISPATCHED(name, parameters, arguments)                                                              \
    CTF_NOINLINE void FIELD_FN(name) parameters                                                              \
    {                                                                                                        \
        FIELD_FN(fe_##name) arguments;                                                                       \
    }
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

DISPATCHED(add, (FIELD * r, const FIELD *a, const FIELD *b), (r, a, b))
DISPATCHED(sub, (FIELD * r, const FIELD *a, const FIELD *b), (r, a, b))
DISPATCHED(loose_mul, (FIELD * r, const field_loose *a, const field_loose *b), (r, a, b))
DISPATCHED(loose_sqr, (FIELD * r, const field_loose *a), (r, a))

CTF_NOINLINE int FIELD_FN(decode)(FIELD *r, const uint8_t *in)
{
    return FIELD_FN(fe_decode)(r, in);
}

CTF_NOINLINE void FIELD_FN(encode)(uint8_t *out, const FIELD *a)
{
    FIELD_FN(fe_encode)(out, a);
}

CTF_NOINLINE int FIELD_FN(is_canonical)(const uint8_t *in)
{
    return FIELD_FN(fe_is_canonical)(in);
}

CTF_NOINLINE void FIELD_FN(reduce)(FIELD *r, const uint8_t *in)
{
    FIELD_FN(fe_reduce)(r, in);
}

CTF_NOINLINE void FIELD_FN(reduce_wide)(FIELD *r, const uint8_t *in)
{
    FIELD_FN(fe_reduce_wide)(r, in);
}

CTF_NOINLINE void FIELD_FN(zero)(FIELD *r)
{
    FIELD_FN(fe_zero)(r);
}

CTF_NOINLINE void FIELD_FN(one)(FIELD *r)
{
    FIELD_FN(fe_one)(r);
}

CTF_NOINLINE void FIELD_FN(neg)(FIELD *r, const FIELD *a)
{
    FIELD_FN(fe_neg)(r, a);
}

void FIELD_FN(mul)(FIELD *r, const FIELD *a, const FIELD *b)
{
    FIELD_FN(loose_mul)(r, &a->loose, &b->loose);
}

void FIELD_FN(sqr)(FIELD *r, const FIELD *a)
{
    FIELD_FN(loose_sqr)(r, &a->loose);
}

void FIELD_FN(mul_small)(FIELD *r, const FIELD *a, uint32_t k)
{
    FIELD_FN(loose_mul_small)(r, &a->loose, k);
}

CTF_NOINLINE void FIELD_FN(select)(FIELD *r, const FIELD *a, const FIELD *b, uint32_t k)
{
    FIELD_FN(fe_select)(r, a, b, k);
}

CTF_NOINLINE void FIELD_FN(swap)(FIELD *a, FIELD *b, uint32_t k)
{
    FIELD_FN(fe_swap)(a, b, k);
}

CTF_NOINLINE int FIELD_FN(is_zero)(const FIELD *a)
{
    return FIELD_FN(fe_is_zero)(a);
}

CTF_NOINLINE int FIELD_FN(equal)(const FIELD *a, const FIELD *b)
{
    return FIELD_FN(fe_equal)(a, b);
}

CTF_NOINLINE void FIELD_FN(add_lazy)(field_loose *r, const FIELD *a, const FIELD *b)
{
    FIELD_FN(fe_add_lazy)(r, a, b);
}

CTF_NOINLINE void FIELD_FN(sub_lazy)(field_loose *r, const FIELD *a, const FIELD *b)
{
    FIELD_FN(fe_sub_lazy)(r, a, b);
}

CTF_NOINLINE void FIELD_FN(carry)(FIELD *r, const field_loose *a)
{
    FIELD_FN(fe_carry)(r, a);
}

CTF_NOINLINE void FIELD_FN(loose_mul_small)(FIELD *r, const field_loose *a, uint32_t k)
{
    FIELD_FN(fe_loose_mul_small)(r, a, k);
}

#include "fields/linked.h"

int FIELD_FN(inv_with)(ctf_modinv_method method, FIELD *r, const FIELD *a)
{
    if (ctf_modinv_method_name(method) == NULL) {
        FIELD_FN(zero)(r);
        return 0;
    }
    FIELD_FN(packed) x;
    FIELD_FN(pack)(&x, a);
    ctf_modinv_field_with(method, x.words, x.words, FIELD_CONSTANT(modulus), FIELD_CONSTANT(scale),
                          FIELD_BITS);
    FIELD_FN(unpack)(r, &x);
    return 1;
}

/* Encodes and wipes an inverse, and tells whether it is one. */
static int field_hand_over(uint8_t *out, FIELD *inverse)
{
    const int exists = 1 - FIELD_FN(is_zero)(inverse);
    FIELD_FN(encode)(out, inverse);
    ctf_wipe(inverse, sizeof *inverse);
    return exists;
}

static int field_inv_bytes(uint8_t *out, const uint8_t *x, ctf_modinv_method method)
{
    FIELD a;
    FIELD_FN(reduce)(&a, x);
    FIELD_FN(inv_with)(method, &a, &a);
    return field_hand_over(out, &a);
}

static int field_inv_fermat_bytes(uint8_t *out, const uint8_t *x)
{
    FIELD a;
    FIELD_FN(reduce)(&a, x);
    FIELD_FN(inv_fermat)(&a, &a);
    return field_hand_over(out, &a);
}

const ctf_field FIELD_FN(field) = {
    .name = FIELD_NAME,
    .bits = FIELD_BITS,
    .len = FIELD_BYTES,
    .modulus = field_modulus_bytes,
    .inv = field_inv_bytes,
    .inv_fermat = field_inv_fermat_bytes,
};
