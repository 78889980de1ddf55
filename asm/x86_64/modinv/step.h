/* The packed half-delta step of core/modinv/jump.h, in BMI instructions. */
#ifndef CTF_X86_64_MODINV_STEP_H
#define CTF_X86_64_MODINV_STEP_H

#include "modinv/jump.h"

/* Here z is 2^63 + delta - 1/2, the portable z ^ INT64_MAX. Its top bit still says delta > 0, and a swap,
 * delta -> 1 - delta, is a plain negation. */
#define CTF_TUNED_FIRST_Z INT64_MIN

/* ctf_packed_step(p, 0) in eleven operations, with no dependency loop longer than three cycles a step.
 * The order is the fastest of some hundreds tried on Zen 3. volatile keeps its place among the vector work.
 */
CTF_INLINE void ctf_tuned_step(ctf_packed *p)
{
    int64_t addend, before, next, swap;

    __asm__ volatile("mov    %[z], %[addend]\n\t"
                     "mov    %[a], %[before]\n\t"
                     "lea    1(%[z]), %[next]\n\t"
                     "sar    $63, %[addend]\n\t"
                     "shrx   %[top], %[z], %[swap]\n\t" /* delta > 0 */
                     "neg    %[z]\n\t"
                     "xor    %[b], %[addend]\n\t" /* delta > 0 ? ~b : b */
                     "sar    %[a]\n\t"            /* carry: G is even */
                     "cmovc  %[zero], %[addend]\n\t"
                     "andn   %[swap], %[before], %[swap]\n\t" /* not zero: delta > 0 and G is odd */
                     "cmovz  %[next], %[z]\n\t"
                     "cmovnz %[a], %[b]\n\t"
                     "add    %[addend], %[a]"
                     : [a] "+&r"(p->a), [b] "+&r"(p->b), [z] "+&r"(p->z), [addend] "=&r"(addend),
                       [before] "=&r"(before), [next] "=&r"(next), [swap] "=&r"(swap)
                     : [top] "r"(INT64_C(63)), [zero] "r"(INT64_C(0))
                     : "cc");
}

#endif
