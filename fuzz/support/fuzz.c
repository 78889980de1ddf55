#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

static void **blocks;
static size_t block_count, block_capacity;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len)
{
    fuzz_one(&(fuzz_input){data, len});
    while (block_count > 0)
        free(blocks[--block_count]);
    return 0;
}

void fuzz_fail(const char *what, const char *file, int line)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    abort();
}

void *fuzz_alloc(size_t len)
{
    if (block_count == block_capacity) {
        block_capacity = 2 * block_capacity + 64;
        void **grown = (void **)realloc((void *)blocks, block_capacity * sizeof *blocks);

        FUZZ_CHECK(grown != NULL);
        blocks = grown;
    }
    /* An empty block is the end of a byte, since ASan lets one byte of malloc(0) be read. */
    uint8_t *block = blocks[block_count++] = calloc(len + (len == 0), 1);
    FUZZ_CHECK(block != NULL);
    return block + (len == 0);
}

void fuzz_bytes(fuzz_input *in, uint8_t *out, size_t len)
{
    size_t taken = len < in->len ? len : in->len;

    memset(out, 0, len);
    if (taken > 0) {
        memcpy(out, in->data, taken);
        in->data += taken;
        in->len -= taken;
    }
}

uint8_t fuzz_byte(fuzz_input *in)
{
    uint8_t byte;

    fuzz_bytes(in, &byte, 1);
    return byte;
}

size_t fuzz_below(fuzz_input *in, size_t count)
{
    size_t choice = fuzz_byte(in);

    if (count > 256)
        choice |= (size_t)fuzz_byte(in) << 8;
    return choice % count;
}

int fuzz_rarely(fuzz_input *in)
{
    return fuzz_below(in, 8) == 5;
}

uint8_t *fuzz_slice(fuzz_input *in, size_t *len, size_t most)
{
    *len = fuzz_below(in, most + 1);
    uint8_t *slice = fuzz_alloc(*len);

    fuzz_bytes(in, slice, *len);
    return slice;
}

static void runs_of_bits(fuzz_input *in, uint8_t *out, size_t len)
{
    memset(out, 0, len);
    for (size_t ends = 1 + fuzz_below(in, 6); ends > 0; ends--) {
        size_t end = fuzz_below(in, 8 * len + 1);

        for (size_t i = 0; i < end / 8; i++)
            out[i] ^= 0xFF;
        if (end % 8 != 0)
            out[end / 8] ^= (1 << end % 8) - 1;
    }
}

static void boundary_words(fuzz_input *in, uint8_t *out, size_t len)
{
    static const uint64_t words[] = {0,          UINT64_MAX, 1,          UINT64_MAX - 1,
                                     1ULL << 63, INT64_MAX,  UINT32_MAX, ~(uint64_t)UINT32_MAX};

    for (size_t at = 0; at < len; at += 8) {
        uint64_t word = FUZZ_PICK(in, words);

        for (size_t i = at; i < at + 8 && i < len; i++, word >>= 8)
            out[i] = (uint8_t)word;
    }
}

/* out = modulus + d * 256^at, for a signed byte d. */
static void neighbour(fuzz_input *in, uint8_t *out, size_t len, const uint8_t *modulus)
{
    int carry = (fuzz_byte(in) ^ 0x80) - 0x80;

    memmove(out, modulus, len);
    for (size_t at = fuzz_rarely(in) ? fuzz_below(in, len) : 0; at < len; at++) {
        carry += out[at];
        out[at] = (uint8_t)carry;
        carry = (carry - out[at]) / 256;
    }
}

void fuzz_integer(fuzz_input *in, uint8_t *out, size_t len, const uint8_t *modulus)
{
    size_t shape = fuzz_below(in, 4);

    if (shape == 1)
        runs_of_bits(in, out, len);
    else if (shape == 2)
        boundary_words(in, out, len);
    else if (shape == 3 && modulus != NULL && len > 0)
        neighbour(in, out, len, modulus);
    else
        fuzz_bytes(in, out, len);
}

uint8_t *fuzz_spoil(fuzz_input *in, const uint8_t *valid, size_t *len)
{
    size_t valid_len = *len;
    int spoil = fuzz_rarely(in);

    if (spoil && fuzz_byte(in) & 1)
        *len = fuzz_below(in, valid_len + 9);
    uint8_t *copy = fuzz_alloc(*len);
    memcpy(copy, valid, *len < valid_len ? *len : valid_len);
    for (size_t changes = spoil && *len > 0 ? fuzz_below(in, 4) : 0; changes > 0; changes--) {
        size_t at = fuzz_below(in, *len);

        copy[at] ^= fuzz_byte(in);
    }
    return copy;
}
