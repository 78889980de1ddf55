/* OpenSSL's allocator, replaced by one that counts, fails on request and inspects what is freed. One thread.
 */
#ifndef TESTS_UNIT_PROVIDER_HEAP_H
#define TESTS_UNIT_PROVIDER_HEAP_H

#include <stddef.h>

typedef struct {
    long live;      /* blocks */
    long countdown; /* if positive, counts allocations down; the one that reaches 0 fails */
    void (*on_free)(const void *block, size_t size, const char *file, int line);
} heap_state;

extern heap_state heap;

/* Call it before anything else in OpenSSL. */
void heap_install(void);

#endif
