/* RFC 7693. */
#include "gls254/blake2s.h"

#include <gls254/gls254.h>

#include "common/ct.h"
#include "common/dit.h"

_Static_assert(sizeof(gls254_hash) <= sizeof(gls254_blake2s_state), "the public struct holds the state");

enum { BLOCK = 64, FRAME_RAW = 0x52, FRAME_HASHED = 0x48 };

/* Digest length 32, no key, fan-out and depth 1. */
#define PARAMETERS 0x01010020

static const uint32_t IV[8] = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                               0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};

static const uint8_t SIGMA[10][16] = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
    {14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
    {11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
    {7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
    {9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
    {2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
    {12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
    {13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
    {6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
    {10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0},
};

CTF_INLINE uint32_t rotate_right(uint32_t x, int n)
{
    return x >> n | x << (32 - n);
}

CTF_INLINE void mix(uint32_t v[16], int a, int b, int c, int d, const uint8_t *block, const uint8_t words[2])
{
    v[a] += ctf_load32(block + 4 * words[0]) + v[b];
    v[d] = rotate_right(v[d] ^ v[a], 16);
    v[c] += v[d];
    v[b] = rotate_right(v[b] ^ v[c], 12);
    v[a] += ctf_load32(block + 4 * words[1]) + v[b];
    v[d] = rotate_right(v[d] ^ v[a], 8);
    v[c] += v[d];
    v[b] = rotate_right(v[b] ^ v[c], 7);
}

/* The block holds len bytes of input, and then zeros. */
static void compress(gls254_hash *h, const uint8_t *block, uint32_t len, uint32_t last_mask)
{
    uint32_t v[16];

    for (int i = 0; i < 8; i++) {
        v[i] = h->chain[i];
        v[i + 8] = IV[i];
    }
    h->length += len;
    v[12] ^= (uint32_t)h->length;
    v[13] ^= (uint32_t)(h->length >> 32);
    v[14] ^= last_mask;
#ifndef __OPTIMIZE_SIZE__
#pragma GCC unroll 10
#endif
    for (int round = 0; round < 10; round++) {
        mix(v, 0, 4, 8, 12, block, SIGMA[round]);
        mix(v, 1, 5, 9, 13, block, SIGMA[round] + 2);
        mix(v, 2, 6, 10, 14, block, SIGMA[round] + 4);
        mix(v, 3, 7, 11, 15, block, SIGMA[round] + 6);
        mix(v, 0, 5, 10, 15, block, SIGMA[round] + 8);
        mix(v, 1, 6, 11, 12, block, SIGMA[round] + 10);
        mix(v, 2, 7, 8, 13, block, SIGMA[round] + 12);
        mix(v, 3, 4, 9, 14, block, SIGMA[round] + 14);
    }
    for (int i = 0; i < 8; i++)
        h->chain[i] ^= v[i] ^ v[i + 8];
}

/* Not the C library's memcpy, which may leave secrets in vector registers that we do not clear. */
CTF_INLINE void copy(uint8_t *out, const uint8_t *in, size_t len)
{
    for (; len >= 8; out += 8, in += 8, len -= 8)
        ctf_store64(out, ctf_opaque64(ctf_load64(in)));
    for (; len > 0; len--)
        *out++ = (uint8_t)ctf_opaque32(*in++);
}

/* Block by block, which compilers do with vector stores rather than with a slow string instruction. */
CTF_INLINE void clear_pending(gls254_hash *h)
{
    ctf_wipe(h->pending, BLOCK);
    ctf_wipe(h->pending + BLOCK, BLOCK);
}

void gls254_hash_init(gls254_hash *h)
{
    for (int i = 0; i < 8; i++)
        h->chain[i] = IV[i];
    h->chain[0] ^= PARAMETERS;
    h->length = h->used = 0;
    clear_pending(h);
}

void gls254_hash_init_pair(gls254_hash *h, const uint8_t first[32], const uint8_t second[32])
{
    gls254_hash_init(h);
    __builtin_memcpy(h->pending, first, 32);
    __builtin_memcpy(h->pending + 32, second, 32);
    h->used = BLOCK;
}

void gls254_hash_save_pair(uint32_t chain[8], const uint8_t first[32], const uint8_t second[32])
{
    gls254_hash h;

    gls254_hash_init_pair(&h, first, second);
    compress(&h, h.pending, BLOCK, 0);
    __builtin_memcpy(chain, h.chain, sizeof h.chain);
}

void gls254_hash_resume_pair(gls254_hash *h, const uint32_t chain[8])
{
    gls254_hash_init(h);
    __builtin_memcpy(h->chain, chain, sizeof h->chain);
    h->length = BLOCK;
}

/* Takes input that overflows pending, all but its last block or less. Returns how much it took. */
static size_t drain(gls254_hash *h, const uint8_t *in, size_t len)
{
    size_t taken = sizeof h->pending - h->used;

    copy(h->pending + h->used, in, taken);
    compress(h, h->pending, BLOCK, 0);
    compress(h, h->pending + BLOCK, BLOCK, 0);
    for (; len - taken > BLOCK; taken += BLOCK)
        compress(h, in + taken, BLOCK, 0);
    h->used = 0;
    clear_pending(h);
    return taken;
}

static inline void update(gls254_hash *h, const uint8_t *in, size_t len)
{
    if (len > sizeof h->pending - h->used) {
        size_t taken = drain(h, in, len);

        in += taken;
        len -= taken;
    }
    copy(h->pending + h->used, in, len);
    h->used += (uint32_t)len;
}

void gls254_hash_update(gls254_hash *h, const void *data, size_t len)
{
    update(h, data, len);
}

void gls254_hash_final(uint8_t out[32], gls254_hash *h)
{
    uint32_t last = h->used > BLOCK ? BLOCK : 0;

    if (last > 0)
        compress(h, h->pending, BLOCK, 0);
    compress(h, h->pending + last, h->used - last, UINT32_MAX);
    for (int i = 0; i < 8; i++)
        ctf_store32(out + 4 * i, h->chain[i]);
}

void gls254_hash_final_message(uint8_t out[32], gls254_hash *h, const char *hash_name, const uint8_t *data,
                               size_t len)
{
    size_t name_len = 0;

    while (hash_name != NULL && hash_name[name_len] != 0)
        name_len++;
    update(h, &(uint8_t){name_len == 0 ? FRAME_RAW : FRAME_HASHED}, 1);
    if (name_len > 0)
        update(h, (const uint8_t *)hash_name, name_len + 1);
    update(h, data, len);
    gls254_hash_final(out, h);
}

void gls254_blake2s_init(gls254_blake2s_state *state)
{
    gls254_hash_init((gls254_hash *)state);
}

void gls254_blake2s_update(gls254_blake2s_state *state, const uint8_t *data, size_t len)
{
    CTF_DIT_SCOPE;
    gls254_hash_update((gls254_hash *)state, data, len);
}

void gls254_blake2s_final(uint8_t out[32], gls254_blake2s_state *state)
{
    CTF_DIT_SCOPE;
    gls254_hash_final(out, (gls254_hash *)state);
    ctf_wipe(state, sizeof *state);
}

void gls254_blake2s(uint8_t out[32], const uint8_t *data, size_t len)
{
    gls254_blake2s_state state;

    gls254_blake2s_init(&state);
    gls254_blake2s_update(&state, data, len);
    gls254_blake2s_final(out, &state);
}
