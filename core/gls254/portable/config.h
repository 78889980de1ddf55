/* The back end for any processor with a constant-time integer multiplier. gls254/config.h explains these
 * settings. */
#ifndef GLS254_PORTABLE_CONFIG_H
#define GLS254_PORTABLE_CONFIG_H

#define GLS254_CLMUL_HEADER "gls254/portable/clmul.h"
#define GLS254_GF_HEADER "gls254/portable/gf.h"
#define GLS254_FIELD_HEADER "gls254/field/tower.h"
#define GF_LINEAR_COST 14

#endif
