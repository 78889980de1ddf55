/* GF(2^127) without carry-less multiplication, by the method of the paper's section 6.2:
 * integer products of operands thinned to every fourth bit give the low half of a carry-less product, and
 * those of the bit-reversed operands give the high half. Reversal starts from Zbb's rev8. */
#ifndef GLS254_RISCV64_ZBB_GF_H
#define GLS254_RISCV64_ZBB_GF_H

#include "gls254/field/gf127_square.h"

#define EVERY_FOURTH_BIT UINT64_C(0x1111111111111111)

CTF_INLINE uint64_t swap_groups(uint64_t x, int width, uint64_t mask)
{
    return (x & mask) << width | (x >> width & mask);
}

CTF_INLINE uint64_t reverse(uint64_t x)
{
    x = swap_groups(__builtin_bswap64(x), 4, 0x0F0F0F0F0F0F0F0F);
    return swap_groups(swap_groups(x, 2, 0x3333333333333333), 1, 0x5555555555555555);
}

/* a*b mod z^64. Only the topmost columns can sum 16 ones, and their carries fall off the end. */
CTF_INLINE uint64_t clmul_low(uint64_t a, uint64_t b)
{
    uint64_t product = 0;

#pragma GCC unroll 4
    for (int k = 0; k < 4; k++) {
        uint64_t column = 0;

#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            column ^= (a & EVERY_FOURTH_BIT << i) * (b & EVERY_FOURTH_BIT << ((k - i) & 3));
        product |= column & EVERY_FOURTH_BIT << k;
    }
    /* Finished before the next begins, or the compiler runs out of registers. */
    __asm__ volatile("" : "+r"(product));
    return product;
}

/* An operand, and the same with each word reversed. */
typedef struct {
    gf plain, reversed;
} operand;

/* The reduced product is plain, plus what product_finish makes of the two reversed words. */
typedef operand raw_product;

CTF_INLINE operand operand_of(const gf *a)
{
    return (operand){*a, {reverse(a->lo), reverse(a->hi)}};
}

CTF_INLINE operand operand_add(operand a, operand b)
{
    gf_add(&a.plain, &a.plain, &b.plain);
    gf_add(&a.reversed, &a.reversed, &b.reversed);
    return a;
}

/* With y = z^64, y^2 = y + z and Karatsuba's L, H and M, the product is L0 + y*(L0 + M0 + M1) + z*(H + L1 +
 * M1). Reversing a low half of reversed operands gives z times the high half, plus the low half's top bit. */
CTF_INLINE void product_of(raw_product *r, const operand *a, const operand *b)
{
    const gf *p = &a->plain, *q = &b->plain, *rp = &a->reversed, *rq = &b->reversed;
    uint64_t L0 = clmul_low(p->lo, q->lo), H0 = clmul_low(p->hi, q->hi);
    uint64_t M0 = clmul_low(p->lo ^ p->hi, q->lo ^ q->hi);
    uint64_t L1 = clmul_low(rp->lo, rq->lo) << 1, H1 = clmul_low(rp->hi, rq->hi) << 1;
    uint64_t M1 = clmul_low(rp->lo ^ rp->hi, rq->lo ^ rq->hi) << 1;

    *r = (raw_product){{L0 ^ H0 << 1, L0 ^ M0 ^ H0 >> 63}, {(L1 ^ M1) >> 1, M1 ^ H1 >> 1}};
}

CTF_INLINE gf product_finish(raw_product a)
{
    return (gf){a.plain.lo ^ reverse(a.reversed.lo), a.plain.hi ^ reverse(a.reversed.hi)};
}

static CTF_NOINLINE void gf_mul(gf *r, const gf *a, const gf *b)
{
    operand p = operand_of(a), q = operand_of(b);

    product_of(&p, &p, &q);
    *r = product_finish(p);
}

#endif
