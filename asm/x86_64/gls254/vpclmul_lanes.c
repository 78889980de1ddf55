#include "x86_64/gls254/vpclmul_lanes.h"

#include "x86_64/gls254/field_lanes.h"

#include "gls254/curve/mul_window.h"
#include "gls254/digits.h"
#include "gls254/tables.h"

CTF_INLINE void point_store_each(gls254_xszt r[2], const point *p)
{
    fe_store_each(&r[0].X, &r[1].X, &p->X);
    fe_store_each(&r[0].S, &r[1].S, &p->S);
    fe_store_each(&r[0].Z, &r[1].Z, &p->Z);
    fe_store_each(&r[0].T, &r[1].T, &p->T);
}

CTF_INLINE void affine_load_each(affine *r, const gls254_affine *const p[2])
{
    fe_load_each(&r->X, &p[0]->x, &p[1]->x);
    fe_load_each(&r->S, &p[0]->s, &p[1]->s);
}

CTF_INLINE void lookup_row(affine *r, const gls254_digits *k, int row)
{
    fe_mask digits = fe_mask_from_each(k->d[0][row], k->d[1][row]);

    affine_lookup(r, gls254_comb[row], GLS254_COMB_ENTRIES, digits,
                  _mm256_cmpgt_epi32(digits, fe_mask_from(GLS254_DIGIT_INDEX)));
}

void gls254_lanes_mul_generator(gls254_xszt r[2], const gls254_digits *k)
{
    point sum = {0}, pair;
    affine p, q;

    /* As point_accumulate, with a table scan beside each addition so that both keep the processor busy. */
    _Static_assert(GLS254_COMB_ROWS % 2 == 0, "rows come in pairs");
    lookup_row(&p, k, 0);
    for (int row = 0; row < GLS254_COMB_ROWS; row += 2) {
        lookup_row(&q, k, row + 1);
        point_add_affine(&pair, &p, &q);
        if (row + 2 < GLS254_COMB_ROWS)
            lookup_row(&p, k, row + 2);
        if (row == 0)
            point_unscale(&sum, &pair);
        else
            point_add(&sum, &sum, &pair);
    }
    point_store_each(r, &sum);
}

void gls254_lanes_sum_var(gls254_xszt r[2], const gls254_term *terms, size_t count)
{
    point sum;
    affine p[2];

    for (size_t i = 0; i == 0 || i < count; i += 2) {
        for (size_t j = 0; j < 2; j++) {
            affine_load_each(&p[j], terms[i + j].entry);
            affine_negate_if(&p[j], fe_mask_from_each(terms[i + j].negate[0], terms[i + j].negate[1]));
        }
        point_accumulate(&sum, i == 0, &p[0], &p[1]);
    }
    point_store_each(r, &sum);
}

static CTF_NOINLINE void add(point *r, const point *p, const scaled_point *q)
{
    point_add(r, p, q);
}

/* The first lane of p, and the second of q. */
CTF_INLINE void point_mix(point *r, const point *p, const point *q)
{
    fe_mix(&r->X, &p->X, &q->X);
    fe_mix(&r->S, &p->S, &q->S);
    fe_mix(&r->Z, &p->Z, &q->Z);
    fe_mix(&r->T, &p->T, &q->T);
}

/* Lanes double and add in step, so the digits are dense: c | 1 = 2*v - (2^64 - 1) for v = (c >> 1) + 2^63,
 * which gives a digit of -3, -1, 1 or 3 for each two bits of v. The last addition takes back what the | 1
 * added. */
void gls254_lanes_mul_challenges_var(gls254_xszt r[2], const uint64_t c0[2], const uint64_t c1[2],
                                     const gls254_affine *const q[2])
{
    point table[4][4], excess[4], sum, term; /* table[j][i] = (2i - 3)*q + (2j - 3)*zeta(q) */
    uint64_t v0[2], v1[2];
    affine base;

    affine_load_each(&base, q);
    point_from_affine(&excess[1], &base);
    plane_build(table[0], &excess[1], 2);
    point_zeta(&excess[2], &excess[1]);
    excess[3] = table[0][0];
    fe_load(&base.X, &ELEMENT_ZERO);
    fe_load(&base.S, &ELEMENT_B);
    point_from_affine(&excess[0], &base);
    for (int n = 0; n < 4; n++) {
        /* Around the four quadrants: zeta takes (i, j) to (3 - j, i). */
        int i = 2 + n % 2, j = 2 + n / 2;

        table[j][i] = table[0][n];
    }
    for (int n = 0; n < 4; n++) {
        int i = 2 + n % 2, j = 2 + n / 2;

        point_zeta(&table[i][3 - j], &table[j][i]);
        table[3 - j][3 - i] = table[j][i];
        table[3 - i][j] = table[i][3 - j];
        point_negate_if(&table[3 - j][3 - i], fe_mask_from(UINT32_MAX));
        point_negate_if(&table[3 - i][j], fe_mask_from(UINT32_MAX));
    }

    for (int lane = 0; lane < 2; lane++) {
        v0[lane] = c0[lane] >> 1 | UINT64_C(1) << 63;
        v1[lane] = c1[lane] >> 1 | UINT64_C(1) << 63;
    }
    for (int bit = 62; bit >= 0; bit -= 2) {
        point_mix(&term, &table[v1[0] >> bit & 3][v0[0] >> bit & 3],
                  &table[v1[1] >> bit & 3][v0[1] >> bit & 3]);
        if (bit == 62) {
            sum = term;
        } else {
            point_double(&sum, &sum, 2);
            point_add(&sum, &term, &sum);
        }
    }
    point_mix(&term, &excess[(~c0[0] & 1) + 2 * (~c1[0] & 1)], &excess[(~c0[1] & 1) + 2 * (~c1[1] & 1)]);
    point_negate_if(&term, fe_mask_from(UINT32_MAX));
    point_scale(&term, &term);
    add(&sum, &sum, &term);
    point_store_each(r, &sum);
}
