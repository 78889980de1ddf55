/* One leak of each kind, named as check_secrets.py must report it. */
#include "check.h"

static volatile uint64_t secret, result;

static void prepare(ct_input kind)
{
    secret = kind == CT_RANDOM ? test_random() | 1 : 2;
}

/* Both ways have the same length, and touch the same memory. */
static void branch(void)
{
    if (secret & 1)
        __asm__ volatile("nop /* odd */");
    else
        __asm__ volatile("nop /* even */");
}

static void address(void)
{
    static volatile uint8_t table[2];

    result = table[secret & 1];
}

static void division(void)
{
    result = UINT32_MAX / (uint32_t)secret;
}

/* One bit stays, which every random secret shares. */
static void residue(void)
{
    volatile uint64_t copies[64];

    copies[0] = secret & 1;
    result = copies[0];
}

#if defined(__arm__)
static void helper(void)
{
    result = UINT64_MAX / secret;
}
#elif defined(__aarch64__)
static void product(void)
{
    result = secret * secret;
}
#endif

#define PLANTED(leak) {.name = #leak, .prepare = prepare, .run = (leak), .checks = CT_TIMING}

void ct_subject(void)
{
    static const ct_operation operations[] = {
        PLANTED(branch),
        PLANTED(address),
        PLANTED(division),
#if defined(__arm__)
        PLANTED(helper),
#elif defined(__aarch64__)
        PLANTED(product),
#endif
    };

    for (size_t i = 0; i < COUNT(operations); i++)
        ct_check(&operations[i]);
    ct_check(&(ct_operation){
        .name = "residue", .prepare = prepare, .run = residue, .checks = CT_RESIDUE, .planted = CT_RESIDUE});
}
