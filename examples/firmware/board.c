#include "board.h"

#include <stdint.h>
#include <string.h>

enum { SYS_WRITE0 = 0x04, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026, FAULT_STATUS = 70 };

enum { CPACR_FPU_ACCESS = 0xF << 20 };

/* From board.ld. */
extern volatile uint32_t board_cpacr;
extern char board_data[], board_data_end[], board_data_image[], __bss_start__[], __bss_end__[], __stack[];

static void semihost(uint32_t operation, const void *argument)
{
    __asm__ volatile("mov r0, %0; mov r1, %1; bkpt 0xAB"
                     :
                     : "r"(operation), "r"(argument)
                     : "r0", "r1", "memory");
}

void board_print(const char *text)
{
    semihost(SYS_WRITE0, text);
}

void board_exit(int status)
{
    for (;;)
        semihost(SYS_EXIT_EXTENDED, (uint32_t[]){APPLICATION_EXIT, (uint32_t)status});
}

void board_reset(void)
{
#ifdef __ARM_FP
    board_cpacr |= CPACR_FPU_ACCESS;
    __asm__ volatile("dsb; isb" : : : "memory");
#endif
    memcpy(board_data, board_data_image, (uintptr_t)board_data_end - (uintptr_t)board_data);
    memset(__bss_start__, 0, (uintptr_t)__bss_end__ - (uintptr_t)__bss_start__);
    _start();
}

static void fault(void)
{
    board_print("processor fault\n");
    board_exit(FAULT_STATUS);
}

/* No interrupt is enabled, and every other fault escalates to the hard fault. */
__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {__stack, board_reset, fault, fault};
