/* Key exchange with every parameter, and the other operations that a program may try on a key. */
#include "same.h"

#include <string.h>

#include <openssl/cms.h>

enum { ROOM = 160 };

/* Runs on a duplicate of the context, to see that it keeps everything. A short `size` cuts the secret, or
 * fails. */
static void derive(const subject *s, EVP_PKEY *own, EVP_PKEY *peer, const OSSL_PARAM params[], size_t size)
{
    EVP_PKEY_CTX *first = EVP_PKEY_CTX_new_from_pkey(s->library, own, NULL), *ctx = NULL;
    uint8_t secret[ROOM];
    size_t len = 0;
    /* On a binary curve, the default provider crashes on a peer with no point, unless that is checked. */
    int checks_peer = s->kind->curve != NULL && strncmp(s->kind->curve, "sect", 4) == 0;

    if (status(EVP_PKEY_derive_init_ex(first, params)) &&
        (peer == NULL || status(EVP_PKEY_derive_set_peer_ex(first, peer, checks_peer))))
        ctx = EVP_PKEY_CTX_dup(first);
    EVP_PKEY_CTX_free(first);
    if (ctx != NULL && status(EVP_PKEY_derive(ctx, NULL, &len)))
        say("%zu", len);
    if (ctx != NULL && status(EVP_PKEY_derive(ctx, secret, &size)))
        say_bytes(secret, size);
    EVP_PKEY_CTX_free(ctx);
}

void say_whether_it_derives(const subject *s, EVP_PKEY *key)
{
    EVP_PKEY *peer = carry(s->library, s->other, EVP_PKEY_PUBLIC_KEY);

    derive(s, key, peer, NULL, ROOM);
    EVP_PKEY_free(peer);
}

static void inspect(const subject *s, EVP_PKEY *key, EVP_PKEY *other, const OSSL_PARAM params[])
{
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(s->library, key, NULL);
    int started = EVP_PKEY_derive_init_ex(ctx, params) > 0, mode = 9;
    char type[32] = "?", digest[32] = "?";
    size_t length = 9;
    void *ukm = NULL;
    OSSL_PARAM wanted[] = {OSSL_PARAM_octet_ptr("kdf-ukm", &ukm, 0),
                           OSSL_PARAM_int("ecdh-cofactor-mode", &mode),
                           OSSL_PARAM_utf8_string("kdf-type", type, sizeof type),
                           OSSL_PARAM_utf8_string("kdf-digest", digest, sizeof digest),
                           OSSL_PARAM_size_t("kdf-outlen", &length),
                           OSSL_PARAM_END};

    say_list("exchange/settable", started ? EVP_PKEY_CTX_settable_params(ctx) : NULL);
    say_list("exchange/gettable", started ? EVP_PKEY_CTX_gettable_params(ctx) : NULL);
    topic("exchange/get");
    if (started && status(EVP_PKEY_CTX_get_params(ctx, wanted))) {
        say("%d %s %s %zu", mode, type, digest, length);
        say_bytes(ukm, ukm != NULL ? wanted->return_size : 0);
    }
#if OPENSSL_VERSION_PREREQ(3, 6)
    topic("derive/skey");
    if (started && status(EVP_PKEY_derive_set_peer(ctx, other))) {
        EVP_SKEY *skey = EVP_PKEY_derive_SKEY(ctx, NULL, "GENERIC-SECRET", NULL,
                                              s->kind->curve != NULL ? length : s->kind->raw_length, NULL);
        const uint8_t *bytes;

        if (status(skey != NULL && EVP_SKEY_get0_raw_key(skey, &bytes, &length)))
            say_bytes(bytes, length);
        EVP_SKEY_free(skey);
    }
#endif
    EVP_PKEY_CTX_free(ctx);
    topic("exchange/checked peer");
    ctx = EVP_PKEY_CTX_new_from_pkey(s->library, other, NULL);
    if (EVP_PKEY_derive_init(ctx) > 0)
        status(EVP_PKEY_derive_set_peer(ctx, key));
    EVP_PKEY_CTX_free(ctx);
}

