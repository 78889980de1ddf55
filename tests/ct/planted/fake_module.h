/* Stands in for a provider module, with faults that the checks must catch. Each call gives *secret + 1. */
#ifndef TESTS_CT_PLANTED_FAKE_MODULE_H
#define TESTS_CT_PLANTED_FAKE_MODULE_H

#include <stdint.h>

typedef uint32_t planted_call(const uint32_t *secret);

/* The first declassifies one word before it branches on it. The second declassifies the wrong one. */
__attribute__((visibility("default"))) planted_call planted_declassifies, planted_declassifies_too_little,
    planted_leaves_stack, planted_leaves_register;

#endif
