/* A field back end with no arithmetic of its own: an element is a handle, and machine.py does each operation
 * in whatever ring it likes. The shipped formulas are compiled over it unchanged. */
#ifndef TESTS_PROOFS_SYMBOLIC_H
#define TESTS_PROOFS_SYMBOLIC_H

#include "common/ct.h"

typedef uint32_t handle;

/* Returns the handle of the result, or the answer to a question. `data` is bytes to read or write. */
handle (*operate)(const char *operation, handle a, handle b, const void *data);

/* Lets machine.py call a static function. */
#define EXPORT(function) __typeof__(function) *const export_##function = function

#endif
