/* bench_curves [WORD]: ctcurves against the default provider, libsodium and s2n-bignum, in the rows whose
 * names have WORD. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/crypto.h>

#include "bench.h"
#include "contenders.h"
#include "test.h"

/* They follow ctcurves through EVP on each back end. The direct calls run on the fastest. */
enum { DEFAULT, DIRECT, SODIUM, S2N, OTHERS };

static const struct {
    const char *name;
    size_t result_len;
} rows[OPERATIONS] = {
    [SIGN] = {"Ed25519 sign", 64},          [VERIFY] = {"Ed25519 verify", 0},
    [X25519_KEYGEN] = {"X25519 keygen", 0}, [X25519_DERIVE] = {"X25519 derive", 32},
    [X448_KEYGEN] = {"X448 keygen", 0},     [X448_DERIVE] = {"X448 derive", 56},
};

bench_inputs in;
uint8_t out[64];

static const char *backends[MOST_BACKENDS];
static size_t backend_count;

unsigned next_signature(void)
{
    static unsigned turn;

    return turn++ % SIGNATURES;
}

static void print_row(operation op, const contender *contenders, void (*measure)(bench_case *, size_t))
{
    bench_case cases[MOST_BACKENDS + OTHERS];
    uint8_t first[sizeof out];
    size_t count = 0;

    /* Those that lack an operation come last. */
    for (; count < backend_count + OTHERS && contenders[count].run[op] != NULL; count++) {
        cases[count] = (bench_case){.run = contenders[count].run[op], .context = contenders[count].context};
        memset(out, 0, sizeof out);
        cases[count].run(cases[count].context);
        if (count == 0)
            memcpy(first, out, sizeof out);
        require(memcmp(first, out, rows[op].result_len) == 0);
    }
    measure(cases, count);
    printf("| %s |", rows[op].name);
    for (size_t i = 0; i < count; i++)
        printf(" %.1f |", cases[i].ns / 1000);
    printf("%.*s", 2 * (int)(backend_count + OTHERS - count), " | |");
    for (size_t i = 0; i < backend_count; i++)
        printf(" %.2f× |", cases[backend_count + DEFAULT].ns / cases[i].ns);
    printf("\n");
}

static void print_table(const char *title, const char *word, const contender *contenders,
                        void (*measure)(bench_case *, size_t))
{
    printf("\n| µs, %s |", title);
    for (size_t i = 0; i < backend_count; i++)
        printf(" %s |", backends[i]);
    printf(" OpenSSL | %s without EVP | libsodium | s2n-bignum |", backends[backend_count - 1]);
    for (size_t i = 0; i < backend_count; i++)
        printf(" gain over OpenSSL, %s |", backends[i]);
    printf("\n|---|");
    for (size_t i = 0; i < 2 * backend_count + OTHERS; i++)
        printf("--:|");
    printf("\n");
    for (operation op = 0; op < OPERATIONS; op++) {
        if (strstr(rows[op].name, word) != NULL)
            print_row(op, contenders, measure);
    }
}

int main(int argc, char **argv)
{
    contender contenders[MOST_BACKENDS + OTHERS];

    backend_count = timed_backends(backends);
    test_random_bytes(&in, sizeof in);
    contenders[backend_count + SODIUM] = sodium_contender();
    contenders[backend_count + DIRECT] = direct_contender();
    contenders[backend_count + S2N] = s2n_contender();
    contenders[backend_count + DEFAULT] = evp_contender(NULL, "provider=default");
    for (size_t i = 0; i < backend_count; i++)
        contenders[i] = evp_contender(load_module(i), "provider=ctcurves");

    bench_heading("X25519, X448 and Ed25519");
    printf("%s. ctcurves through EVP, with new contexts each time.\n", OpenSSL_version(OPENSSL_VERSION));
    print_table("warm caches", argc > 1 ? argv[1] : "", contenders, bench_measure);
    if (argc == 1)
        print_table("cold caches", "", contenders, bench_measure_cold);
    return EXIT_SUCCESS;
}
