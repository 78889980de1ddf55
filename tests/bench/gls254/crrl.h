/* The functions of crrl/lib.rs, in one of its builds. */
#ifndef TESTS_BENCH_CRRL_H
#define TESTS_BENCH_CRRL_H

#include <stddef.h>
#include <stdint.h>

enum { CRRL_LAYOUTS = 5 };

typedef struct {
    void *(*new_key)(const uint8_t *secret);
    void (*load)(uint8_t *out, const uint8_t *secret);
    void (*sign)(uint8_t *out, const void *key, const uint8_t *digest);
    int (*verify)(const uint8_t *sig, const void *key, const uint8_t *digest);
    int (*decode_verify)(const uint8_t *sig, const uint8_t *pub, const uint8_t *digest);
    void (*ecdh)(uint8_t *out, const void *key, const uint8_t *peer);
    void (*ecdh_raw)(uint8_t *out, const uint8_t *scalar, const uint8_t *point, size_t layout);
} crrl;

/* Loads the build for -C target-cpu=cpu, or exits. */
crrl crrl_open(const char *cpu);

#endif
