/* Full TLS 1.3 handshakes with mutual authentication, both ends in one thread, over memory. */
#include "bench.h"
#include "report.h"
#include "tls_pair.h"

static void handshake(void *context)
{
    tls_pair pair = tls_pair_new(*(tls_setup *)context);

    report_require(tls_pair_handshake(pair));
    tls_pair_free(pair);
}

int main(void)
{
    static const struct {
        const char *group, *keys;
    } suites[] = {
        {"X25519", "ED25519"},
        {"P-256", "EC"},
        {"gls254", OPENSSL_VERSION_PREREQ(3, 2) ? "GLS254" : "EC"},
    };
    evp_library library = report_open("TLS 1.3 handshakes with mutual authentication");
    tls_setup setups[COUNT(suites)];
    bench_case cases[COUNT(suites)];
    double best_rival;

    for (size_t i = 0; i < COUNT(suites); i++) {
        setups[i] = tls_setup_new(library.ctx, suites[i].keys, suites[i].group);
        cases[i] = (bench_case){.name = suites[i].group, .run = handshake, .context = &setups[i]};
    }
    bench_measure(cases, COUNT(cases));
    best_rival = cases[0].ns < cases[1].ns ? cases[0].ns : cases[1].ns;
    printf("| group | keys (EC is P-256) | handshakes a second | ratio to the better rival "
           "|\n|---|---|--:|--:|\n");
    for (size_t i = 0; i < COUNT(suites); i++) {
        printf("| %s | %s | %.0f | %.2fx |\n", suites[i].group, suites[i].keys, 1e9 / cases[i].ns,
               best_rival / cases[i].ns);
        tls_setup_free(setups[i]);
    }
    evp_close(library);
    return 0;
}
