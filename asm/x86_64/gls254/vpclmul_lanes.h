/* The operations of the vpclmul back end that run two group computations side by side. */
#ifndef GLS254_X86_64_VPCLMUL_LANES_H
#define GLS254_X86_64_VPCLMUL_LANES_H

#include "gls254/types.h"

/* As mul_generator and sum_var of backend.h, whose result is r[0] + mu*r[1]. The first needs the full tables.
 */
void gls254_lanes_mul_generator(gls254_xszt r[2], const gls254_digits *k);
void gls254_lanes_sum_var(gls254_xszt r[2], const gls254_term *terms, size_t count);

void gls254_lanes_mul_challenges_var(gls254_xszt r[2], const uint64_t c0[2], const uint64_t c1[2],
                                     const gls254_affine *const q[2]);

#endif
