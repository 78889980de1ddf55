/* As field_calls.c, for the arithmetic of the doubling chain. To the proof, each type is two elements. */
#include "x86_64/gls254/vpclmul/lone.h"

void call_lone_add_conjugate(lone *r, const lone *a, const lone *b)
{
    lone_add_conjugate(r, a, b);
}

void call_lone_sqr_halves(lone *r, const lone *a)
{
    lone_sqr_halves(r, a);
}

void call_pair_sqr_halves(lone_pair *r, const lone_pair *p)
{
    pair_sqr_halves(r, p);
}

void call_pair_constants(lone_pair r[2], const lone_pair *p)
{
    pair_constants(&r[0], &r[1], p);
}

void call_pair_products(lone_pair *r, const lone_pair *p, const lone *x, const lone *k, const lone_pair *e)
{
    pair_products(r, p, x, k, e);
}
