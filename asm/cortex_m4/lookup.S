// Constant-time table look-ups.
#include "function.inc"

#define ENTRY r1
#define INDEX r2
#define COUNT r3

.macro TAKE_PAIR w0, w1, at
    ldrd r0, lr, [ENTRY, #\at]
    sel \w0, r0, \w0
    sel \w1, lr, \w1
.endm

// void NAME(fe *r, const void *first, uint32_t index, uint32_t count): r = the element that lies
// index*stride bytes from first, reading all count of them. count is a multiple of 4, below 256.
.macro LOOKUP name, stride
FUNCTION \name
    push {r0, r4-r8, r10, r11, lr}
    mov r0, #0x01010101
    mul INDEX, INDEX, r0
    mul COUNT, COUNT, r0
    sub INDEX, COUNT, INDEX
    // Every element is taken while COUNT >= INDEX, in all bytes alike: the last of them is the one wanted.
1:
  .irp i, 0, 1, 2, 3
    usub8 r0, COUNT, INDEX
    subs COUNT, COUNT, #0x01010101
    TAKE_PAIR r4, r5, \i*\stride
    TAKE_PAIR r6, r7, \i*\stride+8
    TAKE_PAIR r8, r10, \i*\stride+16
    TAKE_PAIR r11, r12, \i*\stride+24
  .endr
    add ENTRY, ENTRY, #4 * \stride
    bne 1b
    pop {r0}
    stm r0, {r4-r8, r10-r12}
    pop {r4-r8, r10, r11, pc}
END \name
.endm

LOOKUP gls254_m4_lookup_affine, 64
LOOKUP gls254_m4_lookup_point, 128
