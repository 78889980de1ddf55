#include "heap.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/crypto.h>

#include "test.h"

heap_state heap;

/* Zeroed, so that a block holds only what its owner wrote. */
static void *allocate(size_t size, const char *file, int line)
{
    void *block;

    (void)file, (void)line;
    if (size == 0)
        return NULL;
    if (heap.countdown > 0) {
        if (--heap.countdown == 0)
            return NULL;
    }
    block = malloc(size);
    if (block != NULL) {
        heap.live++;
        memset(block, 0, malloc_usable_size(block));
    }
    return block;
}

static void release(void *block, const char *file, int line)
{
    if (block == NULL)
        return;
    if (heap.on_free != NULL)
        heap.on_free(block, malloc_usable_size(block), file, line);
    heap.live--;
    free(block);
}

static void *reallocate(void *block, size_t size, const char *file, int line)
{
    void *moved = allocate(size, file, line);
    size_t old_size = malloc_usable_size(block);

    if (moved != NULL && block != NULL)
        memcpy(moved, block, old_size < size ? old_size : size);
    if (moved != NULL || size == 0)
        release(block, file, line);
    return moved;
}

void heap_install(void)
{
    CHECK(CRYPTO_set_mem_functions(allocate, reallocate, release));
}
