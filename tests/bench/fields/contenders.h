/* Products and squares behind one signature, so that each contender pays for the same call. */
#ifndef TESTS_BENCH_FIELDS_CONTENDERS_H
#define TESTS_BENCH_FIELDS_CONTENDERS_H

/* r = a * b, or a^2. */
typedef void operation(void *r, const void *a, const void *b);

typedef struct {
    operation *mul, *sqr;
} contender;

/* The fields that Fiat-Crypto's C is at hand for, in the order of each table below. */
enum { P25519, P256, P384, P521, FIAT_FIELDS };

extern const contender ours32[FIAT_FIELDS], ours64[FIAT_FIELDS], fiat32[FIAT_FIELDS], fiat64[FIAT_FIELDS];
extern const contender adx[FIAT_FIELDS], s2n[FIAT_FIELDS];

#define CONTENDER(name, mul, sqr)                                                                            \
    static void name##_mul(void *r, const void *a, const void *b)                                            \
    {                                                                                                        \
        mul(r, a, b);                                                                                        \
    }                                                                                                        \
    static void name##_sqr(void *r, const void *a, const void *b)                                            \
    {                                                                                                        \
        (void)b;                                                                                             \
        sqr(r, a);                                                                                           \
    }
#define GENERATED(name) CONTENDER(name, ctf_##name##_fe_mul, ctf_##name##_fe_sqr)

#define TABLE(name)                                                                                          \
    const contender name[FIAT_FIELDS] = {                                                                    \
        {p25519_mul, p25519_sqr}, {p256_mul, p256_sqr}, {p384_mul, p384_sqr}, {p521_mul, p521_sqr}}

#endif
