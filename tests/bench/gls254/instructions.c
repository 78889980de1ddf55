/* The cost in cycles of the instructions that bound GLS254, against a chain of one-cycle additions. */
#include <stdio.h>

#include "bench.h"
#include "common/cpu.h"

/* Times 1,000 copies of the text. */
#define TIMED(name, text)                                                                                    \
    static void name(void *context)                                                                          \
    {                                                                                                        \
        (void)context;                                                                                       \
        __asm__ volatile(".rept 1000\n" text "\n.endr\nvzeroupper"                                           \
                         :                                                                                   \
                         :                                                                                   \
                         : "rax", "xmm0", "xmm1", "xmm2", "xmm3");                                           \
    }

#define PRODUCT(r) "vpclmulqdq $0, %%" r "mm1, %%" r "mm2, %%" r "mm0\n"
#define CHAINED(r) "vpclmulqdq $0, %%" r "mm0, %%" r "mm0, %%" r "mm0\n"
#define SUM(r) "vxorps %%" r "mm1, %%" r "mm2, %%" r "mm3\n"
#define MIXED(r) PRODUCT(r) ".rept 4\n" SUM(r) ".endr"
#define WIDTH(r)                                                                                             \
    TIMED(r##_apart, PRODUCT(#r))                                                                            \
    TIMED(r##_chained, CHAINED(#r))                                                                          \
    TIMED(r##_sum, SUM(#r))                                                                                  \
    TIMED(r##_mixed, MIXED(#r))

TIMED(one_cycle, "add %%rdx, %%rax")
WIDTH(x)
WIDTH(y)
WIDTH(z)

int main(void)
{
    const unsigned base = CTF_CPU_AVX2 | CTF_CPU_PCLMUL;
    const struct {
        int bits;
        unsigned needs;
        void (*runs[4])(void *);
    } widths[] = {
        {128, base, {x_apart, x_chained, x_sum, x_mixed}},
        {256, base | CTF_CPU_VPCLMUL, {y_apart, y_chained, y_sum, y_mixed}},
        {512, base | CTF_CPU_VPCLMUL | CTF_CPU_AVX512, {z_apart, z_chained, z_sum, z_mixed}},
    };

    bench_heading("Carry-less multiplication, in cycles");
    printf("| bits | product | its latency | XOR | a product and four XORs | GHz "
           "|\n|---|---|---|---|---|---|\n");
    for (size_t w = 0; w < sizeof widths / sizeof *widths; w++) {
        bench_case cases[5] = {[4] = {.run = one_cycle}};

        if ((widths[w].needs & ~ctf_cpu_features()) != 0)
            continue;
        for (int i = 0; i < 4; i++)
            cases[i].run = widths[w].runs[i];
        bench_measure(cases, 5);
        printf("| %d |", widths[w].bits);
        for (int i = 0; i < 4; i++)
            printf(" %.2f |", cases[i].ns / cases[4].ns);
        printf(" %.2f |\n", 1000 / cases[4].ns);
    }
    return 0;
}
