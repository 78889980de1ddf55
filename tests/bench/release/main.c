/* bench_release [ROW]: the shared libraries beside those of an earlier commit, after comparing their results.
 * ROW is part of a row's name. */
#include <ctfield/modinv.h>
#include <dlfcn.h>
#include <gls254/gls254.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "test.h"

enum { SAMPLES = 1024, BATCH = 64 };

#define GLS254_CALLS(X)                                                                                      \
    X(gls254_private_key_decode)                                                                             \
    X(gls254_private_key_public)                                                                             \
    X(gls254_public_key_decode)                                                                              \
    X(gls254_public_key_encode)                                                                              \
    X(gls254_sign)                                                                                           \
    X(gls254_verify)                                                                                         \
    X(gls254_verify_batch)                                                                                   \
    X(gls254_ecdh)
#define CTFIELD_CALLS(X) X(ctf_modinv) X(ctf_jacobi)
#define MEMBER(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses): it is declared */

typedef struct {
    uint8_t secret[32], encoded[32], sig[48];
    gls254_private_key key;
    gls254_public_key pub;
} sample;

typedef struct {
    GLS254_CALLS(MEMBER)
    CTFIELD_CALLS(MEMBER)
    sample samples[SAMPLES];
    gls254_verify_item items[SAMPLES];
    size_t turn;
    uint8_t out[48];
} build;

/* 2^256 - 189, a prime. */
static uint8_t modulus[32];

static const sample *next(build *b)
{
    return &b->samples[b->turn++ % SAMPLES];
}

static void load(void *context)
{
    build *b = context;
    gls254_private_key key;

    b->out[0] = (uint8_t)b->gls254_private_key_decode(&key, next(b)->secret);
}

static void sign(void *context)
{
    build *b = context;
    const sample *s = next(b);

    b->gls254_sign(b->out, &s->key, "blake2s", s->encoded, 32, NULL, 0);
}

static void verify(void *context)
{
    build *b = context;
    const sample *s = next(b);
    gls254_public_key pub;

    CHECK(b->gls254_public_key_decode(&pub, s->encoded) &&
          b->gls254_verify(s->sig, 48, &pub, "blake2s", s->encoded, 32));
}

static void exchange(void *context)
{
    build *b = context;
    const sample *s = next(b);

    CHECK(b->gls254_ecdh(b->out, &s->key, b->samples[b->turn % SAMPLES].encoded));
}

static void batch(void *context)
{
    build *b = context;
    int verdicts[BATCH];

    CHECK(b->gls254_verify_batch(verdicts, b->items + b->turn++ * BATCH % SAMPLES, BATCH));
}

static void invert(void *context)
{
    build *b = context;

    CHECK(b->ctf_modinv(b->out, next(b)->encoded, modulus, 32));
}

static void jacobi(void *context)
{
    build *b = context;

    b->out[0] = (uint8_t)b->ctf_jacobi(next(b)->encoded, modulus, 32);
}

static void *open_library(const char *folder, const char *name)
{
    char path[4096];

    snprintf(path, sizeof path, "%s/lib%s.so", folder, name);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    return library;
}

static void prepare(build *b, const char *folder)
{
#define FIND(name) b->name = dlsym(library, #name);
    void *library = open_library(folder, "gls254");

    GLS254_CALLS(FIND)
    library = open_library(folder, "ctfield");
    CTFIELD_CALLS(FIND)
    test_seed(1);
    for (size_t i = 0; i < SAMPLES; i++) {
        sample *s = &b->samples[i];

        test_random_bytes(s->secret, 32);
        s->secret[31] &= 0x1F;
        CHECK(b->gls254_private_key_decode(&s->key, s->secret));
        b->gls254_private_key_public(&s->pub, &s->key);
        b->gls254_public_key_encode(s->encoded, &s->pub);
        b->gls254_sign(s->sig, &s->key, "blake2s", s->encoded, 32, NULL, 0);
        b->items[i] = (gls254_verify_item){s->sig, 48, &s->pub, "blake2s", s->encoded, 32};
    }
}

int main(int argc, char **argv)
{
    static const bench_case rows[] = {{.name = "GLS254 key load", .run = load},
                                      {.name = "GLS254 sign", .run = sign},
                                      {.name = "GLS254 decode key and verify", .run = verify},
                                      {.name = "GLS254 key exchange", .run = exchange},
                                      {.name = "GLS254 batch of 64", .run = batch},
                                      {.name = "inversion, 256 bits", .run = invert},
                                      {.name = "Jacobi symbol, 256 bits", .run = jacobi}};
    static build now, then;

    memset(modulus, 0xFF, sizeof modulus);
    modulus[0] = 256 - 189;
    prepare(&now, CURRENT_DIR);
    prepare(&then, EARLIER_DIR);
    bench_heading("Beside commit " EARLIER);
    printf("| operation | µs | speed-up | cold |\n|---|--:|--:|--:|\n");
    for (const bench_case *row = rows; row < rows + COUNT(rows); row++) {
        bench_case cases[2] = {{.run = row->run, .context = &now}, {.run = row->run, .context = &then}};

        if (argc > 1 && strstr(row->name, argv[1]) == NULL)
            continue;
        now.turn = then.turn = 0;
        memset(now.out, 0, sizeof now.out);
        memset(then.out, 0, sizeof then.out);
        row->run(&now);
        row->run(&then);
        CHECK_BYTES(now.out, then.out, sizeof now.out);
        bench_measure(cases, 2);
        printf("| %s | %.2f | %.2f× |", row->name, cases[0].ns / 1000, cases[1].ns / cases[0].ns);
        bench_measure_cold(cases, 2);
        printf(" %.2f× |\n", cases[1].ns / cases[0].ns);
    }
    printf("\n");
    return test_result();
}
