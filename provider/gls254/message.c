#include "provider/gls254/message.h"

#include <strings.h>

#include "provider/common/error.h"

static const gls254_digest digests[] = {
    {"BLAKE2S-256", "blake2s", 32, OID_KEY},     {"SHA2-256", "sha256", 32, OID_SHA256},
    {"SHA2-384", "sha384", 48, OID_SHA384},      {"SHA2-512", "sha512", 64, OID_SHA512},
    {"SHA2-224", "sha224", 28, OID_NONE},        {"SHA2-512/224", "sha512224", 28, OID_NONE},
    {"SHA2-512/256", "sha512256", 32, OID_NONE}, {"SHA3-224", "sha3224", 28, OID_NONE},
    {"SHA3-256", "sha3256", 32, OID_NONE},       {"SHA3-384", "sha3384", 48, OID_NONE},
    {"SHA3-512", "sha3512", 64, OID_NONE},       {"BLAKE2B-512", "blake2b", 64, OID_NONE},
};

/* The core computes this one, which needs no fetch and no other provider. */
static const gls254_digest *const blake2s = &digests[0];

void gls254_message_init(gls254_message *message, const prov_context *prov)
{
    *message = (gls254_message){.prov = prov, .digest = blake2s};
}

void gls254_message_restart(gls254_message *message)
{
    gls254_held_clear(&message->held);
    message->stage = MESSAGE_IDLE;
}

void gls254_message_clear(gls254_message *message)
{
    gls254_held_clear(&message->held);
    EVP_MD_CTX_free(message->md_ctx);
    EVP_MD_free(message->md);
    gls254_wipe(message, sizeof *message);
}

static int digest_failed(const gls254_message *message)
{
    return PROV_FAIL(message->prov, REASON_LIBCRYPTO, "cannot compute %s", message->digest->openssl_name);
}

static int within_raw_limit(const gls254_message *message, size_t held, size_t len)
{
    if (len > GLS254_RAW_LIMIT - held)
        return PROV_FAIL(message->prov, REASON_TOO_LONG, "instance:raw takes 1 GiB at most; use a pre-hash");
    return 1;
}

static int append(gls254_message *message, const uint8_t *data, size_t len)
{
    if (!within_raw_limit(message, message->held.len, len))
        return 0;
    if (!gls254_held_append(&message->held, data, len))
        return PROV_FAIL(message->prov, REASON_NO_MEMORY, "instance:raw holds the whole message");
    return 1;
}

int gls254_message_copy(gls254_message *copy, const gls254_message *message)
{
    *copy = *message;
    copy->md = message->md != NULL && EVP_MD_up_ref(message->md) ? message->md : NULL;
    copy->md_ctx = NULL;
    copy->held = gls254_held_share(&message->held);
    if (copy->md != message->md)
        return digest_failed(message);
    if (message->stage != MESSAGE_OPEN || message->raw || message->md == NULL)
        return 1;
    copy->md_ctx = EVP_MD_CTX_new();
    return (copy->md_ctx != NULL && EVP_MD_CTX_copy_ex(copy->md_ctx, message->md_ctx)) ||
           digest_failed(message);
}

/* Sets *md to libcrypto's implementation, where one is needed. */
static const gls254_digest *find_digest(const prov_context *prov, const char *name, const char *properties,
                                        EVP_MD **md)
{
    if (name[0] == 0 || strcasecmp(name, GLS254_DEFAULT_DIGEST) == 0 ||
        strcasecmp(name, blake2s->openssl_name) == 0)
        return blake2s;
    *md = EVP_MD_fetch(prov->libctx, name, properties);
    if (*md == NULL) {
        PROV_RAISE(prov, REASON_BAD_DIGEST, "no provider that is loaded has the digest %s", name);
        return NULL;
    }
    for (size_t i = 0; i < sizeof digests / sizeof *digests; i++) {
        if (EVP_MD_is_a(*md, digests[i].openssl_name))
            return &digests[i];
    }
    PROV_RAISE(prov, REASON_BAD_DIGEST, "%s is not allowed: GLS254 takes BLAKE2, SHA-2 and SHA-3", name);
    return NULL;
}

