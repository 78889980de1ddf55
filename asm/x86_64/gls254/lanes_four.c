#include "x86_64/gls254/lanes_four.h"

#include "x86_64/gls254/lane_products.h"
#include "x86_64/gls254/lane_sums.h"
#include "x86_64/gls254/lanes.h"

const gls254_lane_ops gls254_four_lanes = {lanes_mul_generator, lanes_sum_var, lanes_mul_each};
