/* Multiples of the base point, for a curve of either form.
 *
 * Lane j sums the terms 2^(8i) G for those bytes i of the scalar that have bit j set, IFMA_TEETH bytes at a
 * time. All lanes look in one table, whose entries lie side by side, so a lookup is a few permutations within
 * registers. Horner's rule then weighs lane j by 2^j.
 *
 * ifma_comb[round][word][d] is a word of the sum of 2^(8 (round IFMA_TEETH + t)) G over the bits t of d, plus
 * an offset that keeps it from being neutral. The offsets of all rounds add up to zero. */
#ifndef CTC_IFMA_COMB_H
#define CTC_IFMA_COMB_H

#include "x86_64/curves/ifma/numbers.h"
#include IFMA_EIGHT_SUMS

enum {
    COMB_ROUNDS = (CTC_BYTES + IFMA_TEETH - 1) / IFMA_TEETH,
    COMB_ENTRIES = 1 << IFMA_TEETH,
    COMB_GROUPS = COMB_ENTRIES / (2 * LANES), /* a permutation chooses among two vectors */
};

_Static_assert(sizeof ifma_comb == sizeof(uint64_t[COMB_ROUNDS][ENTRY_COORDINATES * CTC_WORDS][COMB_ENTRIES]),
               "the table has this shape");

static CTF_NOINLINE void comb_lookup(fe_loose entry[ENTRY_COORDINATES], const uint8_t *k, int round)
{
    const ctf_u64x8 bits = {0, 1, 2, 3, 4, 5, 6, 7}, *row = (const ctf_u64x8 *)(const void *)ifma_comb[round];
    ctf_u64x8 index = {0}, in_group[COMB_GROUPS];

    for (int t = 0; t < IFMA_TEETH && round * IFMA_TEETH + t < CTC_BYTES; t++)
        index |= (ctf_splat_x8(k[round * IFMA_TEETH + t]) >> bits & 1) << t;
    for (unsigned group = 0; group < COMB_GROUPS; group++)
        in_group[group] = vector_equal(index >> 4, ctf_splat_x8(group));
    for (int coordinate = 0; coordinate < ENTRY_COORDINATES; coordinate++) {
        fe_words words = {0};

#pragma GCC unroll 16
        for (int i = 0; i < CTC_WORDS; i++)
#pragma GCC unroll 16
            for (int group = 0; group < COMB_GROUPS; group++, row += 2)
                words.w64[i] |= vector_permute_two(row[0], row[1], index) & in_group[group];
        fe_unpack(&entry[coordinate], &words);
    }
}

/* Two of eight points, which have an element for each coordinate, as the two halves of one element. */
CTF_INLINE void gather_lanes(fe_loose *r, const fe_loose coordinates[4], int lower, int upper)
{
    const ctf_u64x8 lanes =
        (ctf_splat_x8((uint64_t)lower) & ~UPPER_HALF) | (ctf_splat_x8((uint64_t)upper) & UPPER_HALF);
    const ctf_u64x8 order = lanes + (ctf_u64x8){0, 8, 0, 8, 0, 8, 0, 8}, last_two = lane_mask(0xcc);

    EACH_LIMB(i)
    r->w64[i] = (vector_permute_two(coordinates[0].w64[i], coordinates[1].w64[i], order) & ~last_two) |
                (vector_permute_two(coordinates[2].w64[i], coordinates[3].w64[i], order) & last_two);
}

static CTF_NOINLINE void addend_from_lanes(fe *r, const fe_loose coordinates[4], int lower, int upper)
{
    fe_loose addend;

    gather_lanes(&addend, coordinates, lower, upper);
    fe_carry(r, &addend);
}

/* p = 2^count p. The one copy of the doubling, which keeps the point in registers. */
static CTF_NOINLINE void point_double_times(fe_loose *p, int count)
{
    fe_loose point = *p;

    for (int i = 0; i < count; i++)
        point_double(&point);
    *p = point;
}

/* The constant that the curve's formulas multiply by. */
static CTF_NOINLINE void load_curve_constant(fe *r)
{
    fe_loose constant;

    fe_constant(&constant, ifma_constant);
    fe_carry_call(r, &constant);
}

/* k G is the sum of 2^j times the point in lane j, for any k of CTC_BYTES. */
static CTF_NOINLINE void comb_sums(fe_loose sums[4], const uint8_t *k, const fe *constant)
{
    fe_loose entry[ENTRY_COORDINATES];

    fe_constant(&sums[Z], ifma_one);
    comb_lookup(entry, k, 0);
    eight_start(sums, entry);
    for (int round = 1; round < COMB_ROUNDS; round++) {
        comb_lookup(entry, k, round);
        eight_add(sums, entry, constant);
    }
}

static void set_neutral(fe_loose *p)
{
    fe_constant(p, ifma_one);
    point_neutral(p, p);
}

#endif
