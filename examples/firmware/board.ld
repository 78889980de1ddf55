/* A Cortex-M program in flash. The link defines flash_start, flash_size and ram_size. */
MEMORY
{
    FLASH (rx) : ORIGIN = flash_start, LENGTH = flash_size
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = ram_size
}

ENTRY(board_reset)

/* Registers of the core. */
board_cpacr = 0xE000ED88;
board_systick = 0xE000E010;

SECTIONS
{
    .text : {
        KEEP(*(.vectors))
        *(.text*)
        KEEP(*(.init))
        KEEP(*(.fini))
        *(.rodata*)
    } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .data : ALIGN(8) {
        board_data = .;
        *(.data*)
        board_data_end = .;
    } > RAM AT > FLASH
    board_data_image = LOADADDR(.data);
    .bss : ALIGN(8) {
        __bss_start__ = .;
        *(.bss* COMMON)
        . = ALIGN(8);
        __bss_end__ = .;
    } > RAM
    end = .;
    __end__ = .;
    __stack = ORIGIN(RAM) + LENGTH(RAM);
}
