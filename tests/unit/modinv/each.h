/* Every way to invert through the public interface, so that a test can hold all of them to one answer. */
#ifndef TESTS_UNIT_MODINV_EACH_H
#define TESTS_UNIT_MODINV_EACH_H

#include <stddef.h>
#include <stdint.h>

/* Checks that each method and ctf_modinv_var, on each back end, give the inverse want and the status
 * invertible. Plain divsteps, which are slow, run only with plain. Returns 1 if all did. */
int check_each_inversion(const uint8_t *want, int invertible, const uint8_t *x, const uint8_t *m, size_t len,
                         int plain);

/* Decodes big-endian hex into len little-endian bytes. */
void from_hex(uint8_t *out, size_t len, const char *hex);

/* Switches to the first back end from *index on that this CPU runs, or returns 0. One that it lacks is
 * reported as skipped, once. */
int next_backend(int *index);

#endif