static void encapsulate(const subject *s, EVP_PKEY *key)
{
    const OSSL_PARAM operation[] = {TEXT("operation", "DHKEM"), OSSL_PARAM_END};
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(s->library, key, NULL);
    uint8_t capsule[ROOM], sent[ROOM], received[ROOM];
    size_t capsule_len = ROOM, sent_len = ROOM, received_len = ROOM;

    topic("other operations");
    status(EVP_PKEY_encrypt_init(ctx));
    status(EVP_PKEY_verify_recover_init(ctx));
    topic("encapsulate");
    if (status(EVP_PKEY_encapsulate_init(ctx, operation)) &&
        status(EVP_PKEY_encapsulate(ctx, capsule, &capsule_len, sent, &sent_len)) &&
        status(EVP_PKEY_decapsulate_init(ctx, operation)) &&
        status(EVP_PKEY_decapsulate(ctx, received, &received_len, capsule, capsule_len)))
        say("%zu %d", capsule_len, sent_len == received_len && memcmp(sent, received, sent_len) == 0);
    EVP_PKEY_CTX_free(ctx);
}

/* CMS probes a key's operations to decide how to encrypt to it. What it writes must be readable. */
static void envelop(const subject *s, EVP_PKEY *key)
{
    EVP_PKEY *issuer =
        EVP_PKEY_new_raw_private_key_ex(s->library, "ED25519", NULL, (const uint8_t[32]){1}, 32);
    X509 *certificate = X509_new_ex(s->library, NULL);
    STACK_OF(X509) *recipients = sk_X509_new_null();
    BIO *in = BIO_new_mem_buf("text", 4), *out = BIO_new(BIO_s_mem());
    CMS_ContentInfo *message = NULL;

    topic("derive/cms");
    if (X509_set_pubkey(certificate, key) && X509_gmtime_adj(X509_getm_notBefore(certificate), 0) != NULL &&
        X509_gmtime_adj(X509_getm_notAfter(certificate), 0) != NULL &&
        X509_sign(certificate, issuer, NULL) > 0 && sk_X509_push(recipients, certificate))
        message = CMS_encrypt_ex(recipients, in, EVP_aes_128_cbc(), CMS_BINARY, s->library, NULL);
    if (status(message != NULL))
        status(CMS_decrypt(message, key, certificate, NULL, out, CMS_BINARY) && BIO_pending(out) == 4);
    CMS_ContentInfo_free(message);
    BIO_free(in);
    BIO_free(out);
    sk_X509_free(recipients);
    X509_free(certificate);
    EVP_PKEY_free(issuer);
}

void probe_exchanges(const subject *s, EVP_PKEY *key)
{
    const OSSL_PARAM kdf = TEXT("kdf-type", "X963KDF"), sha256 = TEXT("kdf-digest", "SHA256"),
                     length = NUMBER("kdf-outlen", 70);
    const OSSL_PARAM settings[][5] = {
        {OCTETS("kdf-ukm", "shared", 6), kdf, sha256, length},
        {length, kdf, sha256},
        {sha256, kdf},
        {kdf, length},
        {NUMBER("kdf-outlen", ROOM + 1), kdf, sha256},
        {TEXT("kdf-digest", "SHAKE128"), kdf, length},
        {TEXT("kdf-digest", "unknown")},
        {TEXT("kdf-digest-props", "provider=none"), sha256},
        {TEXT("kdf-type", "HKDF")},
        {TEXT("kdf-type", ""), sha256, length},
        {NUMBER("ecdh-cofactor-mode", 1)},
        {NUMBER("ecdh-cofactor-mode", 2)},
    };
    EVP_PKEY *other = carry(s->library, s->other, EVP_PKEY_KEYPAIR);
    EVP_PKEY *stranger = EVP_PKEY_Q_keygen(s->library, NULL, "EC", "P-192");

    for (size_t i = 0; i < COUNT(settings); i++) {
        topic("derive/%s", param_label(settings[i]));
        derive(s, key, other, settings[i], ROOM);
    }
    topic("derive/plain");
    derive(s, key, other, NULL, ROOM);
    topic("derive/short");
    derive(s, key, other, NULL, 7);
    topic("derive/foreign peer");
    derive(s, key, s->other, NULL, ROOM);
    topic("exchange/no peer");
    derive(s, key, NULL, NULL, ROOM);
    topic("exchange/wrong peer");
    derive(s, key, stranger, NULL, ROOM);
    topic("exchange/as the peer");
    derive(s, other, key, NULL, ROOM);
    inspect(s, key, other, settings[0]);
    encapsulate(s, key);
    envelop(s, key);
    EVP_PKEY_free(stranger);
    EVP_PKEY_free(other);
}
