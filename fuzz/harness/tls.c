/* TLS 1.3 handshakes over the module's groups, with a key share replaced on its way. A handshake succeeds if
 * and only if both shares arrive unchanged. */
#include "gls254_inputs.h"
#include "linked_module.h"

#include <openssl/ssl.h>

enum { MOST_FLIGHTS = 6, FLIGHT_BYTES = 8192, POINT_BYTES = 32, LONGEST_SHARE = 1216, KEY_SHARE = 51 };

/* Each share ends with a GLS254 point. */
typedef struct {
    const char *name, *after_another; /* offering another group first draws a HelloRetryRequest */
    size_t code_point;
} group;

static const group groups[] = {{"gls254", "X25519:gls254", 0xFEF0},
                               {"GLS254MLKEM768", "X25519:GLS254MLKEM768", 0xFEF1}};

static SSL_CTX *make_context(void)
{
    SSL_CTX *context = SSL_CTX_new(TLS_method());
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "ED25519");
    X509 *certificate = X509_new();

    FUZZ_CHECK(X509_set_pubkey(certificate, key) && X509_gmtime_adj(X509_getm_notBefore(certificate), 0) &&
               X509_gmtime_adj(X509_getm_notAfter(certificate), 0) && X509_sign(certificate, key, NULL) &&
               SSL_CTX_use_cert_and_key(context, certificate, key, NULL, 1) &&
               SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) && SSL_CTX_set_num_tickets(context, 0));
    SSL_CTX_clear_options(context, SSL_OP_ENABLE_MIDDLEBOX_COMPAT); /* so that a hello starts its flight */
    X509_free(certificate);
    EVP_PKEY_free(key);
    return context;
}

static SSL *endpoint(const char *list)
{
    static SSL_CTX *context;

    if (context == NULL)
        context = make_context();
    SSL *ssl = SSL_new(context);
    FUZZ_CHECK(ssl != NULL && SSL_set1_groups_list(ssl, list));
    SSL_set_bio(ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    return ssl;
}

static size_t get16(const uint8_t *at)
{
    return (size_t)at[0] << 8 | at[1];
}

static void add16(uint8_t *at, size_t change)
{
    size_t value = get16(at) + change;

    at[0] = (uint8_t)(value >> 8);
    at[1] = (uint8_t)value;
}

/* The offsets of a share in a hello, and of each 16-bit length that counts it (RFC 8446, 4.1). */
typedef struct {
    size_t share, share_len, lengths[6], count;
} layout;

static int find_share(layout *out, const group *g, const uint8_t *flight, size_t len)
{
    enum { RECORD_LENGTH = 3, TYPE = 5, MESSAGE_LENGTH = 7, SESSION_ID = 43 };

    if (len <= SESSION_ID || flight[0] != SSL3_RT_HANDSHAKE)
        return 0;
    int from_client = flight[TYPE] == SSL3_MT_CLIENT_HELLO;
    size_t at = SESSION_ID + 1 + flight[SESSION_ID];
    at += from_client ? 2 + get16(flight + at) + 2 : 3; /* cipher suites and compression */
    *out = (layout){0, 0, {RECORD_LENGTH, MESSAGE_LENGTH, at}, 3};
    for (at += 2; get16(flight + at) != KEY_SHARE;)
        at += 4 + get16(flight + at + 2);
    out->lengths[out->count++] = at += 2;
    if (from_client)
        out->lengths[out->count++] = at += 2;
    out->lengths[out->count++] = at + 4;
    out->share = at + 6; /* after that length, the group and the share's own length */
    /* A HelloRetryRequest has the group alone. */
    if (get16(flight + at) <= 2 || get16(flight + at + 2) != g->code_point)
        return 0;
    out->share_len = get16(flight + at + 4);
    return 1;
}

/* Carries one flight, and gives whether it changed a share. */
static int carry(fuzz_input *in, const group *g, SSL *from, SSL *to)
{
    uint8_t flight[FLIGHT_BYTES], altered[LONGEST_SHARE];
    size_t len = 0, share_len;
    BIO *wire = SSL_get_rbio(to);
    layout hello;

    BIO_read_ex(SSL_get_wbio(from), flight, sizeof flight, &len);
    if (!find_share(&hello, g, flight, len)) {
        BIO_write(wire, flight, (int)len);
        return 0;
    }
    const uint8_t *original = flight + hello.share, *rest = original + hello.share_len;
    share_len = hello.share_len;
    memcpy(altered, original, share_len);
    if (fuzz_byte(in) & 1)
        fuzz_gls254_point_bytes(in, altered + share_len - POINT_BYTES);
    const uint8_t *share = fuzz_spoil(in, altered, &share_len);
    for (size_t i = 0; i < hello.count; i++)
        add16(flight + hello.lengths[i], share_len - hello.share_len);
    BIO_write(wire, flight, (int)hello.share);
    BIO_write(wire, share, (int)share_len);
    BIO_write(wire, rest, (int)(flight + len - rest));
    return share_len != hello.share_len || memcmp(share, original, hello.share_len) != 0;
}

void fuzz_one(fuzz_input *in)
{
    const group *g = &groups[fuzz_wants_hybrid(in)];
    int changed = 0;

    fuzz_provider_start("gls254");
    SSL *ends[] = {endpoint(fuzz_rarely(in) ? g->after_another : g->name), endpoint(g->name)};
    SSL_set_connect_state(ends[0]);
    SSL_set_accept_state(ends[1]);
    fuzz_provider_inject(in);
    for (int i = 0; i < MOST_FLIGHTS; i++) {
        SSL_do_handshake(ends[i % 2]);
        changed |= carry(in, g, ends[i % 2], ends[1 - i % 2]);
    }
    int agreed = SSL_is_init_finished(ends[0]) && SSL_is_init_finished(ends[1]);
    FUZZ_CHECK(agreed ? !changed : changed || fuzz_provider_failed());
    SSL_free(ends[0]);
    SSL_free(ends[1]);
}
