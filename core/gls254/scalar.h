/* Integers mod r, as 32 little-endian bytes. Constant time; results may alias inputs. */
#ifndef GLS254_SCALAR_H
#define GLS254_SCALAR_H

#include <stdint.h>

/* The mask of k < r. */
uint32_t gls254_order_exceeds(const uint8_t k[32]);
/* r = k mod r, for any k. */
void gls254_order_reduce(uint8_t r[32], const uint8_t k[32]);
/* s = k + (c0 + mu*c1)*key, where c holds c0 and c1 in 8 bytes each. */
void gls254_order_respond(uint8_t s[32], const uint8_t k[32], const uint8_t c[16], const uint8_t key[32]);

#endif
