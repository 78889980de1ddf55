/* The field on the Cortex-M4: products, squares and look-ups are in assembly. */
#ifndef GLS254_CORTEX_M4_FIELD_H
#define GLS254_CORTEX_M4_FIELD_H

#include "gls254/field/tower.h"

#define FE_HAS_LOOKUP

void gf_mul(gf *r, const gf *a, const gf *b) __asm__("gls254_m4_gf_mul");
void gf_sqr(gf *r, const gf *a) __asm__("gls254_m4_gf_sqr");
void fe_mul(fe *r, const fe *a, const fe *b) __asm__("gls254_m4_fe_mul");
void fe_sqr(fe *r, const fe *a) __asm__("gls254_m4_fe_sqr");
void gls254_m4_lookup_affine(fe *r, const void *first, uint32_t index, uint32_t count);
void gls254_m4_lookup_point(fe *r, const void *first, uint32_t index, uint32_t count);

/* stride is the size of an affine or of a full point, and count is a multiple of 4. */
CTF_INLINE void fe_lookup(fe *r, const void *first, size_t stride, uint32_t count, fe_mask index)
{
    (stride == sizeof(gls254_affine) ? gls254_m4_lookup_affine : gls254_m4_lookup_point)(r, first, index,
                                                                                         count);
}

#endif
