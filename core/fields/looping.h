/* The functions of a field that loop, written once over its straight-line ones. The including file defines
 * FIELD, FIELD_FN and the constants, and field_invert and field_jacobi on canonical words. Standalone
 * output embeds all below this comment, with the names spelled out. */
#include "fields/chain.h"

enum { FIELD_WORDS = (FIELD_BITS + CTF_WORD - 1) / CTF_WORD, FIELD_WORD_BYTES = CTF_WORD / 8 };

CTF_DEFINE_POWER(field_power, FIELD, FIELD_FN(sqr), FIELD_FN(mul))

/* An element on its way to or from the inversion code: below p in full words, and still scaled. */
typedef union {
    ctf_limb words[FIELD_WORDS];
    uint8_t bytes[FIELD_WORDS * FIELD_WORD_BYTES];
} field_packed;

#ifdef FIELD_CANONICAL_LIMBS
static void field_pack(field_packed *x, const FIELD *a)
{
    __builtin_memcpy(x->words, a->FIELD_CANONICAL_LIMBS, sizeof *x);
}

static void field_unpack(FIELD *r, field_packed *x)
{
    __builtin_memcpy(r->FIELD_CANONICAL_LIMBS, x->words, sizeof *x);
    ctf_wipe(x, sizeof *x);
}
#else
/* Turns little-endian words into native ones, or back. */
static void field_order_words(field_packed *x)
{
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        return;
    for (size_t i = 0; i < FIELD_WORDS; i++) {
        const uint8_t *word = x->bytes + i * FIELD_WORD_BYTES;
        x->words[i] = CTF_WORD == 64 ? (ctf_limb)ctf_load64(word) : ctf_load32(word);
    }
}

static void field_pack(field_packed *x, const FIELD *a)
{
    x->words[FIELD_WORDS - 1] = 0;
    FIELD_FN(encode)(x->bytes, a);
    field_order_words(x);
}

static void field_unpack(FIELD *r, field_packed *x)
{
    field_order_words(x);
    FIELD_FN(reduce)(r, x->bytes);
    ctf_wipe(x, sizeof *x);
}
#endif

void FIELD_FN(inv)(FIELD *r, const FIELD *a)
{
    field_packed x;
    field_pack(&x, a);
    field_invert(x.words);
    field_unpack(r, &x);
}

void FIELD_FN(inv_fermat)(FIELD *r, const FIELD *a)
{
    field_power(r, a, &FIELD_FN(inverse_chain));
}

/* The scale is an even power of two, so it leaves the symbol alone. */
int FIELD_FN(legendre)(const FIELD *a)
{
    field_packed x;
    field_pack(&x, a);
    const int symbol = field_jacobi(x.words);
    ctf_wipe(&x, sizeof x);
    return symbol;
}

/* Montgomery's trick, with 1 standing in for each zero. prefix has room for count, and may be r but not a. */
static void field_invert_all(FIELD *r, const FIELD *a, FIELD *prefix, size_t count)
{
    struct {
        FIELD zero, one, product, factor;
    } v;
    FIELD_FN(zero)(&v.zero);
    FIELD_FN(one)(&v.one);
    v.product = v.one;
    for (size_t i = 0; i < count; i++) {
        const uint32_t is_zero = (uint32_t)FIELD_FN(is_zero)(&a[i]);
        FIELD_FN(select)(&v.factor, &a[i], &v.one, is_zero);
        FIELD_FN(select)(&prefix[i], &v.product, &v.zero, is_zero);
        FIELD_FN(mul)(&v.product, &v.product, &v.factor);
    }
    FIELD_FN(inv)(&v.product, &v.product);
    for (size_t i = count; i-- > 0;) {
        FIELD_FN(select)(&v.factor, &a[i], &v.one, (uint32_t)FIELD_FN(is_zero)(&a[i]));
        FIELD_FN(mul)(&r[i], &prefix[i], &v.product);
        FIELD_FN(mul)(&v.product, &v.product, &v.factor);
    }
    ctf_wipe(&v, sizeof v);
}

/* In place, the prefixes need room of their own, so each chunk pays for an inversion. */
static void field_invert_in_place(FIELD *r, size_t count)
{
    enum { CHUNK = 64 };
    FIELD prefix[CHUNK];
    for (size_t done = 0; done < count; done += CHUNK)
        field_invert_all(r + done, r + done, prefix, count - done < CHUNK ? count - done : CHUNK);
    ctf_wipe(prefix, sizeof prefix);
}

