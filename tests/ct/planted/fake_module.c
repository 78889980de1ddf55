#include "fake_module.h"

#include "provider/common/declassify.h"
#include <immintrin.h>

static volatile uint32_t words[2];

static uint32_t branch_after_declassifying(const uint32_t *secret, size_t which)
{
    words[0] = words[1] = *secret;
    prov_declassify((const void *)&words[which], sizeof words[which]);
    if (words[0] & 1)
        _mm_lfence();
    return words[1] + 1;
}

uint32_t planted_declassifies(const uint32_t *secret)
{
    return branch_after_declassifying(secret, 0);
}

uint32_t planted_declassifies_too_little(const uint32_t *secret)
{
    return branch_after_declassifying(secret, 1);
}

uint32_t planted_leaves_stack(const uint32_t *secret)
{
    volatile uint32_t copy = *secret;

    return copy + 1;
}

uint32_t planted_leaves_register(const uint32_t *secret)
{
    __asm__ volatile("movd %0, %%xmm9" : : "r"(*secret) : "xmm9");
    return *secret + 1;
}
