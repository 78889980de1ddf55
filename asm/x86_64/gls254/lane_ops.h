/* The operations that run several group computations side by side, one in each lane. */
#ifndef GLS254_X86_64_LANE_OPS_H
#define GLS254_X86_64_LANE_OPS_H

#include "gls254/types.h"

typedef struct {
    /* As in backend.h, but they leave a part in each lane: the result is the sum of the even ones, plus mu
     * times the sum of the odd ones. mul_generator is NULL with small tables. With onto_parts, count is a
     * multiple of 4, and the sum is added to the parts that are there. */
    void (*mul_generator)(gls254_xszt *parts, const gls254_digits *k);
    void (*sum_var)(gls254_xszt *parts, const gls254_term *terms, size_t count, int onto_parts);
    /* Multiplies each point by k[0] + mu*k[1], where k[h] = 2*v - (2^bits - 1) for the top bits v of its
     * windows[h]. bits is even, from 2 to 64. */
    void (*mul_each)(gls254_xszt *points, const uint64_t windows[][2], int bits);
} gls254_lane_ops;

extern const gls254_lane_ops gls254_two_lanes, gls254_four_lanes;

#endif
