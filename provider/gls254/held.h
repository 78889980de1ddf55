/* A message that is held whole, in little more memory than its size.
 * EVP_DigestSignFinal() works on a copy of its context, so copies share the bytes until one of them grows. */
#ifndef PROVIDER_GLS254_HELD_H
#define PROVIDER_GLS254_HELD_H

#include <stddef.h>
#include <stdint.h>

/* All zeros is the empty message. */
typedef struct {
    struct gls254_held_block *block;
    size_t len;
} gls254_held;

/* Returns 0, with no error raised and the message unchanged, if there is no memory.
 * The whole must stay below SIZE_MAX / 2. */
int gls254_held_append(gls254_held *held, const uint8_t *data, size_t len);
/* NULL for the empty message. Valid until the next append or clear. */
const uint8_t *gls254_held_bytes(const gls254_held *held);
/* A copy, which needs a clear of its own. */
gls254_held gls254_held_share(const gls254_held *held);
/* Empties it. The last copy wipes the bytes. */
void gls254_held_clear(gls254_held *held);

#endif
