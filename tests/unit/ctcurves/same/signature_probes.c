/* Signing and verifying, by every call and with every parameter. ECDSA's signatures are random, so what gets
 * written down of a signature is whether the default provider takes it. */
#include "same.h"

#include <string.h>

#include <openssl/err.h>
#include <openssl/x509.h>

enum { ROOM = 160 };

static const uint8_t data[256] = "a message, or a digest";

typedef struct {
    enum { DIGEST_CALL, STREAM, PLAIN_CALL, MESSAGE_CALL, MESSAGE_STREAM } call;
    const char *name; /* of the digest for the first two calls, else of the algorithm; may be NULL */
    size_t len;       /* of the data */
    OSSL_PARAM params[3];
} request;

typedef struct {
    uint8_t bytes[ROOM];
    size_t len;
} signature;

/* In what follows, the results that `notes` asks for go to the transcript. */
typedef enum { SIGN = 1, NOTES = 2 } mode;

static int note(int how, int result)
{
    return (how & NOTES) != 0 ? status(result) : result > 0;
}

static void say_context(EVP_PKEY_CTX *ctx)
{
    uint8_t id[64];
    char digest[64] = "";
    size_t size = 0;
    OSSL_PARAM wanted[] = {OCTETS("algorithm-id", id, sizeof id),
                           OSSL_PARAM_utf8_string("digest", digest, sizeof digest),
                           OSSL_PARAM_size_t("digest-size", &size), OSSL_PARAM_END};

    if (!status(EVP_PKEY_CTX_get_params(ctx, wanted)))
        return;
    for (size_t i = 0; OSSL_PARAM_modified(wanted) && i < wanted->return_size; i++)
        say("%02x", id[i]);
    say("%s %zu", digest, size);
}

static int digest_call(OSSL_LIB_CTX *library, EVP_PKEY *key, const request *r, signature *sig, int how)
{
    EVP_MD_CTX *first = EVP_MD_CTX_new(), *ctx = EVP_MD_CTX_new();
    EVP_PKEY_CTX *inner = NULL;
    int ok = note(how, ((how & SIGN) != 0 ? EVP_DigestSignInit_ex : EVP_DigestVerifyInit_ex)(
                           first, &inner, r->name, library, NULL, key, r->params));

    if (ok && how == (SIGN | NOTES))
        say_context(inner);
    if (ok && r->call == STREAM)
        ok = note(how,
                  ((how & SIGN) != 0 ? EVP_DigestSignUpdate : EVP_DigestVerifyUpdate)(first, data, r->len));
    ok = ok && note(how, EVP_MD_CTX_copy_ex(ctx, first));
    EVP_MD_CTX_free(first);
    if (ok && (how & SIGN) != 0 && r->call == STREAM)
        ok = note(how, EVP_DigestSignFinal(ctx, sig->bytes, &sig->len));
    else if (ok && (how & SIGN) != 0)
        ok = note(how, EVP_DigestSign(ctx, sig->bytes, &sig->len, data, r->len));
    else if (ok && r->call == STREAM)
        ok = note(how, EVP_DigestVerifyFinal(ctx, sig->bytes, sig->len));
    else if (ok)
        ok = note(how, EVP_DigestVerify(ctx, sig->bytes, sig->len, data, r->len));
    EVP_MD_CTX_free(ctx);
    return ok;
}

static int start(OSSL_LIB_CTX *library, EVP_PKEY_CTX *ctx, const request *r, int signs)
{
    int result = 0;

    if (r->name == NULL)
        return (signs ? EVP_PKEY_sign_init_ex : EVP_PKEY_verify_init_ex)(ctx, r->params);
#if OPENSSL_VERSION_PREREQ(3, 4)
    EVP_SIGNATURE *algorithm = EVP_SIGNATURE_fetch(library, r->name, NULL);

    if (CHECK(algorithm != NULL) && r->call == PLAIN_CALL)
        result = (signs ? EVP_PKEY_sign_init_ex2 : EVP_PKEY_verify_init_ex2)(ctx, algorithm, r->params);
    else if (algorithm != NULL)
        result =
            (signs ? EVP_PKEY_sign_message_init : EVP_PKEY_verify_message_init)(ctx, algorithm, r->params);
    EVP_SIGNATURE_free(algorithm);
#endif
    (void)library;
    return result;
}

