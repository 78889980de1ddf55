/* A step of the Montgomery ladder in four lanes, over x86_64/curves/lanes.h. The names are RFC 7748's. */
#ifndef CTC_X86_64_LADDER_STEP_H
#define CTC_X86_64_LADDER_STEP_H

/* r = (a0 + a1, a0 - a1, a2 + a3, a2 - a3), and swapped = (a1, a0, a3, a2). */
CTF_INLINE void butterfly(fe_loose *r, fe *swapped, const fe *a)
{
    fe_loose sum, difference;

    lanes_swap_pairs(swapped, a);
    fe_add_lazy(&sum, swapped, a);
    fe_sub_lazy(&difference, swapped, a);
    lanes_blend(r, &sum, &difference, LANE_1 | LANE_3);
}

/* state = (x, z, x, z) holds two points whose difference has u, and base = (1, u, 1, u). The point in the
 * half that the mask `doubled` marks becomes its double, and the other becomes their sum. Nothing changes
 * places. The comments show the first half being doubled. */
CTF_INLINE void ladder_step(fe *state, const fe *base, ctf_u64x4 doubled, ctf_u64x4 order, uint32_t a24)
{
    fe_loose left, right, mixed;
    fe products, swapped, squares, scaled;

    butterfly(&left, &swapped, state); /* A, B, C, D */
    lanes_permute(&right, &left, order);
    fe_loose_mul(&products, &left, &right); /* AA, BB, CB, DA */

    butterfly(&mixed, &swapped, &products); /* -, E, CB + DA, CB - DA */
    fe_loose_sqr(&squares, &mixed);
    fe_loose_mul_small(&scaled, &mixed, a24);

    lanes_blend(&left, &products.loose, &mixed, LANE_1 | LANE_3);
    lanes_select(&left, &squares.loose, &left, doubled); /* AA, E, (CB + DA)^2, (CB - DA)^2 */
    fe_add_lazy(&right, &swapped, &scaled);
    lanes_blend(&right, &swapped.loose, &right, LANE_1 | LANE_3);
    lanes_select(&right, &base->loose, &right, doubled); /* BB, AA + a24 E, 1, u */
    fe_loose_mul(state, &left, &right);
}

#endif
