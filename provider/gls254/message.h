/* What a signature covers: a message on its way through a pre-hash, or gathered whole under instance:raw. */
#ifndef PROVIDER_GLS254_MESSAGE_H
#define PROVIDER_GLS254_MESSAGE_H

#include <openssl/evp.h>

#include <gls254/gls254.h>

#include "provider/gls254/held.h"
#include "provider/gls254/oids.h"

/* The key's default. OpenSSL hands this very string back when the caller names no digest, and never spells
 * the name in this case itself. */
#define GLS254_DEFAULT_DIGEST "BLAKE2S256"
#define GLS254_RAW_LIMIT ((size_t)1 << 30)

typedef struct {
    const char *openssl_name;
    const char *frame_name;
    size_t length;
    gls254_oid oid;
} gls254_digest;

typedef struct {
    const prov_context *prov;
    const gls254_digest *digest;
    int raw;
    /* Once part of a message is lost, nothing is signed or verified until a restart. */
    enum { MESSAGE_IDLE, MESSAGE_OPEN, MESSAGE_BROKEN } stage;
    gls254_blake2s_state blake2s;
    EVP_MD *md; /* any other digest */
    EVP_MD_CTX *md_ctx;
    gls254_held held; /* under instance:raw */
} gls254_message;

/* The core's arguments. data points into the frame, the message or the caller's input. */
typedef struct {
    const char *hash_name;
    const uint8_t *data;
    size_t len;
    uint8_t digest[EVP_MAX_MD_SIZE];
} gls254_frame;

/* An empty message under the default digest. */
void gls254_message_init(gls254_message *message, const prov_context *prov);
void gls254_message_clear(gls254_message *message);
/* *copy is overwritten, and must be cleared even after a failure. */
int gls254_message_copy(gls254_message *copy, const gls254_message *message);
/* Drops the input so far, and keeps the settings. */
void gls254_message_restart(gls254_message *message);

/* Neither can change in mid-message. An empty name selects the default. */
int gls254_message_set_digest(gls254_message *message, const char *name, const char *properties);
int gls254_message_set_raw(gls254_message *message, int raw);

int gls254_message_update(gls254_message *message, const uint8_t *data, size_t len);
/* Ends the message with its last len bytes. The next update starts another. */
int gls254_message_finish(gls254_message *message, gls254_frame *frame, const uint8_t *data, size_t len);
/* Frames input that the caller has hashed already, or under instance:raw the message itself. */
int gls254_message_given(const gls254_message *message, gls254_frame *frame, const uint8_t *data, size_t len);

#endif
