/* A TLS 1.3 client and server that authenticate each other in memory, for tests and benchmarks. */
#ifndef TESTS_UNIT_PROVIDER_TLS_PAIR_H
#define TESTS_UNIT_PROVIDER_TLS_PAIR_H

#include <openssl/ssl.h>

typedef struct {
    SSL_CTX *client, *server;
} tls_setup;

typedef struct {
    SSL *client, *server;
} tls_pair;

/* A certificate from "authority". It has version 1, which needs no extensions to serve as a root. */
X509 *tls_certify(OSSL_LIB_CTX *lib, const char *subject, EVP_PKEY *key, EVP_PKEY *authority_key);

/* An authority, and a certificate from it for each end, all with keys of one algorithm ("EC" is P-256).
 * Only the ends' own certificates are sent, and no tickets. Exits on failure. */
tls_setup tls_setup_new(OSSL_LIB_CTX *lib, const char *algorithm, const char *group);
void tls_setup_free(tls_setup setup);

/* Two ends whose BIOs are memory: what one writes waits in SSL_get_wbio() until the other reads it. */
tls_pair tls_pair_new(tls_setup setup);
void tls_pair_free(tls_pair pair);
/* Lets the ends take turns, and returns whether both finished. */
int tls_pair_handshake(tls_pair pair);

#endif
