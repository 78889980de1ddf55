/* Eight BLAKE2s hashes at once, one in each 32-bit lane. For public data: it wipes nothing. */
#include <immintrin.h>

#include "common/ct.h"
#include "x86_64/gls254/shared.h"

typedef uint32_t words __attribute__((vector_size(32)));

CTF_INLINE words rotate_right(words x, int n)
{
    const __m128i by_bytes = n == 16 ? _mm_set_epi64x(0x0D0C0F0E09080B0A, 0x0504070601000302)
                                     : _mm_set_epi64x(0x0C0F0E0D080B0A09, 0x0407060500030201);

    if (n % 8 == 0)
        return (words)_mm256_shuffle_epi8((__m256i)x, _mm256_broadcastsi128_si256(by_bytes));
    return x >> n | x << (32 - n);
}

/* Word j of r[i] becomes word i of the row at first + j*stride. */
CTF_INLINE void transpose(words r[8], const void *first, size_t stride)
{
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        __m256i rows[4];

#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++) {
            const char *row = (const char *)first + j * stride + 16 * half;

            rows[j] = _mm256_loadu2_m128i((const __m128i *)(row + 4 * stride), (const __m128i *)row);
        }
        __m256i low[2] = {_mm256_unpacklo_epi32(rows[0], rows[1]), _mm256_unpacklo_epi32(rows[2], rows[3])};
        __m256i high[2] = {_mm256_unpackhi_epi32(rows[0], rows[1]), _mm256_unpackhi_epi32(rows[2], rows[3])};

        r[4 * half] = (words)_mm256_unpacklo_epi64(low[0], low[1]);
        r[4 * half + 1] = (words)_mm256_unpackhi_epi64(low[0], low[1]);
        r[4 * half + 2] = (words)_mm256_unpacklo_epi64(high[0], high[1]);
        r[4 * half + 3] = (words)_mm256_unpackhi_epi64(high[0], high[1]);
    }
}

/* The four mixings of the columns (turn 0) or of the diagonals (turn 1), a step of each at a time. */
CTF_INLINE void mix_four(words v[16], const words block[16], const uint8_t order[8], int turn)
{
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            words *a = &v[i], *b = &v[4 + (i + turn) % 4], *c = &v[8 + (i + 2 * turn) % 4];
            words *d = &v[12 + (i + 3 * turn) % 4];

            *a += block[order[2 * i + half]] + *b;
            *d = rotate_right(*d ^ *a, half ? 8 : 16);
            *c += *d;
            *b = rotate_right(*b ^ *c, half ? 7 : 12);
        }
    }
}

void gls254_finish_eight_avx2(uint8_t out[8][32], const gls254_hash h[8])
{
    words chain[8], block[16], v[16], low, high, used;

    transpose(chain, h->chain, sizeof *h);
    for (int i = 0; i < 8; i++) {
        low[i] = (uint32_t)h[i].length;
        high[i] = (uint32_t)(h[i].length >> 32);
        used[i] = h[i].used;
    }
    for (uint32_t end = 64; end <= sizeof h->pending; end += 64) {
        const words last = (words)(used <= end), present = end == 64 ? ~(words){0} : (words)(used > 64);
        const words length = low + ((used & last) | (end & ~last));

        transpose(block, h->pending + end - 64, sizeof *h);
        transpose(block + 8, h->pending + end - 32, sizeof *h);
        for (int i = 0; i < 8; i++) {
            v[i] = chain[i];
            v[8 + i] = (words){0} + BLAKE2S_IV[i];
        }
        v[12] ^= length;
        v[13] ^= high - (words)(length < low);
        v[14] ^= last;
#pragma GCC unroll 10
        for (int round = 0; round < 10; round++) {
            mix_four(v, block, BLAKE2S_SIGMA[round], 0);
            mix_four(v, block, BLAKE2S_SIGMA[round] + 8, 1);
        }
        for (int i = 0; i < 8; i++)
            chain[i] ^= (v[i] ^ v[8 + i]) & present;
    }
    transpose(v, chain, sizeof *chain);
    __builtin_memcpy(out, v, 8 * sizeof *out);
}
