/* The operations that run several group computations side by side, one in each lane. */
#ifndef GLS254_X86_64_LANES_H
#define GLS254_X86_64_LANES_H

#include "gls254/types.h"

/* As in backend.h. The first two leave a part in each lane: the result is the sum of the even ones, plus mu
 * times the sum of the odd ones. mul_generator needs the full tables. */
typedef struct {
    void (*mul_generator)(gls254_xszt *parts, const gls254_digits *k);
    void (*sum_var)(gls254_xszt *parts, const gls254_term *terms, size_t count);
    void (*mul_challenges_var)(gls254_xszt *r, const gls254_challenge *challenges);
} gls254_lane_ops;

extern const gls254_lane_ops gls254_two_lanes, gls254_four_lanes;

#endif
