/* The built-in fields by name, for programs that learn at run time which one they need. */
#ifndef CTFIELD_FIELDS_H
#define CTFIELD_FIELDS_H

#include <stddef.h>
#include <stdint.h>

#include <ctfield/modinv.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Bytes are little-endian, len of them. Later versions may add members at the end. */
typedef struct {
    const char *name;
    size_t bits, len;
    const uint8_t *modulus;
    /* out = 1/x mod p, and 1, for any x; out may be x. Constant time in x. If p divides x, or the method
     * is unknown, out is zero and the result is 0. */
    int (*inv)(uint8_t *out, const uint8_t *x, ctf_modinv_method method);
    /* Likewise, as the power p - 2. */
    int (*inv_fermat)(uint8_t *out, const uint8_t *x);
} ctf_field;

/* NULL if no built-in field has that name. */
const ctf_field *ctf_field_by_name(const char *name);

/* Walks the built-in fields; NULL past the last. */
const ctf_field *ctf_field_at(size_t index);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
