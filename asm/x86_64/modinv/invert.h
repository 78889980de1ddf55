/* Half-delta inversion for AVX2 and BMI2, with the contracts of core/modinv/inverse.h. */
#ifndef CTF_X86_64_MODINV_INVERT_H
#define CTF_X86_64_MODINV_INVERT_H

#include <stdint.h>

int ctf_modinv_adx(uint64_t *out, const uint64_t *x, const uint64_t *m, const uint64_t *scale, unsigned bits);
int ctf_modinv_adx_var(uint64_t *out, const uint64_t *x, const uint64_t *m, const uint64_t *scale,
                       unsigned bits);

#endif