static int finish(EVP_PKEY_CTX *ctx, const request *r, signature *sig, int how)
{
#if OPENSSL_VERSION_PREREQ(3, 4)
    if (r->call == MESSAGE_STREAM && (how & SIGN) != 0)
        return note(how, EVP_PKEY_sign_message_update(ctx, data, r->len)) &&
               note(how, EVP_PKEY_sign_message_final(ctx, sig->bytes, &sig->len));
    if (r->call == MESSAGE_STREAM)
        return note(how, EVP_PKEY_CTX_set_signature(ctx, sig->bytes, sig->len)) &&
               note(how, EVP_PKEY_verify_message_update(ctx, data, r->len)) &&
               note(how, EVP_PKEY_verify_message_final(ctx));
#endif
    if ((how & SIGN) != 0)
        return note(how, EVP_PKEY_sign(ctx, sig->bytes, &sig->len, data, r->len));
    return note(how, EVP_PKEY_verify(ctx, sig->bytes, sig->len, data, r->len));
}

static int call(OSSL_LIB_CTX *library, EVP_PKEY *key, const request *r, signature *sig, int how)
{
    if (r->call <= STREAM)
        return digest_call(library, key, r, sig, how);

    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    int ok = note(how, start(library, ctx, r, how & SIGN));

    if (ok && how == (SIGN | NOTES))
        say_context(ctx);
    ok = ok && finish(ctx, r, sig, how);
    EVP_PKEY_CTX_free(ctx);
    return ok;
}

/* On a random key not even the length of such a signature is fixed. */
static int is_rfc_6979(const subject *s, const request *r)
{
    return OPENSSL_VERSION_PREREQ(3, 2) && strcmp(s->kind->type, "EC") == 0 &&
           OSSL_PARAM_locate_const(r->params, "nonce-type") != NULL && (s->origin->flags & RANDOM) == 0;
}

static void sign(const subject *s, EVP_PKEY *key, const request *r)
{
    signature sig = {.len = ROOM};

    if (!call(s->library, key, r, &sig, SIGN | NOTES))
        return;
    EVP_PKEY *theirs = (s->origin->flags & RANDOM) != 0 ? carry(without_module, key, EVP_PKEY_PUBLIC_KEY)
                                                        : EVP_PKEY_dup(s->pair);

    say("valid: %d", call(without_module, theirs, r, &sig, 0));
    if (s->kind->curve == NULL || is_rfc_6979(s, r))
        say_bytes(sig.bytes, sig.len);
    EVP_PKEY_free(theirs);
}

/* A signature by the reference key: as it is, with a bit changed, and cut short. */
static void verify(const subject *s, EVP_PKEY *key, const request *r)
{
    signature sig = {.len = ROOM};

    if (!call(without_module, s->pair, r, &sig, SIGN))
        sig = (signature){.len = 64};
    ERR_clear_error();
    call(s->library, key, r, &sig, NOTES);
    sig.bytes[sig.len - 9] ^= 1;
    call(s->library, key, r, &sig, NOTES);
    sig.len--;
    call(s->library, key, r, &sig, NOTES);
}

void say_whether_it_signs(const subject *s, EVP_PKEY *key)
{
    const request r = {DIGEST_CALL, NULL, 32, {OSSL_PARAM_END}};

    call(s->library, key, &r, &(signature){.len = ROOM}, SIGN | NOTES);
}

static void try_sizes_and_reuse(const subject *s, EVP_PKEY *key)
{
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    EVP_PKEY_CTX *inner = NULL;
    uint8_t sig[ROOM];
    size_t len = 0;
    int started = EVP_DigestSignInit_ex(ctx, &inner, NULL, s->library, NULL, key, NULL) > 0;

    say_list("signature/settable", started ? EVP_PKEY_CTX_settable_params(inner) : NULL);
    say_list("signature/gettable", started ? EVP_PKEY_CTX_gettable_params(inner) : NULL);
    topic("sign/sizes");
    if (started && status(EVP_DigestSign(ctx, NULL, &len, data, 1))) {
        say("%zu", len--);
        status(EVP_DigestSign(ctx, sig, &len, data, 1));
    }
    topic("sign/again");
    for (int round = 0; started && round < 2; round++) {
        if (status(EVP_DigestSignInit_ex(ctx, &inner, NULL, s->library, NULL, NULL, NULL)))
            status(EVP_DigestSign(ctx, sig, &(size_t){ROOM}, data, 1));
    }
    topic("sign/another digest");
    if (started && status(EVP_DigestSignInit_ex(ctx, &inner, NULL, s->library, NULL, key, NULL))) {
        status(EVP_PKEY_CTX_set_params(inner, (OSSL_PARAM[]){TEXT("digest", "SHA2-256"), OSSL_PARAM_END}));
        status(EVP_PKEY_CTX_set_params(inner, (OSSL_PARAM[]){TEXT("digest", "SHA512"), OSSL_PARAM_END}));
        status(EVP_PKEY_CTX_set_params(inner, (OSSL_PARAM[]){NUMBER("digest-size", 20), OSSL_PARAM_END}));
    }
    EVP_MD_CTX_free(ctx);
}

