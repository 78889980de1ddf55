/* bench_languages [LANGUAGE [FIELD]]: generated Rust and Go against Fiat-Crypto's code in the same language.
 */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "bench.h"

/* Runs `count` dependent products, squares or inversions, in our field or in the peer's. */
typedef void chain_function(uint32_t field, uint32_t operation, uint32_t peer, uint32_t count);
chain_function rust_chain, go_chain;

enum { OPERATIONS = 3, MOST_FIELDS = 6 };

/* Each chain takes some 10 microseconds or more, which hides the call from C. */
static const uint32_t lengths[OPERATIONS] = {1000, 1000, 10};

static const struct {
    const char *name, *peer;
    chain_function *run;
    const char *fields[MOST_FIELDS + 1];
} languages[] = {
    {"Rust", "fiat-crypto 0.3.0", rust_chain, {"p25519", "p256", "secp256k1", "p384", "p448", "p521"}},
    {"Go", "Go's standard library", go_chain, {"p224", "p256", "p384", "p521"}},
};

typedef struct {
    chain_function *run;
    uint32_t field, operation, peer;
} chain;

static void run_chain(void *context)
{
    const chain *c = context;
    c->run(c->field, c->operation, c->peer, lengths[c->operation]);
}

static void print_ratio(chain_function *run, uint32_t field, uint32_t operation)
{
    chain ours = {run, field, operation, 0}, peer = {run, field, operation, 1};
    bench_case cases[] = {{"ours", run_chain, &ours, 0}, {"peer", run_chain, &peer, 0}};
    bench_measure(cases, 2);
    printf(" %.2f (%.0f ns) |", cases[1].ns / cases[0].ns, cases[0].ns / lengths[operation]);
}

int main(int argc, char **argv)
{
    bench_heading("Generated Rust and Go: Fiat-Crypto's time over ours (and ours)");
    puts("| language | peer | field | product | square | inversion, against Fermat "
         "|\n|---|---|---|--:|--:|--:|");
    for (size_t i = 0; i < sizeof languages / sizeof *languages; i++) {
        for (uint32_t field = 0; languages[i].fields[field] != NULL; field++) {
            const char *name = languages[i].fields[field];
            if ((argc > 1 && strcmp(argv[1], languages[i].name) != 0) ||
                (argc > 2 && strcmp(argv[2], name) != 0))
                continue;
            printf("| %s | %s | %s |", languages[i].name, languages[i].peer, name);
            for (uint32_t operation = 0; operation < OPERATIONS; operation++)
                print_ratio(languages[i].run, field, operation);
            puts("");
        }
    }
    return 0;
}
