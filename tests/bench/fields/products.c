/* Generated products and squares against their peers: `bench_field_products [64|32|adx [FIELD]]`. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "bench.h"
#include "contenders.h"
#include "common/field_backend.h"

enum { CALLS = 64, LANES = 4 };

typedef struct {
    operation *run;
    size_t lanes; /* independent sequences, a power of two: one shows latency, several throughput */
    _Alignas(64) uint64_t x[LANES + 1][16];
} workload;

static void run_calls(void *context)
{
    workload *w = context;

    for (size_t i = 0; i < CALLS; i++) {
        uint64_t *x = w->x[i & (w->lanes - 1)];
        w->run(x, x, w->x[LANES]);
    }
}

static void print_row(const char *field, const char *what, operation *ours, operation *peer)
{
    workload loads[4];
    bench_case cases[4];

    for (size_t i = 0; i < 4; i++) {
        loads[i] = (workload){.run = i % 2 ? peer : ours, .lanes = i < 2 ? 1 : LANES};
        /* A small first limb is an element in every layout, and no contender's time depends on the values. */
        for (size_t lane = 0; lane <= LANES; lane++)
            loads[i].x[lane][0] = 3 + lane;
        cases[i] = (bench_case){.name = what, .run = run_calls, .context = &loads[i]};
    }
    bench_measure(cases, 4);
    printf("| %s | %s |", field, what);
    for (size_t i = 0; i < 4; i += 2)
        printf(" %.1f | %.1f | %.2f |", cases[i].ns / CALLS, cases[i + 1].ns / CALLS,
               cases[i + 1].ns / cases[i].ns);
    printf("\n");
}

static void print_table(const char *title, const contender *ours, const contender *peer, const char *only)
{
    static const char *const names[FIAT_FIELDS] = {"p25519", "p256", "p384", "p521"};

    bench_heading(title);
    printf("| field | operation | latency, ns | peer | speed-up | throughput, ns | peer | speed-up |\n");
    printf("|---|---|--:|--:|--:|--:|--:|--:|\n");
    for (size_t i = 0; i < FIAT_FIELDS; i++) {
        if (only != NULL && strcmp(only, names[i]) != 0)
            continue;
        print_row(names[i], "mul", ours[i].mul, peer[i].mul);
        print_row(names[i], "sqr", ours[i].sqr, peer[i].sqr);
    }
}

int main(int argc, char **argv)
{
    const char *only = argc > 2 ? argv[2] : NULL;

    if (argc < 2 || strcmp(argv[1], "64") == 0)
        print_table("Portable C against Fiat-Crypto, 64-bit words", ours64, fiat64, only);
    if (argc < 2 || strcmp(argv[1], "32") == 0)
        print_table("Portable C against Fiat-Crypto, 32-bit words", ours32, fiat32, only);
#if CTF_BACKEND_HAS_ADX
    if ((argc < 2 || strcmp(argv[1], "adx") == 0) && ctf_backend_index() >= CTF_BACKEND_adx)
        print_table("The ADX target against s2n-bignum", adx, s2n, only);
#endif
    return 0;
}
