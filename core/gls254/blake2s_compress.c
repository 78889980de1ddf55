#include "gls254/blake2s_compress.h"

#include "common/ct.h"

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

void gls254_compress_portable(uint32_t chain[8], const uint8_t block[64], uint64_t length, uint32_t last_mask)
{
    uint32_t v[16];

    for (int i = 0; i < 8; i++) {
        v[i] = chain[i];
        v[i + 8] = BLAKE2S_IV[i];
    }
    v[12] ^= (uint32_t)length;
    v[13] ^= (uint32_t)(length >> 32);
    v[14] ^= last_mask;
#ifndef __OPTIMIZE_SIZE__
#pragma GCC unroll 10
#endif
    for (int round = 0; round < 10; round++) {
        mix(v, 0, 4, 8, 12, block, BLAKE2S_SIGMA[round]);
        mix(v, 1, 5, 9, 13, block, BLAKE2S_SIGMA[round] + 2);
        mix(v, 2, 6, 10, 14, block, BLAKE2S_SIGMA[round] + 4);
        mix(v, 3, 7, 11, 15, block, BLAKE2S_SIGMA[round] + 6);
        mix(v, 0, 5, 10, 15, block, BLAKE2S_SIGMA[round] + 8);
        mix(v, 1, 6, 11, 12, block, BLAKE2S_SIGMA[round] + 10);
        mix(v, 2, 7, 8, 13, block, BLAKE2S_SIGMA[round] + 12);
        mix(v, 3, 4, 9, 14, block, BLAKE2S_SIGMA[round] + 14);
    }
    for (int i = 0; i < 8; i++)
        chain[i] ^= v[i] ^ v[i + 8];
}
