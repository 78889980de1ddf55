/* The back end for the Cortex-M4. gls254/config.h explains these settings. */
#ifndef GLS254_CORTEX_M4_CONFIG_H
#define GLS254_CORTEX_M4_CONFIG_H

#define GLS254_GF_HEADER "gls254/field/gf127_words.h"
#define GLS254_FIELD_HEADER "cortex_m4/field.h"
#define FE_HAS_MUL
#define FE_HAS_SQR
#define GF_LINEAR_COST 42

/* For a boot loader, only the group formulas are compiled for speed, and all around them for size. */
#ifdef GLS254_VERIFY_ONLY
#define GLS254_FORMULA static __attribute__((hot, unused))
#define GLS254_ROUTINE static __attribute__((cold, unused))
#endif

#endif
