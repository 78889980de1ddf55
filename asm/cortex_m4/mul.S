// Products in GF(2^127) and GF(2^254). Elements are little-endian words, reduced to 128 bits a half.
// Three levels of Karatsuba lead to 27 products of 32-bit polynomials. No branch depends on data.
#include "function.inc"

// A word splits into four classes: class i holds the bits at positions i mod 4.
#define CLASS(i) (0x11111111 << (i))
#define A0 r0
#define B0 r1
#define A1 r2
#define B1 r3
#define A2 r4
#define B2 r5
#define A3 r6
#define B3 r7
#define LO r8
#define HI r10
#define SUM_LO r11
#define SUM_HI r12
#define ONE lr

.macro KEEP_CLASS i, lo, hi
    and \lo, \lo, CLASS(\i)
    and \hi, \hi, CLASS(\i)
.endm

// HI:LO = A3 * B3 as polynomials, in 48 cycles. Clobbers all but ONE. Given a slot, it first stores the old
// HI:LO there, between other instructions, where a store takes one cycle.
//
// In the integer product of classes i and j, each 4-bit column counts ones, and its low bit is the parity.
// The counts rise to 8 and fall again, and peak one column higher if i + j > 3. Products may be summed as
// integers while no column passes 15: two with different peaks can be, and a mask takes the columns back
// to 0 or 1. Between two with the same peak, masking the high word is enough: it holds that column's 8.
.macro CLMUL32 slot
    and A0, A3, CLASS(0)
  .ifnb \slot
    str.w LO, [sp, #\slot]
  .endif
    and B0, B3, CLASS(0)
  .ifnb \slot
    str.w HI, [sp, #\slot + 4]
  .endif
    and A1, A3, CLASS(1)
    and B1, B3, CLASS(1)
    and A2, A3, CLASS(2)
    and B2, B3, CLASS(2)
    KEEP_CLASS 3, A3, B3

    umull LO, HI, A0, B1
    umlal LO, HI, A2, B3
    umull SUM_LO, SUM_HI, A1, B0
    umlal SUM_LO, SUM_HI, A3, B2
    eor LO, LO, SUM_LO
    eor HI, HI, SUM_HI
    KEEP_CLASS 1, LO, HI

    umull SUM_LO, SUM_HI, A0, B0
    umlal SUM_LO, SUM_HI, A2, B2
    KEEP_CLASS 0, SUM_LO, SUM_HI
    umlal SUM_LO, SUM_HI, A1, B3
    and SUM_HI, SUM_HI, CLASS(0)
    umlal SUM_LO, SUM_HI, A3, B1
    KEEP_CLASS 0, SUM_LO, SUM_HI
    orr LO, LO, SUM_LO
    orr HI, HI, SUM_HI

    umull SUM_LO, SUM_HI, A1, B1
    umlal SUM_LO, SUM_HI, A3, B3
    KEEP_CLASS 2, SUM_LO, SUM_HI
    umlal SUM_LO, SUM_HI, A0, B2
    and SUM_HI, SUM_HI, CLASS(2)
    umlal SUM_LO, SUM_HI, A2, B0
    KEEP_CLASS 2, SUM_LO, SUM_HI

    // The last class sums in the registers of its first operands.
    umull A0, B3, A0, B3
    and B3, B3, CLASS(3)
    umlal A0, B3, A1, B2
    KEEP_CLASS 3, A0, B3
    umlal A0, B3, A2, B1
    and B3, B3, CLASS(3)
    umlal A0, B3, A3, B0
    KEEP_CLASS 3, A0, B3

    // Classes share no bit, so umaal merges three of them at once.
    umaal LO, SUM_LO, A0, ONE
    umaal HI, SUM_HI, B3, ONE
.endm

// A 64-bit product starts as a block of two pairs of operand words on the stack, which their products
// replace. The middle product, that of the pairs' sums, has a slot of its own.
.macro LOAD_PAIR at
    ldrd A3, B3, [sp, #\at]
.endm

.macro LOAD_MIDDLE block
    ldrd A0, B0, [sp, #\block]
    LOAD_PAIR \block+8
    eor A3, A3, A0
    eor B3, B3, B0
.endm

// Joins the products l1:l0, h1:h0 and middle m1:m0 into the four words l0, m0, m1, h1.
.macro JOIN l0, l1, h0, h1, m0, m1
    eor \l1, \l1, \h0
    eor \m0, \m0, \l1
    eor \m0, \m0, \l0
    eor \m1, \m1, \l1
    eor \m1, \m1, \h1
.endm

// The frame of mul127. L, H and M are the 64-bit products of the low halves, the high ones and their sums.
    .equ M_BLOCK, 0
    .equ M_MIDDLE, 16
    .equ L_MIDDLE, 24
    .equ H_MIDDLE, 32
    .equ L_BLOCK, 40
    .equ H_BLOCK, 56

// (r0, r1, r2, r3) = (r0, r2, r4, r6) * (r1, r3, r5, r7), low words first. Clobbers all but r9.
// Its instructions are all 32 bits wide: misaligned ones can stall in flash.
LOCAL_FUNCTION mul127
    push.w {r0-r7, lr}
    sub.w sp, sp, #L_BLOCK - M_MIDDLE
    EOR4 r0, r1, r2, r3, r4, r5, r6, r7
    push.w {r0-r3}
    mov ONE, #1

    eor A3, r0, r2
    eor B3, r1, r3
    CLMUL32
    LOAD_MIDDLE L_BLOCK
    CLMUL32 M_MIDDLE
    LOAD_PAIR L_BLOCK
    CLMUL32 L_MIDDLE
    LOAD_PAIR L_BLOCK+8
    CLMUL32 L_BLOCK
    LOAD_MIDDLE H_BLOCK
    CLMUL32 L_BLOCK+8
    LOAD_PAIR H_BLOCK
    CLMUL32 H_MIDDLE
    LOAD_PAIR H_BLOCK+8
    CLMUL32 H_BLOCK
    LOAD_PAIR M_BLOCK+8
    CLMUL32 H_BLOCK+8
    pop.w {A3, B3}
    CLMUL32 M_BLOCK                 // which the pop has moved to the second pair

    // With y = z^64 and y^2 = y + z, the product is L + y*(L + M) + z*H. In 64-bit halves that is
    // L0 + y*(L0 + M0 + M1) + z*(H + L1 + M1).
    pop.w {r0-r7}
    JOIN LO, HI, r0, r1, r2, r3     // M = (LO, r2, r3, r1)
    eor r2, r2, r1
    eor LO, LO, r3
    pop.w {r0, r10, r11, r12}
    JOIN r0, r10, r11, r12, r4, r5  // L = (r0, r4, r5, r12)
    eor LO, LO, r0
    eor r2, r2, r4                  // L0 + M0 + M1 = (LO, r2)
    eor r3, r3, r5
    eor r1, r1, r12                 // L1 + M1 = (r3, r1)
    pop.w {r5, r10, r11, r12, lr}
    JOIN r5, r10, r11, r12, r6, r7  // H = (r5, r6, r7, r12)
    eor r5, r5, r3
    eor r6, r6, r1
    eor r3, r2, r12, lsl #1
    eor r3, r3, r7, lsr #31
    eor r2, LO, r7, lsl #1
    eor r2, r2, r6, lsr #31
    eor r1, r4, r6, lsl #1
    eor r1, r1, r5, lsr #31
    eor r0, r0, r5, lsl #1
    bx lr
END mul127

// void gls254_m4_gf_mul(gf *r, const gf *a, const gf *b): r may alias either.
FUNCTION gls254_m4_gf_mul
    push {r0, r4-r8, r10, r11, lr}
    mov r12, r2
    ldm r1, {r0, r2, r4, r6}
    ldm r12, {r1, r3, r5, r7}
    bl mul127
    pop {r4}
    stm r4, {r0-r3}
    pop {r4-r8, r10, r11, pc}
END gls254_m4_gf_mul

// void gls254_m4_fe_mul(fe *r, const fe *a, const fe *b): r may alias either.
// (a0 + u*a1)*(b0 + u*b1) = (a0*b0 + a1*b1) + u*(a0*b0 + (a0 + a1)*(b0 + b1)).
FUNCTION gls254_m4_fe_mul
    push {r0, r4-r8, r10, r11, lr}
    mov r12, r1
    mov lr, r2
    ldm r12!, {r0, r2, r4, r6}
    ldm lr!, {r1, r3, r5, r7}
    push {r12, lr}                  // the addresses of a1 and b1
    bl mul127

    ldrd r12, lr, [sp]
    push {r0-r3}                    // a0*b0
    ldm r12, {r0, r2, r4, r6}
    ldm lr, {r1, r3, r5, r7}
    bl mul127

    ldrd r12, lr, [sp, #16]
    push {r0-r3}                    // a1*b1
    ldmdb r12, {r0, r2, r4, r6}
    ldm r12, {r8, r10, r11, r12}
    EOR4 r0, r2, r4, r6, r8, r10, r11, r12
    ldmdb lr, {r1, r3, r5, r7}
    ldm lr, {r8, r10, r11, r12}
    EOR4 r1, r3, r5, r7, r8, r10, r11, r12
    bl mul127

    pop {r4-r8, r10-r12}
    ldr lr, [sp, #8]
    add sp, #12
    EOR4 r4, r5, r6, r7, r8, r10, r11, r12
    EOR4 r8, r10, r11, r12, r0, r1, r2, r3
    stm lr, {r4-r8, r10-r12}
    pop {r4-r8, r10, r11, pc}
END gls254_m4_fe_mul
