/* The packed half-delta step of core/modinv/jump.h, in BMI instructions. */
#ifndef CTF_X86_64_MODINV_STEP_H
#define CTF_X86_64_MODINV_STEP_H

#include "modinv/jump.h"
#include "x86_64/modinv/instructions.h"

/* Here z is 2^63 + delta - 1/2, the portable z ^ INT64_MAX. Its top bit still says delta > 0, and a swap,
 * delta -> 1 - delta, is a plain negation. */
#define CTF_TUNED_FIRST_Z INT64_MIN

/* The two halves below make ctf_packed_step(p, 0) in twelve operations. Each of a, b and z is ready three
 * cycles after the last, because the test for a swap reads a and z directly, beside the test of G's parity
 * and not after it. Twelve is all that four integer units do in that time, and a Zen 3 does so only in a few
 * orders, of which this is one. volatile keeps each half's place among the vector work. */
typedef struct {
    int64_t mask, bit;     /* delta > 0, in two forms */
    int64_t kept, swapped; /* the next z, in either case */
    int64_t spare;         /* any value: a takes turns in two registers, which saves a move */
} ctf_step;

CTF_INLINE void ctf_step_begin(ctf_step *step, const ctf_packed *p)
{
    step->swapped = p->z;
    /* clang-format off */
    __asm__ volatile(CTF_X86_NEXT(kept, z)
                     CTF_X86_3(shrx, bit, z, top)
                     CTF_X86_3(sarx, mask, z, top)
                     CTF_X86_1(neg, z)
                     : [z] "+&r"(step->swapped), [kept] "=&r"(step->kept), [mask] "=&r"(step->mask),
                       [bit] "=&r"(step->bit)
                     : [top] "r"(INT64_C(63))
                     : "cc");
    /* clang-format on */
}

CTF_INLINE void ctf_step_end(ctf_step *step, ctf_packed *p)
{
    int64_t a = p->a, half = step->spare, sum = step->mask, swap = step->bit, z = step->swapped;

    /* clang-format off */
    __asm__ volatile(CTF_X86(xor, sum, b)           /* delta > 0 ? ~b : b */
                     CTF_X86_3(sarx, half, a, one)
                     CTF_X86_3(andn, swap, a, swap) /* not zero: delta > 0 and G is odd */
                     CTF_X86(cmovnz, b, half)
                     CTF_X86_SUM(sum, sum, half)
                     CTF_X86(cmovz, z, kept)
                     CTF_X86(test, a, one)          /* zero: G is odd */
                     CTF_X86(cmovz, half, sum)
                     : [a] "+&r"(a), [b] "+&r"(p->b), [z] "+&r"(z), [half] "+&r"(half), [sum] "+&r"(sum),
                       [swap] "+&r"(swap)
                     : [kept] "r"(step->kept), [one] "r"(INT64_C(1))
                     : "cc");
    /* clang-format on */
    p->a = half;
    p->z = z;
    step->spare = a;
}

#endif
