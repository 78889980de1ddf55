#include "provider/gls254/held.h"

#include <stdatomic.h>
#include <string.h>

#include <openssl/crypto.h>

/* glibc maps a block of this size by itself, whatever its adaptive threshold (DEFAULT_MMAP_THRESHOLD_MAX).
 * realloc() then moves the pages and not the bytes: it needs no second copy, and leaves none unwiped. */
enum { MAPPED_BYTES = 32 << 20 };

/* All that share a block have the same length, since none appends to a shared one. */
typedef struct gls254_held_block {
    atomic_int references;
    size_t capacity;
    uint8_t bytes[];
} block;

/* Gives held a block of its own with that capacity. */
static int reserve(gls254_held *held, size_t capacity)
{
    block *old = held->block, *fresh;
    size_t len = held->len;

    if (old != NULL && old->references == 1 && old->capacity >= MAPPED_BYTES) {
        fresh = OPENSSL_realloc(old, sizeof *fresh + capacity);
        if (fresh == NULL)
            return 0;
    } else {
        fresh = OPENSSL_malloc(sizeof *fresh + capacity);
        if (fresh == NULL)
            return 0;
        atomic_init(&fresh->references, 1);
        if (old != NULL)
            memcpy(fresh->bytes, old->bytes, len);
        gls254_held_clear(held);
    }
    fresh->capacity = capacity;
    *held = (gls254_held){fresh, len};
    return 1;
}

int gls254_held_append(gls254_held *held, const uint8_t *data, size_t len)
{
    size_t total = held->len + len;

    if (len == 0)
        return 1;
    /* Growing by half again keeps the copying linear. Pages that are never written cost no memory. */
    if ((held->block == NULL || held->block->references > 1 || total > held->block->capacity) &&
        !reserve(held, total + held->len / 2))
        return 0;
    memcpy(held->block->bytes + held->len, data, len);
    held->len = total;
    return 1;
}

const uint8_t *gls254_held_bytes(const gls254_held *held)
{
    return held->block != NULL ? held->block->bytes : NULL;
}

gls254_held gls254_held_share(const gls254_held *held)
{
    if (held->block != NULL)
        held->block->references++;
    return *held;
}

void gls254_held_clear(gls254_held *held)
{
    if (held->block != NULL && --held->block->references == 0)
        OPENSSL_clear_free(held->block, sizeof(block) + held->len);
    *held = (gls254_held){NULL, 0};
}
