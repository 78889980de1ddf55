#include "xsave.h"

#include "test.h"
#include <cpuid.h>
#include <immintrin.h>
#include <string.h>

enum { MXCSR_OFFSET = 24, XMM_OFFSET = 160, IN_USE_OFFSET = 512, XSAVE_LEAF = 0xD };

/* Each component holds len bytes of count registers, which lie stride bytes apart in a ct_vectors. */
static const struct component {
    int number;
    size_t first, stride, count, len;
} components[] = {
    {XSAVE_SSE, offsetof(ct_vectors, vector[0][0]), 64, 16, 16},
    {XSAVE_YMM_HIGH, offsetof(ct_vectors, vector[0][16]), 64, 16, 16},
    {XSAVE_ZMM_HIGH, offsetof(ct_vectors, vector[0][32]), 64, 16, 32},
    {XSAVE_ZMM_16_TO_31, offsetof(ct_vectors, vector[16][0]), 64, 16, 64},
    {XSAVE_OPMASK, offsetof(ct_vectors, opmask), 8, 8, 8},
};

/* Where register i of a component lies in the area. Asking the CPU is slow, so the answer is kept. */
static size_t offset_of(const struct component *component, size_t i)
{
    static unsigned offsets[XSAVE_ZMM_16_TO_31 + 1] = {[XSAVE_SSE] = XMM_OFFSET};
    unsigned size, flags, reserved;

    if (offsets[component->number] == 0)
        __cpuid_count(XSAVE_LEAF, component->number, size, offsets[component->number], flags, reserved);
    return offsets[component->number] + i * component->len;
}

/* A component that is not in use is all zero, whatever the area holds. */
void ct_xsave_unpack(ct_vectors *registers, const ct_xsave_area *area)
{
    memset(registers, 0, sizeof *registers);
    for (const struct component *c = components; c < components + COUNT(components); c++)
        for (size_t i = 0; i < c->count && (area->bytes[IN_USE_OFFSET] >> c->number & 1); i++)
            memcpy((uint8_t *)registers + c->first + i * c->stride, &area->bytes[offset_of(c, i)], c->len);
}

__attribute__((target("xsave"))) void ct_xsave_pack(ct_xsave_area *area, const ct_vectors *registers)
{
    const uint32_t mxcsr = _MM_MASK_MASK; /* no exception traps */

    memset(area, 0, sizeof *area);
    memcpy(&area->bytes[MXCSR_OFFSET], &mxcsr, sizeof mxcsr);
    area->bytes[IN_USE_OFFSET] = (uint8_t)(_xgetbv(0) & XSAVE_VECTORS);
    for (const struct component *c = components; c < components + COUNT(components); c++)
        for (size_t i = 0; i < c->count && (area->bytes[IN_USE_OFFSET] >> c->number & 1); i++)
            memcpy(&area->bytes[offset_of(c, i)], (const uint8_t *)registers + c->first + i * c->stride,
                   c->len);
}
