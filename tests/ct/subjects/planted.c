/* Faults that the checks must catch, and a clean operation that they must pass. */
#include "check.h"

#include "common/ct.h"
#include <immintrin.h>
#include <string.h>

static uint32_t secret[8], result[8];
static int table[256];

static void prepare(ct_input kind)
{
    memset(secret, kind == CT_INVALID ? 0xFF : 0, sizeof secret);
    if (kind == CT_RANDOM)
        test_random_bytes(secret, sizeof secret);
}

static void clean(void)
{
    result[0] = secret[0] * secret[1];
}

static void branch(void)
{
    clean();
    if (secret[0] & 1)
        for (int i = 0; i < 64; i++)
            _mm_lfence();
}

static void indexed(void)
{
    result[0] = secret[0] + (uint32_t)((volatile int *)table)[secret[1] & 0xFF];
}

__attribute__((target("avx2"))) static void gather(void)
{
    __m256i index = _mm256_srli_epi32(_mm256_loadu_si256((const void *)secret), 24);

    _mm256_storeu_si256((void *)result, _mm256_i32gather_epi32(table, index, 4));
}

/* Only the upper half of the mask is secret. */
__attribute__((target("avx2"))) static void sign_mask(void)
{
    __m256i mask = _mm256_set_epi32((int)secret[0], 0, 0, 0, 0, 0, 0, 0);

    _mm256_storeu_si256((void *)result, _mm256_maskload_epi32(table, mask));
}

__attribute__((target("avx512f"))) static void opmask(void)
{
    _mm512_mask_storeu_epi32(table, (__mmask16)secret[0], _mm512_setzero_si512());
}

static void stack_residue(void)
{
    volatile uint32_t copy = secret[0];

    result[0] = copy;
}

static void register_residue(void)
{
    __asm__ volatile("movd %0, %%xmm9" : : "r"(secret[0]) : "xmm9");
}

static void deep_stack(void)
{
    uint8_t frame[32 * 1024];

    ctf_wipe(frame, sizeof frame);
}

static void check(const char *name, void (*run)(void), unsigned checks, unsigned planted)
{
    ct_check(&(ct_operation){name, prepare, run, CT_STORAGE(secret, result), checks, planted});
}

static void plant(const char *name, void (*run)(void), unsigned checks)
{
    check(name, run, checks, checks);
}

void ct_subject(void)
{
    test_random_bytes(table, sizeof table);
    check("clean", clean, CT_TIMING | CT_RESIDUE | CT_DEPTH, 0);
    plant("branch", branch, CT_TIMING);
    plant("index", indexed, CT_TAINT | CT_STEP);
    plant("stack residue", stack_residue, CT_RESIDUE);
    plant("register residue", register_residue, CT_RESIDUE);
    plant("deep stack", deep_stack, CT_DEPTH);
    if (__builtin_cpu_supports("avx2")) {
        plant("gather", gather, CT_STEP);
        plant("sign mask", sign_mask, CT_STEP);
    }
    if (__builtin_cpu_supports("avx512f"))
        plant("opmask", opmask, CT_STEP);
}
