/* The least that a Cortex-M needs. Output and exit go by semihosting, to an emulator or a debugger. */
#ifndef FIRMWARE_BOARD_H
#define FIRMWARE_BOARD_H

/* The program, or the C library's start-up code. It runs once memory is initialised. */
_Noreturn void _start(void);

void board_print(const char *text);
_Noreturn void board_exit(int status);

#endif
