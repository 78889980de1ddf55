#include "x86_64/gls254/lanes_two.h"

#include "x86_64/gls254/lane_operations.h"

const gls254_lane_ops gls254_two_lanes = {LANE_OPERATIONS};
