/* The operations of lanes.h, over LANES lanes. The includer defines:
 *   lanes_mix(values)                  lane i of values[i], for each i
 *   lane_element(a, lane)              one lane's field element, as it is stored
 *   lanes_lookup(parts, rows, digits)  in lane i, the four 128-bit parts of rows[i/2][digits[i] mod 16],
 *                                      reading all of each row */
#ifndef GLS254_X86_64_LANE_OPERATIONS_H
#define GLS254_X86_64_LANE_OPERATIONS_H

#include "gls254/curve/mul_window.h"
#include "gls254/tables.h"
#include "x86_64/gls254/lanes.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is declared */
#define EACH_LANE(lane) _Pragma("GCC unroll 4") for (int lane = 0; (lane) < LANES; (lane)++)

/* A scalar's two halves take two lanes. With four, each half's steps are shared between two teams. */
enum { TEAMS = LANES / 2 };

CTF_INLINE void point_store_each(gls254_xszt *r, const point *p)
{
    EACH_LANE (lane) {
        _mm256_storeu_si256((__m256i *)&r[lane].X, lane_element(&p->X, lane));
        _mm256_storeu_si256((__m256i *)&r[lane].S, lane_element(&p->S, lane));
        _mm256_storeu_si256((__m256i *)&r[lane].Z, lane_element(&p->Z, lane));
        _mm256_storeu_si256((__m256i *)&r[lane].T, lane_element(&p->T, lane));
    }
}

CTF_INLINE gfv load_part(const gls254_affine *const p[LANES], int part)
{
    __m128i values[LANES];

    EACH_LANE (lane)
        values[lane] = _mm_loadu_si128((const __m128i *)p[lane] + part);
    return gfv_join(values);
}

CTF_INLINE void affine_load_each(affine *r, const gls254_affine *const p[LANES])
{
    *r = (affine){{load_part(p, 0), load_part(p, 1)}, {load_part(p, 2), load_part(p, 3)}};
}

/* Gives each lane its entry for one of the steps of a sum. */
typedef void fetch_step(affine *r, const void *source, size_t step, size_t steps);

/* As point_accumulate over all the steps, with a fetch beside each addition to keep the processor busy. */
CTF_INLINE void sum_steps(gls254_xszt *parts, fetch_step *fetch, const void *source, size_t steps)
{
    point sum = {0}, pair;
    affine p, q;

    if (TEAMS > 1 && steps % 2 == 1) {
        fetch(&p, source, steps - 1, steps);
        point_from_affine(&sum, &p);
    }
    fetch(&p, source, 0, steps);
    for (size_t step = 0; step + 1 < steps; step += 2) {
        fetch(&q, source, step + 1, steps);
        point_add_affine(&pair, &p, &q);
        if (step + 3 < steps)
            fetch(&p, source, step + 2, steps);
        if (step == 0 && steps % 2 == 0)
            point_unscale(&sum, &pair);
        else
            point_add(&sum, &sum, &pair);
    }
    point_store_each(parts, &sum);
}

CTF_INLINE void fetch_digits(affine *r, const void *source, size_t step, size_t steps)
{
    const gls254_digits *k = source;
    const gls254_affine *rows[TEAMS];
    fe_mask digits[LANES];
    gfv parts[4];

    _Static_assert(GLS254_COMB_ENTRIES == 16 && GLS254_DIGIT_NEGATIVE == 1 << 7, "the bits of a digit");
    EACH_LANE (lane) {
        size_t row = step + steps * (size_t)(lane / 2);

        rows[lane / 2] = gls254_comb[row];
        digits[lane] = fe_mask_from(k->d[lane % 2][row]);
    }
    lanes_lookup(parts, rows, digits);
    *r = (affine){{parts[0], parts[1]}, {parts[2], parts[3]}};
    affine_negate_if(r, fe_mask_of_bit(lanes_mix(digits), 7));
}

static void lanes_mul_generator(gls254_xszt *parts, const gls254_digits *k)
{
    _Static_assert(GLS254_COMB_ROWS % 2 == 0, "rows come in pairs");
    sum_steps(parts, fetch_digits, k, GLS254_COMB_ROWS / TEAMS);
}

