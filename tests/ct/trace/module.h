/* The provider module under test, among the loaded objects. */
#ifndef TESTS_CT_TRACE_MODULE_H
#define TESTS_CT_TRACE_MODULE_H

#include <stddef.h>
#include <stdint.h>

/* A loaded module: its code, and its hidden function prov_declassify(bytes, len). */
typedef struct {
    uintptr_t start, end, declassify;
} ct_module;

/* Finds the loaded object that has that function. All members are zero if there is none. */
ct_module ct_find_module(void);

#endif
