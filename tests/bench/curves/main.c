/* bench_curves [WORD]: ctcurves against the default provider, libsodium and s2n-bignum, in the rows whose
 * names have WORD. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <openssl/provider.h>

#include "bench.h"
#include "contenders.h"
#include "test.h"

enum { CTCURVES, DEFAULT, DIRECT, SODIUM, S2N, CONTENDERS };

static const struct {
    const char *name;
    const char *target; /* the least ratio to the default provider */
    size_t result_len;
} rows[OPERATIONS] = {
    [SIGN] = {"Ed25519 sign", "2.5×", 64},          [VERIFY] = {"Ed25519 verify", "2×", 0},
    [X25519_KEYGEN] = {"X25519 keygen", "2.5×", 0}, [X25519_DERIVE] = {"X25519 derive", "1.2×", 32},
    [X448_KEYGEN] = {"X448 keygen", "", 0},         [X448_DERIVE] = {"X448 derive", "1.2×", 56},
};

bench_inputs in;
uint8_t out[64];

void require(int held)
{
    if (!held) {
        ERR_print_errors_fp(stderr);
        fputs("bench_curves: an operation failed, or two contenders disagree\n", stderr);
        exit(EXIT_FAILURE);
    }
}

unsigned next_signature(void)
{
    static unsigned turn;

    return turn++ % SIGNATURES;
}

static void print_row(operation op, const contender *contenders, void (*measure)(bench_case *, size_t))
{
    bench_case cases[CONTENDERS];
    uint8_t first[sizeof out];
    size_t count = 0;

    /* Those that lack an operation come last. */
    for (; count < CONTENDERS && contenders[count].run[op] != NULL; count++) {
        cases[count] = (bench_case){.run = contenders[count].run[op], .context = contenders[count].context};
        memset(out, 0, sizeof out);
        cases[count].run(cases[count].context);
        if (count == CTCURVES)
            memcpy(first, out, sizeof out);
        require(memcmp(first, out, rows[op].result_len) == 0);
    }
    measure(cases, count);
    printf("| %s |", rows[op].name);
    for (size_t i = 0; i < count; i++)
        printf(" %.1f |", cases[i].ns / 1000);
    printf("%.*s", 2 * (int)(CONTENDERS - count), " | |");
    printf(" %.2f× | %s |\n", cases[DEFAULT].ns / cases[CTCURVES].ns, rows[op].target);
}

static void print_table(const char *title, const char *word, const contender *contenders,
                        void (*measure)(bench_case *, size_t))
{
    printf("\n| µs, %s | ctcurves, EVP | default, EVP | ctcurves, direct | libsodium | s2n-bignum "
           "| gain through EVP | target |\n|---|--:|--:|--:|--:|--:|--:|--:|\n",
           title);
    for (operation op = 0; op < OPERATIONS; op++) {
        if (strstr(rows[op].name, word) != NULL)
            print_row(op, contenders, measure);
    }
}

int main(int argc, char **argv)
{
    OSSL_PROVIDER *module = OSSL_PROVIDER_load(NULL, CTCURVES_MODULE);
    char *build = NULL;
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &build, 0), OSSL_PARAM_END};
    contender contenders[CONTENDERS];

    require(module != NULL && OSSL_PROVIDER_load(NULL, "default") != NULL &&
            OSSL_PROVIDER_get_params(module, request));
    test_random_bytes(&in, sizeof in);
    contenders[SODIUM] = sodium_contender();
    contenders[DIRECT] = direct_contender();
    contenders[S2N] = s2n_contender();
    contenders[CTCURVES] = evp_contender("provider=ctcurves");
    contenders[DEFAULT] = evp_contender("provider=default");

    bench_heading("X25519, X448 and Ed25519");
    printf("%s; ctcurves %s.\n", OpenSSL_version(OPENSSL_VERSION), build);
    print_table("warm caches", argc > 1 ? argv[1] : "", contenders, bench_measure);
    if (argc == 1)
        print_table("cold caches", "", contenders, bench_measure_cold);
    return EXIT_SUCCESS;
}
