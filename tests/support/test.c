#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REPORTS = 20 };

static unsigned long checks, failures;
static uint64_t random_state = 254;

int test_check(int held, const char *what, const char *file, int line)
{
    checks++;
    if (!held && ++failures <= MOST_REPORTS)
        printf("%s:%d: failed: %s\n", file, line, what);
    return held;
}

static void print_hex(const char *label, const uint8_t *bytes, size_t len)
{
    printf("  %s ", label);
    for (size_t i = 0; i < len; i++)
        printf("%02x", bytes[i]);
    printf("\n");
}

int test_check_bytes(const void *got, const void *want, size_t len, const char *what, const char *file,
                     int line)
{
    int held = test_check(memcmp(got, want, len) == 0, what, file, line);

    if (!held && failures <= MOST_REPORTS) {
        print_hex("got ", got, len);
        print_hex("want", want, len);
    }
    return held;
}

int test_result(void)
{
    printf("%lu of %lu checks held\n", checks - failures, checks);
    return checks > 0 && failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int test_skip(const char *what, const char *need)
{
    printf("skipped: %s needs %s\n", what, need);
    return TEST_SKIPPED;
}

void test_seed(uint64_t seed)
{
    random_state = seed;
}

/* SplitMix64. */
uint64_t test_random(void)
{
    uint64_t z = random_state += 0x9E3779B97F4A7C15;

    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
}

void test_random_bytes(void *out, size_t len)
{
    for (size_t i = 0; i < len; i++)
        ((uint8_t *)out)[i] = (uint8_t)test_random();
}

size_t test_hex(uint8_t *out, size_t capacity, const char *hex)
{
    size_t digits = strcmp(hex, "-") == 0 ? 0 : strlen(hex);

    if (digits % 2 != 0 || digits / 2 > capacity || strspn(hex, "0123456789abcdefABCDEF") != digits) {
        printf("bad hex in a test: %s\n", hex);
        exit(EXIT_FAILURE);
    }
    for (size_t i = 0; i < digits / 2; i++)
        out[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    return digits / 2;
}
