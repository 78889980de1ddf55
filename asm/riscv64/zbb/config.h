/* The back end for RISC-V cores without carry-less multiplication, such as the SiFive U74. gls254/config.h
 * explains these settings. */
#ifndef GLS254_RISCV64_ZBB_CONFIG_H
#define GLS254_RISCV64_ZBB_CONFIG_H

#define GLS254_GF_HEADER "riscv64/zbb/gf.h"
#define GLS254_FIELD_HEADER "riscv64/zbb/field.h"
#define FE_HAS_MUL
#define GF_LINEAR_COST 14

#endif
