#define WEIGHT 2
#include "symbolic_x8.h"

#include "x86_64/curves/ifma/ladder_step.h"

static void step(handle lanes[8], int second, int a24)
{
    fe_loose state;

    set_loose(&state, lanes, 1, 1);
    ladder_step(&state, (uint64_t)second, (uint64_t)a24);
    get_lanes(lanes, &state, 1);
}

EXPORT(step);
