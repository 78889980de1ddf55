/* BLAKE2s-256, and the framing of messages that signatures and hashing to the curve share. */
#ifndef GLS254_BLAKE2S_H
#define GLS254_BLAKE2S_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t chain[8];
    uint64_t length;      /* of the input compressed so far */
    uint8_t pending[128]; /* two blocks, which is all of a short signed message */
    uint32_t used;        /* the rest of pending is zero */
} gls254_hash;

/* Unlike the public functions, these leave wiping to the caller. */
void gls254_hash_init(gls254_hash *h);
void gls254_hash_update(gls254_hash *h, const void *data, size_t len);
void gls254_hash_final(uint8_t out[32], gls254_hash *h);

/* Starts with the input first || second. */
void gls254_hash_init_pair(gls254_hash *h, const uint8_t first[32], const uint8_t second[32]);
/* The same in two steps, for a pair that starts many longer inputs: chain is the state after it. */
void gls254_hash_save_pair(uint32_t chain[8], const uint8_t first[32], const uint8_t second[32]);
void gls254_hash_resume_pair(gls254_hash *h, const uint32_t chain[8]);
/* Takes the input 0x52 || data, or 0x48 || hash_name || 0x00 || data if a hash is named. */
void gls254_hash_message(gls254_hash *h, const char *hash_name, const uint8_t *data, size_t len);

/* gls254_hash_final for eight hashes of public data, which a back end may offer. */
typedef void gls254_finisher(uint8_t out[8][32], const gls254_hash h[8]);

#endif
