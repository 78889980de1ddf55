/* A bad key share, from either end, ends the handshake with an alert. */
#define _GNU_SOURCE /* memmem */
#include <stdlib.h>
#include <string.h>

#include <openssl/err.h>

#include "shortcuts.h"
#include "tls_pair.h"

/* How a share is spoilt: the bytes that end `from_end` bytes before its end are replaced. */
typedef struct {
    size_t from_end, len;
    uint8_t bytes[32];
    const char *cause;
} damage;

typedef struct {
    const char *name;
    unsigned code_point;
    size_t share_len[2]; /* the client's, and the server's */
} group;

/* The share in the hello that sender has just written, after its group and length. */
static uint8_t *find_share(SSL *sender, const group *g, size_t share_len)
{
    const uint8_t head[] = {(uint8_t)(g->code_point >> 8), (uint8_t)g->code_point, (uint8_t)(share_len >> 8),
                            (uint8_t)share_len};
    uint8_t *hello, *entry;
    long len = BIO_get_mem_data(SSL_get_wbio(sender), &hello);

    entry = memmem(hello, (size_t)len, head, sizeof head);
    if (!CHECK(entry != NULL))
        exit(EXIT_FAILURE);
    return entry + sizeof head;
}

static void check_bad_share(tls_setup setup, const group *g, int from_server, damage d)
{
    tls_pair pair = tls_pair_new(setup);
    SSL *sender = from_server ? pair.server : pair.client,
        *receiver = from_server ? pair.client : pair.server;
    size_t share_len = g->share_len[from_server];
    uint8_t *reply;

    SSL_do_handshake(pair.client);
    if (from_server)
        SSL_do_handshake(pair.server);
    memcpy(find_share(sender, g, share_len) + share_len - d.from_end - d.len, d.bytes, d.len);
    CHECK_REFUSED(SSL_do_handshake(receiver) > 0, d.cause);

    /* The keys were never agreed, so the answer is one alert in clear. */
    CHECK(BIO_get_mem_data(SSL_get_wbio(receiver), &reply) == 7 && reply[0] == SSL3_RT_ALERT &&
          reply[5] == SSL3_AL_FATAL && (from_server || reply[6] == SSL3_AD_ILLEGAL_PARAMETER));
    CHECK(!tls_pair_handshake(pair));
    ERR_clear_error();
    tls_pair_free(pair);
}

static void check_group(OSSL_LIB_CTX *lib, const group *g)
{
    tls_setup setup = tls_setup_new(lib, OPENSSL_VERSION_PREREQ(3, 2) ? "GLS254" : "EC", g->name);
    tls_pair pair = tls_pair_new(setup);

    CHECK(tls_pair_handshake(pair));
    CHECK(SSL_get_negotiated_group(pair.server) == (int)(TLSEXT_nid_unknown | g->code_point));
    CHECK(SSL_get0_peer_certificate(pair.server) != NULL && ERR_peek_error() == 0);
    tls_pair_free(pair);

    for (int from_server = 0; from_server <= 1; from_server++) {
        check_bad_share(setup, g, from_server, (damage){0, 32, {0}, "neutral"});
        check_bad_share(setup, g, from_server, (damage){0, 32, {1}, "not a point"});
        check_bad_share(setup, g, from_server, (damage){0, 32, {[15] = 0x80}, "not canonical"});
    }
    if (g->share_len[0] > 32) {
        /* A coefficient above ML-KEM's modulus; and a ciphertext that leads to another secret. */
        check_bad_share(setup, g, 0, (damage){g->share_len[0] - 2, 2, {0xFF, 0xFF}, "ML-KEM-768 half"});
        check_bad_share(setup, g, 1, (damage){32, 32, {0}, "bad record mac"});
    }
    tls_setup_free(setup);
}

/* Each end gets the other group's share under its own group's code point. */
static void check_wrong_length(OSSL_LIB_CTX *lib, const group *sent, const group *expected, int from_server)
{
    tls_setup ours = tls_setup_new(lib, "EC", expected->name), theirs = tls_setup_new(lib, "EC", sent->name);
    tls_pair pair = tls_pair_new(ours), other = tls_pair_new(theirs);
    SSL *sender = from_server ? other.server : other.client,
        *receiver = from_server ? pair.client : pair.server;
    uint8_t *hello, *listed, *reply;
    long len;

    /* Without a session ID, one client's ServerHello suits another. */
    SSL_clear_options(pair.client, SSL_OP_ENABLE_MIDDLEBOX_COMPAT);
    SSL_clear_options(other.client, SSL_OP_ENABLE_MIDDLEBOX_COMPAT);
    SSL_do_handshake(other.client);
    if (from_server) {
        SSL_do_handshake(other.server);
        SSL_do_handshake(pair.client);
        CHECK(BIO_reset(SSL_get_wbio(pair.client)) == 1);
    }
    find_share(sender, sent, sent->share_len[from_server])[-3] = (uint8_t)expected->code_point;
    len = BIO_get_mem_data(SSL_get_wbio(sender), &hello);
    listed = memmem(hello, (size_t)len, "\0\x0A\0\4\0\2\xFE", 7); /* a client's supported_groups */
    CHECK(from_server || listed != NULL);
    if (!from_server && listed != NULL)
        listed[7] = (uint8_t)expected->code_point;
    CHECK(BIO_write(SSL_get_rbio(receiver), hello, (int)len) == len);
    CHECK_REFUSED(SSL_do_handshake(receiver) > 0, "wrong length");
    CHECK(BIO_get_mem_data(SSL_get_wbio(receiver), &reply) == 7 && reply[0] == SSL3_RT_ALERT);
    tls_pair_free(pair);
    tls_pair_free(other);
    tls_setup_free(ours);
    tls_setup_free(theirs);
}

int main(void)
{
    static const group plain = {"gls254", 0xFEF0, {32, 32}},
                       hybrid = {"GLS254MLKEM768", 0xFEF1, {1216, 1120}};
    evp_library library = evp_open();

    check_group(library.ctx, &plain);
    if (OPENSSL_VERSION_PREREQ(3, 5)) {
        check_group(library.ctx, &hybrid);
        for (int from_server = 0; from_server <= 1; from_server++) {
            check_wrong_length(library.ctx, &plain, &hybrid, from_server);
            check_wrong_length(library.ctx, &hybrid, &plain, from_server);
        }
    }
    evp_close(library);
    return test_result();
}
