/* For secrets.c: a branch on a secret, and each place in which one can stay. Left there it must be found, and
 * after the same work under CTF_WITH_SECRETS it must be gone. */
#include "check.h"
#include "common/secrets.h"

static volatile uint64_t secret;
static void (*volatile leak)(void);

static void prepare(ct_input kind)
{
    secret = kind == CT_RANDOM ? test_random() : 0;
}

static void in_stack(void)
{
    volatile uint64_t copies[32];

    for (size_t i = 0; i < COUNT(copies); i++)
        copies[i] = secret;
}

/* The same for every random secret. */
static void in_one_bit(void)
{
    volatile uint64_t copies[32];

    for (size_t i = 0; i < COUNT(copies); i++)
        copies[i] = secret != 0;
}

#ifdef __x86_64__
#define IN_REGISTER(name)                                                                                    \
    static void in_##name(void)                                                                              \
    {                                                                                                        \
        __asm__ volatile("movq %0, %%" #name : : "m"(secret) : #name);                                       \
    }
#define EACH_REGISTER(X)                                                                                     \
    X(rax) X(rcx) X(rdx) X(r8) X(r9) X(r10) X(r11) X(xmm0) X(xmm1) X(xmm2) X(xmm3) X(xmm4) X(xmm5)
EACH_REGISTER(IN_REGISTER)

/* Windows has a callee restore only the low half of this register. */
static void in_high_half(void)
{
    __asm__ volatile("vinsertf128 $1, %0, %%ymm15, %%ymm15" : : "x"((double)secret));
}
#endif

#ifdef _WIN64
/* The 32 bytes above its return address are a callee's to use: its home area. */
static void in_home_area(void)
{
    for (int i = 0; i < 4; i++)
        ((volatile uint64_t *)__builtin_dwarf_cfa())[i] = secret;
}
#endif

static void branch(void)
{
    if (secret != 0)
        secret = 0;
}

static void bare(void)
{
    leak();
    __asm__ volatile(""); /* no tail call */
}

static void cleaned(void)
{
    CTF_WITH_SECRETS(1024, leak());
}

static void check_place(const char *name, void (*place)(void))
{
    ct_operation operation = {.name = name, .prepare = prepare, .run = cleaned, .checks = CT_RESIDUE};

    leak = place;
    ct_check(&operation);
    operation.run = bare;
    operation.planted = CT_RESIDUE;
    ct_check(&operation);
}

#define CHECK_PLACE(name) check_place(#name, in_##name);

void ct_subject(void)
{
    ct_check(&(ct_operation){
        .name = "branch", .prepare = prepare, .run = branch, .checks = CT_STEP, .planted = CT_STEP});
    CHECK_PLACE(stack)
    CHECK_PLACE(one_bit)
#ifdef __x86_64__
    EACH_REGISTER(CHECK_PLACE)
    if (ctf_cpu_features() & CTF_CPU_AVX2)
        CHECK_PLACE(high_half)
#endif
#ifdef _WIN64
    CHECK_PLACE(home_area)
#endif
}
