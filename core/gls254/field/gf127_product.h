/* The product and the square in GF(2^127), over two carry-less functions that the includer defines:
 *   gf clmul64(uint64_t a, uint64_t b)     gf clsqr64(uint64_t a) */
#ifndef GLS254_FIELD_GF127_PRODUCT_H
#define GLS254_FIELD_GF127_PRODUCT_H

/* r = low + z^128*high, for high below z^127. With e the sum of high's words,
 * z^128*high = z^64*e + z*(e + z^64*high.hi). */
CTF_INLINE void gf_reduce(gf *r, gf low, gf high)
{
    uint64_t e = high.lo ^ high.hi;

    *r = (gf){low.lo ^ (e << 1), low.hi ^ e ^ (e >> 63) ^ (high.hi << 1)};
}

static inline void gf_mul(gf *r, const gf *a, const gf *b)
{
    gf low = clmul64(a->lo, b->lo), high = clmul64(a->hi, b->hi);
    gf middle = clmul64(a->lo ^ a->hi, b->lo ^ b->hi);

    gf_add(&middle, &middle, &low);
    gf_add(&middle, &middle, &high);
    gf_reduce(r, (gf){low.lo, low.hi ^ middle.lo}, (gf){high.lo ^ middle.hi, high.hi});
}

static inline void gf_sqr(gf *r, const gf *a)
{
    gf_reduce(r, clsqr64(a->lo), clsqr64(a->hi));
}

#endif
