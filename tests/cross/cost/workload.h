/* The operations whose cost is reported for each processor. workload.c holds main. */
#ifndef TESTS_CROSS_COST_WORKLOAD_H
#define TESTS_CROSS_COST_WORKLOAD_H

#include "bench.h"

/* Verification takes variable time, and goes round this many signatures. */
enum { WORKLOAD_SIGNATURES = 8 };

/* Measures and prints the cases. There is one of these for each kind of clock. */
void workload_report(bench_case *cases, size_t count);

#endif
