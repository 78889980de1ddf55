#ifndef TESTS_CROSS_TRACE_RESIDUE_H
#define TESTS_CROSS_TRACE_RESIDUE_H

#include "check.h"

/* The secrets of a check, in order. The first run may choose a back end and measure its stack, so it does not
 * count. All the others must leave the same behind. The sparse secret shows a mask or a high word that is the
 * same for nearly all random ones. */
enum { RESIDUE_RUNS = 6 };
extern const ct_input residue_inputs[RESIDUE_RUNS];

/* Whether what the operation leaves on the stack depends on its secret, the top `ignored` bytes aside. */
int leaves_residue(const ct_operation *operation, size_t ignored);

#endif
