/* Divsteps that are made a half at a time, in the gaps of vector work.
 *
 * A core such as Zen 3 starts six instructions in a cycle, in the order of the program, and the steps need
 * four of those in every cycle. So vector work is free only where it comes some three instructions at a time.
 * The vector code therefore takes a ctf_pace, and marks a gap after each such piece. Without one (NULL), it
 * runs alone. Where the gaps fall changes the speed, and never the result. */
#ifndef CTF_X86_64_MODINV_PACE_H
#define CTF_X86_64_MODINV_PACE_H

#include <immintrin.h>

#include "x86_64/modinv/step.h"

/* For the Jacobi symbol, a pass lists the values of b = (F - 1)/2: the one that it starts from, and the one
 * after each step. That costs a step only one store. An inversion passes NULL for the trail. */
typedef struct {
    int64_t *first, *next;
} ctf_trail;

CTF_INLINE void ctf_trail_add(ctf_trail *trail, int64_t b)
{
    *(volatile int64_t *)trail->next++ = b; /* or compilers would gather several in a vector */
}

CTF_INLINE void ctf_trail_start(ctf_trail *trail, int64_t b)
{
    trail->next = trail->first;
    ctf_trail_add(trail, b);
}

typedef struct {
    ctf_packed *p;
    ctf_trail *trail;
    unsigned halves; /* how many are still to be made; compilers know it at each gap */
    ctf_step step;
} ctf_pace;

CTF_INLINE void ctf_pace_begin(ctf_pace *pace)
{
    ctf_step_begin(&pace->step, pace->p);
}

CTF_INLINE void ctf_pace_end(ctf_pace *pace)
{
    ctf_step_end(&pace->step, pace->p);
    if (pace->trail != NULL)
        ctf_trail_add(pace->trail, pace->p->b);
}

CTF_INLINE void ctf_pace_gap(ctf_pace *pace)
{
    if (pace == NULL || pace->halves == 0)
        return;
    if (pace->halves-- % 2 == 0)
        ctf_pace_begin(pace);
    else
        ctf_pace_end(pace);
}

/* x. The compiler must compute it here, between the scalar steps, and may not regroup its arithmetic. */
CTF_INLINE __m256i ctf_lanes_pinned(__m256i x)
{
    __asm__ volatile("" : "+x"(x));
    return x;
}

/* x, and a gap once it is computed. */
CTF_INLINE __m256i ctf_paced(ctf_pace *pace, __m256i x)
{
    if (pace != NULL)
        x = ctf_lanes_pinned(x);
    ctf_pace_gap(pace);
    return x;
}

#endif
