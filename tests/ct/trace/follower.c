#define _GNU_SOURCE
#include "follower.h"

#include "check.h"
#include "tracer.h"
#include <string.h>
#include <sys/mman.h>

#define INLINE static inline __attribute__((always_inline))

/* A bit for each byte of a process's 47-bit address space, and room to read 128 bits at the last. */
#define SHADOW_BYTES (((size_t)1 << 44) + 16)

typedef unsigned __int128 window;

struct ct_secrecy ct_secrecy;
static uint8_t *shadow;
static uint64_t ones[CT_WIDEST + 1]; /* ct_ones, as a table */

void ct_forget_secrets(void)
{
    if (shadow == NULL) {
        shadow = ct_reserve(SHADOW_BYTES);
        madvise(shadow, SHADOW_BYTES, MADV_NOHUGEPAGE);
        for (unsigned i = 0; i <= CT_WIDEST; i++)
            ones[i] = ct_ones(i);
    }
    ct_require(madvise(shadow, SHADOW_BYTES, MADV_DONTNEED) == 0, "madvise");
    ct_secrecy = (struct ct_secrecy){0};
}

/* The secrecy of the 64 bytes at an address. */
INLINE uint64_t load(uint64_t address)
{
    window bits;

    memcpy(&bits, &shadow[address / 64 * 8], sizeof bits);
    return (uint64_t)(bits >> address % 64);
}

/* Replaces the secrecy of the chosen ones among those bytes. */
INLINE void store(uint64_t address, uint64_t secrecy, uint64_t chosen)
{
    window bits;

    memcpy(&bits, &shadow[address / 64 * 8], sizeof bits);
    bits ^= (window)(((uint64_t)(bits >> address % 64) ^ secrecy) & chosen) << address % 64;
    memcpy(&shadow[address / 64 * 8], &bits, sizeof bits);
}

void ct_mark(uint64_t address, size_t len, int secret)
{
    for (size_t at = 0; at < len; at += CT_WIDEST)
        store(address + at, secret ? UINT64_MAX : 0, ones[len - at < CT_WIDEST ? len - at : CT_WIDEST]);
}

size_t ct_first_secret(uint64_t address, size_t len)
{
    size_t at = 0;

    while (at < len && load(address + at) == 0)
        at += CT_WIDEST;
    if (at < len)
        at += (size_t)__builtin_ctzll(load(address + at));
    return at < len ? at : len;
}

INLINE uint64_t read_register(ct_part part)
{
    return ct_secrecy.places[part.place] >> part.first & ones[part.bytes];
}

INLINE uint64_t read_part(ct_part part, const uint64_t addresses[2])
{
    return part.place < CT_MEMORY ? read_register(part)
                                  : load(addresses[part.place - CT_MEMORY]) & ones[part.bytes];
}

/* A store replaces only the bytes in `stored`. */
INLINE void write_part(ct_part part, uint64_t secrecy, const uint64_t addresses[2], uint64_t stored)
{
    uint64_t *place = &ct_secrecy.places[part.place];

    secrecy &= ones[part.bytes];
    if (part.place < CT_MEMORY)
        *place = (*place & ~(ones[part.replaced] << part.first)) | secrecy << part.first;
    else
        store(addresses[part.place - CT_MEMORY], secrecy, ones[part.bytes] & stored);
}

/* Passes secrecy from the inputs to the outputs, and gives whether there was any. With `spread`, something
 * that all outputs depend on is secret. */
INLINE int transfer(const ct_effect *effect, const uint64_t addresses[2], int spread, uint64_t stored)
{
    uint64_t secrecy = spread || (ct_secrecy.flags & effect->flags_read) ? UINT64_MAX : 0;

    for (size_t i = 0; i < effect->input_count; i++)
        secrecy |= read_part(effect->inputs[i], addresses);

    uint64_t any = 0 - (uint64_t)(secrecy != 0);
    for (size_t i = 0; i < effect->output_count; i++)
        write_part(effect->outputs[i], effect->rule == CT_BYTEWISE ? secrecy : any, addresses, stored);
    ct_secrecy.flags =
        (ct_secrecy.flags & ~effect->flags_replaced) | (effect->flags_computed & (unsigned)any);
    return any != 0;
}

