/* A bad key share, from either end, ends the handshake with an alert. */
#define _GNU_SOURCE /* memmem */
#include <string.h>

#include <openssl/err.h>

#include "evp.h"
#include "tls_pair.h"

/* Rewrites the share in the hello that sender has just written. */
static void replace_share(SSL *sender, const uint8_t share[32])
{
    uint8_t *hello, *entry;
    long len = BIO_get_mem_data(SSL_get_wbio(sender), &hello);

    entry = memmem(hello, (size_t)len, "\xFE\xF0\x00\x20", 4);
    CHECK(entry != NULL);
    if (entry != NULL)
        memcpy(entry + 4, share, 32);
}

static void check_bad_share(tls_setup setup, int from_server, const uint8_t share[32], const char *cause)
{
    tls_pair pair = tls_pair_new(setup);
    SSL *sender = from_server ? pair.server : pair.client,
        *receiver = from_server ? pair.client : pair.server;
    uint8_t *reply;

    SSL_do_handshake(pair.client);
    if (from_server)
        SSL_do_handshake(pair.server);
    replace_share(sender, share);
    CHECK_REFUSED(SSL_do_handshake(receiver) > 0, cause);

    /* The keys were never agreed, so the answer is one alert in clear. */
    CHECK(BIO_get_mem_data(SSL_get_wbio(receiver), &reply) == 7 && reply[0] == SSL3_RT_ALERT &&
          reply[5] == SSL3_AL_FATAL && (from_server || reply[6] == SSL3_AD_ILLEGAL_PARAMETER));
    CHECK(!tls_pair_handshake(pair));
    ERR_clear_error();
    tls_pair_free(pair);
}

int main(void)
{
    evp_library library = evp_open();
    tls_setup setup = tls_setup_new(library.ctx, OPENSSL_VERSION_PREREQ(3, 2) ? "GLS254" : "EC", "gls254");
    tls_pair pair = tls_pair_new(setup);

    CHECK(tls_pair_handshake(pair));
    CHECK(SSL_get_negotiated_group(pair.server) == (TLSEXT_nid_unknown | 0xFEF0));
    CHECK(SSL_get0_peer_certificate(pair.server) != NULL && ERR_peek_error() == 0);
    tls_pair_free(pair);

    for (int from_server = 0; from_server <= 1; from_server++) {
        check_bad_share(setup, from_server, (uint8_t[32]){0}, "neutral");
        check_bad_share(setup, from_server, (uint8_t[32]){1}, "not a point");
        check_bad_share(setup, from_server, (uint8_t[32]){[15] = 0x80}, "not canonical");
    }
    tls_setup_free(setup);
    evp_close(library);
    return test_result();
}
