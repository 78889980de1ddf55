/* The paper's five table layouts for k*p, over one back end's field. */
#ifndef TESTS_BENCH_LAYOUTS_H
#define TESTS_BENCH_LAYOUTS_H

#include "gls254/types.h"

enum { LAYOUT_COUNT = 5 };

typedef void layout(gls254_xszt *r, const uint8_t k[32], const gls254_xszt *p);

/* 1DT-3, 1DT-4, 1DT-5, 2DT-2 and 2DT-3. */
extern layout *const layouts_pclmul[LAYOUT_COUNT], *const layouts_vpclmul256[LAYOUT_COUNT],
                                                       *const layouts_vpclmul[LAYOUT_COUNT];

#endif
