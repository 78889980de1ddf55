/* GF(2^127) in portable C. */
#ifndef GLS254_PORTABLE_GF_H
#define GLS254_PORTABLE_GF_H

#include "gls254/field/gf127_product.h"
#include "gls254/field/gf127_square.h"

#endif