/* The bytes that a bytewise instruction stores under its mask. */
static uint64_t selected_bytes(const ct_instruction *instruction, const ct_seen *seen)
{
    uint64_t bits = ct_mask_bits(instruction, seen), bytes = 0;
    size_t element = instruction->mask_element;

    for (size_t at = 0; element > 0 && at < CT_WIDEST; at += element, bits >>= 1)
        bytes |= (bits & 1) * ones[element] << at;
    return bytes;
}

static const char *follow_masked(const ct_instruction *instruction, const ct_seen *seen,
                                 const uint64_t addresses[2])
{
    int secret = read_register(instruction->mask) != 0, reaches_memory = instruction->access_count > 0;

    if (secret && reaches_memory)
        return "secret mask";
    /* A gather's elements are not looked up one by one: all are taken to be secret. */
    transfer(&instruction->effect, addresses, secret || ct_is_vector(instruction->accesses[0].index),
             reaches_memory && instruction->effect.rule == CT_BYTEWISE ? selected_bytes(instruction, seen)
                                                                       : UINT64_MAX);
    return NULL;
}

/* String instructions go upwards, since the one that turns them round is not known. */
static const char *follow_repeated(const ct_instruction *instruction, const ct_seen *seen,
                                   uint64_t addresses[2])
{
    if (read_register(instruction->repeats) != 0)
        return "secret count";
    for (uint64_t i = 0; i < seen->repeats; i++) {
        transfer(&instruction->effect, addresses, 0, UINT64_MAX);
        addresses[0] += instruction->accesses[0].bytes;
        addresses[1] += instruction->accesses[0].bytes;
    }
    return NULL;
}

static void move(const ct_effect *effect, const uint64_t addresses[2])
{
    const uint64_t inputs[3] = {read_part(effect->inputs[0], addresses),
                                read_part(effect->inputs[1], addresses), 0};
    uint64_t secrecy = 0;

    for (size_t i = 0; i < effect->outputs[0].bytes / 4U; i++)
        secrecy |= (inputs[effect->sources[i] / CT_WORDS] >> effect->sources[i] % CT_WORDS * 4 & 15) << 4 * i;
    write_part(effect->outputs[0], secrecy, addresses, UINT64_MAX);
}

static void exchange(const ct_effect *effect, const uint64_t addresses[2])
{
    uint64_t first = read_part(effect->inputs[0], addresses),
             second = read_part(effect->inputs[1], addresses);

    write_part(effect->outputs[0], second, addresses, UINT64_MAX);
    write_part(effect->outputs[1], first, addresses, UINT64_MAX);
}

INLINE const char *follow(const ct_instruction *instruction, const ct_seen *seen)
{
    const ct_effect *effect = &instruction->effect;
    uint64_t addresses[2] = {0, 0};

    for (size_t i = 0; i < instruction->access_count; i++) {
        if ((read_register(instruction->accesses[i].base) | read_register(instruction->accesses[i].index)) !=
            0)
            return "secret address";
        addresses[i] = ct_address(instruction, seen, i);
    }
    switch (effect->rule) {
    case CT_MIXES:
    case CT_BYTEWISE:
        if (instruction->mask.place != CT_NOWHERE)
            return follow_masked(instruction, seen, addresses);
        if (instruction->repeats.place != CT_NOWHERE)
            return follow_repeated(instruction, seen, addresses);
        transfer(effect, addresses, 0, UINT64_MAX);
        return NULL;
    case CT_STEERS:
        return transfer(effect, addresses, 0, UINT64_MAX) ? "secret branch" : NULL;
    case CT_DIVIDES:
        return transfer(effect, addresses, 0, UINT64_MAX) ? "secret division" : NULL;
    case CT_MOVES:
        move(effect, addresses);
        return NULL;
    case CT_EXCHANGES:
        exchange(effect, addresses);
        return NULL;
    case CT_ZEROES_VECTORS:
        for (size_t i = 0; i < 16; i++)
            ct_secrecy.places[CT_VECTOR + i] &= ones[effect->kept_bytes];
        return NULL;
    default:
        return "unknown instruction";
    }
}

const ct_instruction *ct_follow(const ct_instruction *instructions, const ct_seen *seen, size_t count,
                                const char **fault)
{
    for (size_t i = 0; i < count; i++) {
        *fault = follow(&instructions[i], &seen[i]);
        if (*fault != NULL)
            return &instructions[i];
    }
    return NULL;
}
