/* What the C tests share: checks, seeded randomness and hex. A test program ends with test_result(). */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <stddef.h>
#include <stdint.h>

/* The exit status that ctest reports as skipped. */
#define TEST_SKIPPED 77
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Each reports a failure and goes on, and gives 1 if it held. */
#define CHECK(condition) test_check((condition) != 0, #condition, __FILE__, __LINE__)
#define CHECK_BYTES(got, want, len) test_check_bytes(got, want, len, #got, __FILE__, __LINE__)

int test_check(int held, const char *what, const char *file, int line);
int test_check_bytes(const void *got, const void *want, size_t len, const char *what, const char *file,
                     int line);
/* The exit status: success only if checks ran and all held. */
int test_result(void);

/* Prints "skipped: WHAT needs NEED", which `./run test` lists at its end. In CI, need must begin with
 * "the CPU feature". Returns TEST_SKIPPED, with which a program exits if it could check nothing. */
int test_skip(const char *what, const char *need);

/* A fixed sequence, the same on every platform. */
void test_seed(uint64_t seed);
uint64_t test_random(void);
void test_random_bytes(void *out, size_t len);

/* Decodes hex ("-" is empty) and returns its length in bytes. Exits if it is malformed or exceeds capacity.
 */
size_t test_hex(uint8_t *out, size_t capacity, const char *hex);

#endif
