/* A step of the Montgomery ladder (RFC 7748, section 5) in two layers of products.
 *
 * The usual step needs a third layer to multiply by u, the difference of its two points. Here each point
 * (x : z) also carries u x and u z, so that both layers make every product with and without that factor. */
#ifndef CTC_IFMA_LADDER_STEP_H
#define CTC_IFMA_LADDER_STEP_H

#include "x86_64/curves/ifma/combine.h"

_Static_assert(FE_WEIGHT >= 2, "the step carries sums and differences of two products");

/* The lanes of `state` are x, z, u x and u z of one point, and then of the other. The step doubles the first
 * point, or the second if `second` is 1, and leaves the double in the first half and the sum in the other. */
CTF_INLINE void ladder_step(fe_loose *state, uint64_t second, uint64_t a24)
{
    /* Names follow the RFC. A suffix _U means the same, times u. */
    enum { A, B, A_U, B_U, C, D };
    enum { X, Z, X_U, Z_U };
    static const combination sums_and_differences = {
        [A] = {{1, Z}, {1, X}},
        [B] = {{1, X}, {-1, Z}},
        [A_U] = {{1, Z_U}, {1, X_U}},
        [B_U] = {{1, X_U}, {-1, Z_U}},
    };
    enum { AA, BB, AA_U, BB_U, DA, CB, DA_U, CB_U };
    const ctf_u64x8 first_factors = {A, B, A_U, B_U, A, B, A_U, B_U},
                    second_factors = {A, B, A, B, D, C, D, C};
    /* The left factors of the second layer: AA, E = AA - BB, S = DA + CB and T = DA - CB. */
    enum { E = BB, E_U = BB_U, S = DA, T = CB, S_U = DA_U, T_U = CB_U };
    static const combination left_factors = {
        [AA] = {{0}, {1, AA}},           [E] = {{1, AA}, {-1, BB}},       [AA_U] = {{0}, {1, AA_U}},
        [E_U] = {{1, AA_U}, {-1, BB_U}}, [S] = {{1, CB}, {1, DA}},        [T] = {{1, DA}, {-1, CB}},
        [S_U] = {{1, CB_U}, {1, DA_U}},  [T_U] = {{1, DA_U}, {-1, CB_U}},
    };
    /* The right ones are BB, AA + a24 E, the same two again, S, u T, S and u T. */
    static const combination right_summands = {{{1, BB}}, {{1, AA}}, {{1, BB}}, {{1, AA}}};
    const ctf_u64x8 scaled = {E, E, E, E, S, T_U, S, T_U}, scales = {0, a24, 0, a24, 1, 1, 1, 1};
    const ctf_u64x8 other_half = ctf_splat_x8(4 * ctf_opaque64(second));
    fe_loose products, sum;
    fe values, left, right;

    fe_combine_halves(&sum, state, sums_and_differences);
    fe_carry(&values, &sum);
    fe_pick(&left, &values, first_factors ^ other_half);
    fe_pick(&right, &values, second_factors ^ other_half);
    fe_mul(&products, &left, &right);

    fe_combine(&sum, &products, left_factors);
    fe_carry(&left, &sum);
    fe_combine(&sum, &products, right_summands);
    fe_pick(&right, &left, scaled);
    fe_scale_add(&right, &right, scales, &sum);
    fe_mul(state, &left, &right);
}

#endif