static int may_change(const gls254_message *message, const char *setting)
{
    if (message->stage != MESSAGE_IDLE)
        return PROV_FAIL(message->prov, REASON_BAD_PARAMETER, "the %s cannot change in mid-message", setting);
    return 1;
}

int gls254_message_set_digest(gls254_message *message, const char *name, const char *properties)
{
    EVP_MD *md = NULL;
    const gls254_digest *digest = find_digest(message->prov, name, properties, &md);
    int ok = digest != NULL && (digest == message->digest || may_change(message, "digest"));

    if (ok && message->stage == MESSAGE_IDLE) {
        EVP_MD_free(message->md);
        message->md = md;
        message->digest = digest;
    } else {
        EVP_MD_free(md);
    }
    return ok;
}

int gls254_message_set_raw(gls254_message *message, int raw)
{
    if (raw != message->raw && !may_change(message, "instance"))
        return 0;
    message->raw = raw;
    return 1;
}

static int begin(gls254_message *message)
{
    gls254_message_restart(message);
    if (message->raw)
        return 1;
    if (message->md == NULL) {
        gls254_blake2s_init(&message->blake2s);
        return 1;
    }
    if (message->md_ctx == NULL)
        message->md_ctx = EVP_MD_CTX_new();
    return (message->md_ctx != NULL && EVP_DigestInit_ex2(message->md_ctx, message->md, NULL)) ||
           digest_failed(message);
}

static int absorb(gls254_message *message, const uint8_t *data, size_t len)
{
    if (message->raw)
        return append(message, data, len);
    if (message->md != NULL)
        return EVP_DigestUpdate(message->md_ctx, data, len) || digest_failed(message);
    gls254_blake2s_update(&message->blake2s, data, len);
    return 1;
}

int gls254_message_update(gls254_message *message, const uint8_t *data, size_t len)
{
    int ok;

    if (message->stage == MESSAGE_BROKEN)
        return PROV_FAIL(message->prov, REASON_BAD_PARAMETER, "an earlier part of the message was refused");
    ok = (message->stage == MESSAGE_OPEN || begin(message)) && absorb(message, data, len);
    message->stage = ok ? MESSAGE_OPEN : MESSAGE_BROKEN;
    return ok;
}

int gls254_message_finish(gls254_message *message, gls254_frame *frame, const uint8_t *data, size_t len)
{
    if (message->raw && message->stage == MESSAGE_IDLE)
        return gls254_message_given(message, frame, data, len);
    if (!gls254_message_update(message, data, len))
        return 0;
    message->stage = MESSAGE_IDLE;
    if (message->raw)
        return gls254_message_given(message, frame, gls254_held_bytes(&message->held), message->held.len);
    if (message->md == NULL) {
        gls254_blake2s_final(frame->digest, &message->blake2s);
    } else if (!EVP_DigestFinal_ex(message->md_ctx, frame->digest, NULL)) {
        message->stage = MESSAGE_BROKEN;
        return digest_failed(message);
    }
    return gls254_message_given(message, frame, frame->digest, message->digest->length);
}

int gls254_message_given(const gls254_message *message, gls254_frame *frame, const uint8_t *data, size_t len)
{
    const gls254_digest *digest = message->digest;

    frame->hash_name = message->raw ? "" : digest->frame_name;
    frame->data = data;
    frame->len = len;
    if (message->raw)
        return within_raw_limit(message, 0, len);
    if (len != digest->length)
        return PROV_FAIL(message->prov, REASON_BAD_DIGEST,
                         "wrong length: the input has %zu bytes, a %s digest has %zu; for a message, use "
                         "-rawin or EVP_DigestSign",
                         len, digest->openssl_name, digest->length);
    return 1;
}
