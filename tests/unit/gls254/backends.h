/* Runs a test program's checks on the back end that its argument names, or on each that the CPU can run. */
#ifndef TESTS_GLS254_BACKENDS_H
#define TESTS_GLS254_BACKENDS_H

#include <gls254/group.h>
#include <stdio.h>
#include <string.h>

#include "gls254/backend.h"
#include "test.h"

static int run_on_backends(const char *only, void (*checks)(void))
{
    int ran = 0;

    for (const gls254_backend_ops *const *b = gls254_backends; *b != NULL; b++) {
        if (only != NULL && strcmp(only, (*b)->name) != 0)
            continue;
        if (!gls254_use_backend(*b)) {
            printf("skipped: this CPU cannot run %s\n", (*b)->name);
            continue;
        }
        printf("back end %s\n", gls254_backend());
        checks();
        ran = 1;
    }
    return ran ? test_result() : TEST_SKIPPED;
}

#endif
