/* The XSAVE area in its standard form, as the instruction gives it (Intel SDM volume 1, 13.4). */
#ifndef TESTS_CT_TRACE_XSAVE_H
#define TESTS_CT_TRACE_XSAVE_H

#include <stdint.h>

enum { XSAVE_SSE = 1, XSAVE_YMM_HIGH = 2, XSAVE_OPMASK = 5, XSAVE_ZMM_HIGH = 6, XSAVE_ZMM_16_TO_31 = 7 };
enum {
    XSAVE_VECTORS = 1 << XSAVE_SSE | 1 << XSAVE_YMM_HIGH | 1 << XSAVE_OPMASK | 1 << XSAVE_ZMM_HIGH |
                    1 << XSAVE_ZMM_16_TO_31
};

typedef struct {
    _Alignas(64) uint8_t bytes[4096]; /* enough for the components above */
} ct_xsave_area;

typedef struct {
    uint8_t vector[32][64];
    uint64_t opmask[8];
} ct_vectors;

/* Unpacks the vector and mask registers. Those that the CPU lacks are zero. */
void ct_xsave_unpack(ct_vectors *registers, const ct_xsave_area *area);
/* The reverse, for those that the CPU has. Floating-point settings are as a program starts with them. */
void ct_xsave_pack(ct_xsave_area *area, const ct_vectors *registers);

#endif
