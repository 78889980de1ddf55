/* The back end for RISC-V cores with carry-less multiplication: Zbc, or its subset Zbkc. gls254/config.h
 * explains these settings. */
#ifndef GLS254_RISCV64_ZBC_CONFIG_H
#define GLS254_RISCV64_ZBC_CONFIG_H

#define GLS254_CLMUL_HEADER "riscv64/zbc/clmul.h"
#define GLS254_GF_HEADER "riscv64/zbc/gf.h"
#define GLS254_FIELD_HEADER "gls254/field/tower.h"
#define GF_PRODUCT CTF_INLINE
#define GF_LINEAR_COST 42

#endif
