#include "xsave.h"

#include <cpuid.h>
#include <string.h>

enum { XMM_OFFSET = 160, IN_USE_OFFSET = 512, XSAVE_LEAF = 0xD };

/* Spreads a component over count registers, stride bytes apart. One that is not in use is all zero. */
static void unpack(void *first, size_t stride, size_t count, size_t len, const ct_xsave_area *area,
                   int component)
{
    unsigned offset = XMM_OFFSET, size, flags, reserved;

    if (!(area->bytes[IN_USE_OFFSET] >> component & 1))
        return;
    if (component != XSAVE_SSE)
        __cpuid_count(XSAVE_LEAF, component, size, offset, flags, reserved);
    for (size_t i = 0; i < count; i++)
        memcpy((uint8_t *)first + i * stride, &area->bytes[offset + i * len], len);
}

void ct_xsave_unpack(uint8_t vector[32][64], uint64_t opmask[8], const ct_xsave_area *area)
{
    memset(vector, 0, 32 * sizeof vector[0]);
    memset(opmask, 0, 8 * sizeof opmask[0]);
    unpack(&vector[0][0], 64, 16, 16, area, XSAVE_SSE);
    unpack(&vector[0][16], 64, 16, 16, area, XSAVE_YMM_HIGH);
    unpack(&vector[0][32], 64, 16, 32, area, XSAVE_ZMM_HIGH);
    unpack(&vector[16][0], 64, 16, 64, area, XSAVE_ZMM_16_TO_31);
    unpack(opmask, 8, 8, 8, area, XSAVE_OPMASK);
}
