/* Quotients in the two fields, by the constant-time inversion of core/modinv. */
#ifndef CTC_DIVIDE_H
#define CTC_DIVIDE_H

#include <stdint.h>

/* out = x/z, or 0 if z is 0. All are canonical bytes, and out may be either input. */
void ctc_divide_p25519(uint8_t out[32], const uint8_t x[32], const uint8_t z[32]);
void ctc_divide_p448(uint8_t out[56], const uint8_t x[56], const uint8_t z[56]);

#endif