static void certify(const subject *s, EVP_PKEY *key)
{
    X509_REQ *csr = X509_REQ_new_ex(s->library, NULL);

    topic("sign/request");
    if (status(X509_REQ_set_pubkey(csr, key)) &&
        status(X509_REQ_sign(csr, key, s->kind->curve != NULL ? EVP_sha384() : NULL) > 0)) {
        say("%d", X509_REQ_get_signature_nid(csr));
        status(X509_REQ_verify_ex(csr, key, s->library, NULL));
    }
    X509_REQ_free(csr);
}

void probe_signatures(const subject *s, EVP_PKEY *key)
{
    const OSSL_PARAM rfc6979 = NUMBER("nonce-type", 1), context = OCTETS("context-string", data, 3),
                     none = OSSL_PARAM_END;
    const request requests[] = {
        {DIGEST_CALL, NULL, 100, {none}},
        {DIGEST_CALL, "SHA512", 0, {none}},
        {DIGEST_CALL, "SHAKE256", 1, {none}},
        {DIGEST_CALL, "SHA512-224", 1, {none}},
        {DIGEST_CALL, "unknown", 1, {none}},
        {DIGEST_CALL, "SHA1", 1, {rfc6979}},
        {DIGEST_CALL, NULL, 1, {context}},
        {DIGEST_CALL, NULL, 1, {OCTETS("context-string", data, 256)}},
        {DIGEST_CALL, NULL, 1, {TEXT("instance", "Ed25519ctx"), context}},
        {DIGEST_CALL, NULL, 1, {TEXT("instance", "ed25519PH")}},
        {DIGEST_CALL, NULL, 1, {TEXT("instance", "Ed448ph"), context}},
        {DIGEST_CALL, NULL, 1, {TEXT("instance", "Ed")}},
        {STREAM, "SHA3-256", 100, {none}},
        {PLAIN_CALL, NULL, 0, {none}},
        {PLAIN_CALL, NULL, 200, {none}},
        {PLAIN_CALL, NULL, 48, {TEXT("digest", "SHA384"), rfc6979}},
        {PLAIN_CALL, NULL, 32, {rfc6979}},
        {PLAIN_CALL, NULL, 47, {TEXT("digest", "SHA384")}},
        {PLAIN_CALL, NULL, 32, {TEXT("digest", "SHA256"), TEXT("properties", "provider=none")}},
        {PLAIN_CALL, NULL, 21, {NUMBER("digest-size", 20)}},
#if OPENSSL_VERSION_PREREQ(3, 4)
        {PLAIN_CALL, NULL, 64, {TEXT("instance", "Ed448ph")}},
        {PLAIN_CALL, "ECDSA-SHA256", 32, {none}},
        {PLAIN_CALL, "ECDSA-SHA1", 32, {none}},
        {PLAIN_CALL, "ED25519ph", 64, {context}},
        {PLAIN_CALL, "ED448ph", 64, {context}},
        {PLAIN_CALL, "ED448ph", 63, {none}},
        {MESSAGE_CALL, "ECDSA", 1, {none}},
        {MESSAGE_CALL, "ecdsa-with-SHA512", 100, {rfc6979}},
        {MESSAGE_CALL, "ED25519", 100, {none}},
        {MESSAGE_CALL, "ED25519ctx", 100, {context}},
        {MESSAGE_CALL, "ED448", 100, {context}},
        {MESSAGE_CALL, "ED448", 100, {TEXT("instance", "Ed448ph")}},
        {MESSAGE_CALL, "ED448ph", 100, {none}},
        {MESSAGE_STREAM, "ECDSA-SHA3-384", 100, {TEXT("digest", "SHA1")}},
#endif
    };

    for (size_t i = 0; i < COUNT(requests); i++) {
        const request *r = &requests[i];
        static const char *const calls[] = {"digest", "stream", "plain", "message", "message stream"};

        topic("sign/%s/%s/%zu/%s", calls[r->call], r->name != NULL ? r->name : "", r->len,
              param_label(r->params));
        sign(s, key, r);
        topic("verify/%s/%s/%zu/%s", calls[r->call], r->name != NULL ? r->name : "", r->len,
              param_label(r->params));
        verify(s, key, r);
    }
    try_sizes_and_reuse(s, key);
    certify(s, key);
}
