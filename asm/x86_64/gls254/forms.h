/* What the configurations of the x86-64 back ends share. Each holds field elements in up to three forms, with
 * a source file for each, since the names of the field's functions are the same in all:
 *
 *   one at a time        in a 256-bit register; the back end names its header in GLS254_SINGLE_FIELD_HEADER
 *   GLS254_IN_LANES      one in each 128-bit lane of a pair of registers
 *   GLS254_IN_PLANES     one in each 64-bit word of four registers
 *
 * A source file defines one of those two beside GLS254_CONFIG. The back end's widest registers have
 * GLS254_WIDEST_LANES lanes, and LANES is the number in those that the source file uses. */
#ifndef GLS254_X86_64_FORMS_H
#define GLS254_X86_64_FORMS_H

#define GLS254_FORMULA CTF_INLINE

#if defined(GLS254_IN_LANES)
#define GLS254_GF_HEADER "x86_64/gls254/gf_lanes.h"
#define GLS254_FIELD_HEADER "x86_64/gls254/field_lanes.h"
#elif defined(GLS254_IN_PLANES)
#define GLS254_GF_HEADER "x86_64/gls254/gf_planes.h"
#define GLS254_FIELD_HEADER "x86_64/gls254/field_planes.h"
#else
#define GLS254_FIELD_HEADER GLS254_SINGLE_FIELD_HEADER
#endif

#ifdef GLS254_GF_HEADER
#define LANES GLS254_WIDEST_LANES
#define FE_HAS_MASK
#define FE_HAS_MUL
#else
#define LANES 2
#endif

#endif
