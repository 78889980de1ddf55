/* The operations that are timed, ours and crrl's. Each call takes the next of many distinct keys and
 * messages, so that no predictor learns a verification by heart. */
#ifndef TESTS_BENCH_WORKLOAD_H
#define TESTS_BENCH_WORKLOAD_H

#include "crrl.h"

enum { WORKLOAD_ROWS = 7, WORKLOAD_BATCH = 64 };

typedef struct {
    const char *name;
    void (*ours)(void *);
    int ours_per_call;
    /* The context is a variant, as an integer: crrl is credited with the fastest. */
    void (*theirs)(void *);
    int their_variants;
} workload_row;

extern const workload_row workload[WORKLOAD_ROWS];

/* Makes the inputs, and checks that both sides give the same outputs for them. */
void workload_prepare(crrl peer);

#endif
