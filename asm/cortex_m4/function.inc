// What the assembly files share. None of them uses r9, or the floating-point unit.
    .syntax unified
    .thumb

// Each function has its own section, for --gc-sections.
.macro LOCAL_FUNCTION name
    .section .text.\name, "ax", %progbits
    .balign 4
    .type \name, %function
\name:
.endm

.macro FUNCTION name
    .global \name
    .hidden \name
    LOCAL_FUNCTION \name
.endm

.macro END name
    .size \name, . - \name
.endm

// a += b, for the four words of an element of GF(2^127).
.macro EOR4 a0, a1, a2, a3, b0, b1, b2, b3
    eor \a0, \a0, \b0
    eor \a1, \a1, \b1
    eor \a2, \a2, \b2
    eor \a3, \a3, \b3
.endm
