/* What the two benchmarks of ctcurves share. */
#ifndef TESTS_BENCH_CURVES_LOADING_H
#define TESTS_BENCH_CURVES_LOADING_H

#include <stddef.h>

/* The back ends that are timed: the fastest that this CPU runs, and the one before it if that is `adx`. The
 * slower comes first. Returns how many there are, and leaves this program on the fastest. */
enum { MOST_BACKENDS = 2 };
size_t timed_backends(const char *names[MOST_BACKENDS]);

/* A new library context with the default provider, and a copy of the module that runs on backend number
 * `index` of those. A module chooses its back end once, so each needs a file of its own. */
struct ossl_lib_ctx_st *load_module(size_t index);

/* Exits unless it held. */
void require(int held);

#endif
