/* The packed half-delta step of core/modinv/jump.h, in BMI instructions. */
#ifndef CTF_X86_64_MODINV_STEP_H
#define CTF_X86_64_MODINV_STEP_H

#include "modinv/jump.h"

/* Here z is 2^63 + delta - 1/2, the portable z ^ INT64_MAX. Its top bit still says delta > 0, and a swap,
 * delta -> 1 - delta, is a plain negation. */
#define CTF_TUNED_FIRST_Z INT64_MIN

/* ctf_packed_step(p, 0) in ten operations and two moves; its longest dependency loop takes seven cycles for
 * two steps. The order is among the fastest of some hundreds tried on Zen 3, with the core alone and shared.
 * volatile keeps its place among the vector work. */
CTF_INLINE void ctf_tuned_step(ctf_packed *p)
{
    int64_t negated, addend, swap;

    __asm__ volatile("{"
                     "mov   %[z], %[negated]\n\t"
                     "sarx  %[top], %[z], %[addend]\n\t"
                     "neg   %[negated]\n\t"
                     "mov   %[addend], %[swap]\n\t" /* the mask of delta > 0 */
                     "xor   %[b], %[addend]\n\t"    /* delta > 0 ? ~b : b */
                     "sar   %[a]\n\t"               /* carry: G is even */
                     "lea   1(%[z]), %[z]\n\t"
                     "cmovc %[zero], %[addend]\n\t"
                     "adc   $0, %[swap]\n\t" /* negative: delta > 0 and G is odd */
                     "cmovs %[negated], %[z]\n\t"
                     "cmovs %[a], %[b]\n\t"
                     "add   %[addend], %[a]"
                     "|" /* the same in Intel syntax, for -masm=intel */
                     "mov %[negated], %[z]; sarx %[addend], %[z], %[top]; neg %[negated]\n\t"
                     "mov %[swap], %[addend]; xor %[addend], %[b]; sar %[a], 1; lea %[z], [%[z] + 1]\n\t"
                     "cmovc %[addend], %[zero]; adc %[swap], 0; cmovs %[z], %[negated]\n\t"
                     "cmovs %[b], %[a]; add %[a], %[addend]"
                     "}"
                     : [a] "+&r"(p->a), [b] "+&r"(p->b), [z] "+&r"(p->z), [negated] "=&r"(negated),
                       [addend] "=&r"(addend), [swap] "=&r"(swap)
                     : [top] "r"(INT64_C(63)), [zero] "r"(INT64_C(0))
                     : "cc");
}

#endif
