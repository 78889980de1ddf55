// Squares in GF(2^127) and GF(2^254). Results may alias inputs.
#include "function.inc"

// Exchanges the bits of y under mask with those of x that lie n places higher.
.macro SWAP_BITS x, y, n, mask
    eor r12, \y, \x, lsr #\n
    and r12, r12, #\mask
    eor \y, \y, r12
    eor \x, \x, r12, lsl #\n
.endm

// hi:lo = x on the even bits and y on the odd ones. hi is neither x nor y. Clobbers those, and r12.
.macro INTERLEAVE lo, hi, x, y
    SWAP_BITS \x, \y, 1, 0x55555555
    SWAP_BITS \x, \y, 2, 0x33333333
    SWAP_BITS \x, \y, 4, 0x0F0F0F0F
    SWAP_BITS \x, \y, 8, 0x00FF00FF
    pkhtb \hi, \y, \x, asr #16
    pkhbt \lo, \x, \y, lsl #16
.endm

// Squares four words in place, with one spare register. Reducing first, by z^128 = z^64 + z, leaves
// w0^2 + z*(w2 + w3)^2 + z^64*((w1 + w2 + w3)^2 + z*w3^2), and p^2 + z*q^2 interleaves p and q.
.macro SQUARE w0, w1, w2, w3, spare
    eor \spare, \w2, \w3
    eor \w2, \w1, \spare
    INTERLEAVE \w0, \w1, \w0, \spare
    mov.w \spare, \w3
    INTERLEAVE \w2, \w3, \w2, \spare
.endm

// void gls254_m4_gf_sqr(gf *r, const gf *a)
FUNCTION gls254_m4_gf_sqr
    push {r4, lr}
    ldm r1, {r1-r4}
    SQUARE r1, r2, r3, r4, lr
    stm r0!, {r1-r4}
    pop {r4, pc}
END gls254_m4_gf_sqr

// void gls254_m4_fe_sqr(fe *r, const fe *a): (a0 + u*a1)^2 = (a0 + a1)^2 + u*a1^2.
FUNCTION gls254_m4_fe_sqr
    push {r4-r8, lr}
    ldm r1, {r1-r8}
    EOR4 r1, r2, r3, r4, r5, r6, r7, r8
    SQUARE r1, r2, r3, r4, lr
    SQUARE r5, r6, r7, r8, lr
    stm r0, {r1-r8}
    pop {r4-r8, pc}
END gls254_m4_fe_sqr