void FIELD_FN(batch_inv)(FIELD *r, const FIELD *a, size_t count)
{
    if (r == a)
        field_invert_in_place(r, count);
    else
        field_invert_all(r, a, r, count);
}

/* Tonelli-Shanks, with every round run. For p - 1 = q * 2^s, it starts from z = a^((q+1)/2) and t = a^q, and
 * keeps z^2 = a * t while c, of order 2^i, halves the order of t. When p = 3 mod 4 there is no round. */
int FIELD_FN(sqrt)(FIELD *r, const FIELD *a)
{
    struct {
        FIELD one, z, t, c, u;
        uint8_t bytes[FIELD_BYTES];
    } v;
    FIELD_FN(one)(&v.one);
    FIELD_FN(reduce)(&v.c, field_root_of_unity);
    field_power(&v.u, a, &FIELD_FN(root_chain));
    FIELD_FN(mul)(&v.z, &v.u, a);
    FIELD_FN(mul)(&v.t, &v.u, &v.z);
    for (int i = FIELD_TWO_ADICITY; i > 1; i--) {
        v.u = v.t;
        for (int j = 2; j < i; j++)
            FIELD_FN(sqr)(&v.u, &v.u);
        const uint32_t keep = (uint32_t)FIELD_FN(equal)(&v.u, &v.one);
        FIELD_FN(mul)(&v.u, &v.z, &v.c);
        FIELD_FN(select)(&v.z, &v.u, &v.z, keep);
        FIELD_FN(sqr)(&v.c, &v.c);
        FIELD_FN(mul)(&v.u, &v.t, &v.c);
        FIELD_FN(select)(&v.t, &v.u, &v.t, keep);
    }
    FIELD_FN(encode)(v.bytes, &v.z);
    FIELD_FN(neg)(&v.u, &v.z);
    FIELD_FN(select)(&v.z, &v.z, &v.u, v.bytes[0] & 1);
    FIELD_FN(sqr)(&v.u, &v.z);
    const int found = FIELD_FN(equal)(&v.u, a);
    FIELD_FN(zero)(&v.u);
    FIELD_FN(select)(r, &v.u, &v.z, (uint32_t)found);
    ctf_wipe(&v, sizeof v);
    return found;
}

/* Four bits at a time; each look-up reads the whole table. */
void FIELD_FN(pow)(FIELD *r, const FIELD *a, const uint8_t *e, size_t e_len)
{
    struct {
        FIELD table[16], power, factor;
    } v;
    FIELD_FN(one)(&v.table[0]);
    for (size_t i = 1; i < 16; i++)
        FIELD_FN(mul)(&v.table[i], &v.table[i - 1], a);
    v.power = v.table[0];
    for (size_t i = 2 * e_len; i-- > 0;) {
        const uint32_t digit = (uint32_t)(e[i >> 1] >> 4 * (i & 1)) & 15;
        v.factor = v.table[0];
        for (uint32_t j = 1; j < 16; j++)
            FIELD_FN(select)(&v.factor, &v.table[j], &v.factor, digit ^ j);
        for (int j = 0; j < 4; j++)
            FIELD_FN(sqr)(&v.power, &v.power);
        FIELD_FN(mul)(&v.power, &v.power, &v.factor);
    }
    *r = v.power;
    ctf_wipe(&v, sizeof v);
}

/* The borrows of a - b and of b - a. */
int FIELD_FN(cmp)(const FIELD *a, const FIELD *b)
{
    uint8_t bytes[2][FIELD_BYTES];
    uint32_t below = 0, above = 0;
    FIELD_FN(encode)(bytes[0], a);
    FIELD_FN(encode)(bytes[1], b);
    for (size_t i = 0; i < FIELD_BYTES; i++) {
        below = ctf_opaque32((uint32_t)bytes[0][i] - bytes[1][i] - below) >> 31;
        above = ctf_opaque32((uint32_t)bytes[1][i] - bytes[0][i] - above) >> 31;
    }
    ctf_wipe(bytes, sizeof bytes);
    return (int)above - (int)below;
}