CTF_INLINE void fetch_terms(affine *r, const void *source, size_t step, size_t steps)
{
    const gls254_affine *entries[LANES];
    fe_mask negate[LANES];

    EACH_LANE (lane) {
        const gls254_term *term = (const gls254_term *)source + step + steps * (size_t)(lane / 2);

        entries[lane] = term->entry[lane % 2];
        negate[lane] = fe_mask_from(term->negate[lane % 2]);
    }
    affine_load_each(r, entries);
    affine_negate_if(r, lanes_mix(negate));
}

static void lanes_sum_var(gls254_xszt *parts, const gls254_term *terms, size_t count)
{
    sum_steps(parts, fetch_terms, terms, count / TEAMS);
}

/* Lane i of p[i], for each i. */
CTF_INLINE void point_mix(point *r, const point *const p[LANES])
{
#pragma GCC unroll 8
    for (size_t part = 0; part < sizeof(point) / sizeof(gfv); part++) {
        gfv values[LANES];

        EACH_LANE (lane)
            values[lane] = ((const gfv *)p[lane])[part];
        ((gfv *)r)[part] = lanes_mix(values);
    }
}

/* table[j][i] = (2i - 3)*q + (2j - 3)*zeta(q). One quadrant takes additions; zeta turns it into the next. */
static void build_quadrants(point table[4][4], const point *q)
{
    point quadrant[4];

    plane_build(quadrant, q, 2);
    for (int n = 0; n < 4; n++) {
        int i = 2 + n % 2, j = 2 + n / 2;

        table[j][i] = table[3 - j][3 - i] = quadrant[n];
        point_zeta(&table[i][3 - j], &quadrant[n]);
        table[3 - i][j] = table[i][3 - j];
        point_negate_if(&table[3 - j][3 - i], fe_mask_from(UINT32_MAX));
        point_negate_if(&table[3 - i][j], fe_mask_from(UINT32_MAX));
    }
}

/* Lanes double and add in step, so the digits are dense: c | 1 = 2*v - (2^64 - 1) for v = (c >> 1) + 2^63,
 * which gives a digit of -3, -1, 1 or 3 for each two bits of v. The last addition takes back what the | 1
 * added. */
static void lanes_mul_challenges_var(gls254_xszt *r, const gls254_challenge *challenges)
{
    point table[4][4], excess[2][2], sum, term; /* excess[j][i] = (1 - i)*q + (1 - j)*zeta(q) */
    const gls254_affine *keys[LANES];
    const point *chosen[LANES];
    uint64_t v[LANES][2];
    affine q;

    EACH_LANE (lane) {
        keys[lane] = challenges[lane].q;
        for (int half = 0; half < 2; half++)
            v[lane][half] = challenges[lane].c[half] >> 1 | UINT64_C(1) << 63;
    }
    affine_load_each(&q, keys);
    point_from_affine(&excess[1][0], &q);
    build_quadrants(table, &excess[1][0]);
    point_zeta(&excess[0][1], &excess[1][0]);
    excess[0][0] = table[2][2];
    point_neutral(&excess[1][1]);

    for (int bit = 62; bit >= 0; bit -= 2) {
        EACH_LANE (lane)
            chosen[lane] = &table[v[lane][1] >> bit & 3][v[lane][0] >> bit & 3];
        point_mix(&term, chosen);
        if (bit == 62) {
            sum = term;
        } else {
            point_double(&sum, &sum, 2);
            point_add(&sum, &term, &sum);
        }
    }
    EACH_LANE (lane)
        chosen[lane] = &excess[challenges[lane].c[1] & 1][challenges[lane].c[0] & 1];
    point_mix(&term, chosen);
    point_negate_if(&term, fe_mask_from(UINT32_MAX));
    point_scale(&term, &term);
    point_add(&sum, &sum, &term);
    point_store_each(r, &sum);
}

#define LANE_OPERATIONS lanes_mul_generator, lanes_sum_var, lanes_mul_challenges_var

#endif
