/* Times the workload on a Cortex-M board, and measures its stack. An emulator's ticks are no cycles. */
#include <stdint.h>
#include <stdio.h>

#include "workload.h"

/* SysTick counts processor cycles down, in 24 bits: enough for any one operation. */
typedef struct {
    uint32_t control, reload, value;
} systick_registers;

enum { SYSTICK_ENABLE = 1, SYSTICK_PROCESSOR_CLOCK = 4, SYSTICK_MASK = 0xFFFFFF };

extern volatile systick_registers board_systick;

static unsigned long mean_ticks(const bench_case *c)
{
    unsigned long total = 0;

    for (int i = 0; i < WORKLOAD_SIGNATURES; i++) {
        uint32_t start = board_systick.value;

        c->run(c->context);
        total += (start - board_systick.value) & SYSTICK_MASK;
    }
    return total / WORKLOAD_SIGNATURES;
}

/* Paints the free stack, runs the case, and finds the deepest word that changed. */
static unsigned stack_bytes(const bench_case *c)
{
    enum { PAINT = 0x5AC3A53C, PAINTED_WORDS = 8192 };
    volatile uint32_t *top;
    int depth = PAINTED_WORDS;

    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (int i = 1; i <= PAINTED_WORDS; i++)
        top[-i] = PAINT;
    c->run(c->context);
    while (depth > 0 && top[-depth] == PAINT)
        depth--;
    return (unsigned)depth * sizeof *top;
}

void workload_report(bench_case *cases, size_t count)
{
    board_systick.reload = SYSTICK_MASK;
    board_systick.value = 0;
    board_systick.control = SYSTICK_ENABLE | SYSTICK_PROCESSOR_CLOCK;
    printf("| operation | SysTick cycles | stack bytes |\n|---|--:|--:|\n");
    for (size_t i = 0; i < count; i++)
        printf("| %s | %lu | %u |\n", cases[i].name, mean_ticks(&cases[i]), stack_bytes(&cases[i]));
}
