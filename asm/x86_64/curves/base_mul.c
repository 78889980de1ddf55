/* Multiples of the base point: each lane sums every fourth window, by the formulas of curves/edwards.h. */
#include "x86_64/curves/backend.h"

#define CTC_FIELD ctf_p25519_x4
#define CTC_SINGLE_FIELD ctf_p25519_fe
#include "fields/p25519/fe.h"
#include "x86_64/fields/p25519_x4.h"
#include "curves/edwards.h"
#include "x86_64/curves/lanes.h"

_Static_assert(CTC_WINDOWS % 4 == 0, "the lanes share the windows evenly");

/* The four words of each coordinate of a table's entry. */
typedef struct {
    ctf_u64x4 sum, difference, product;
} entry;

CTF_INLINE ctf_u64x4 load_words(const uint64_t words[4])
{
    return (ctf_u64x4)_mm256_load_si256((const __m256i *)words);
}

CTF_INLINE void keep_if(entry *r, const ctc_table_point *candidate, ctf_u64x4 mask)
{
    r->sum = ctf_pin(r->sum | (mask & load_words(candidate->sum)));
    r->difference = ctf_pin(r->difference | (mask & load_words(candidate->difference)));
    r->product = ctf_pin(r->product | (mask & load_words(candidate->product)));
}

/* digit * row[0] but for the sign of the product, reading all of the row. */
CTF_INLINE entry scan(const ctc_table_point row[CTC_WINDOW_POINTS], const int8_t *digit)
{
    const __m256i wanted = _mm256_set1_epi8(*digit), magnitude = _mm256_abs_epi8(wanted);
    entry r = {0};

    keep_if(&r, &ctc_neutral, (ctf_u64x4)_mm256_cmpeq_epi8(magnitude, _mm256_setzero_si256()));
#pragma GCC unroll 16
    for (int j = 0; j < CTC_WINDOW_POINTS; j++)
        keep_if(&r, &row[j], (ctf_u64x4)_mm256_cmpeq_epi8(magnitude, _mm256_set1_epi8((char)(j + 1))));
    return (entry){
        .sum = (ctf_u64x4)_mm256_blendv_epi8((__m256i)r.sum, (__m256i)r.difference, wanted),
        .difference = (ctf_u64x4)_mm256_blendv_epi8((__m256i)r.difference, (__m256i)r.sum, wanted),
        .product = r.product,
    };
}

/* Lane i of r = digits[i] * rows[i][0]. */
static CTF_NOINLINE void look_up(affine_addend *r, const ctc_table_point rows[4][CTC_WINDOW_POINTS],
                                 const int8_t digits[4])
{
    const __m256i signs = _mm256_cvtepi8_epi64(_mm_cvtsi32_si128((int)ctf_load32((const uint8_t *)digits)));
    entry e[4];
    fe minus;

    for (int i = 0; i < 4; i++)
        e[i] = scan(rows[i], &digits[i]);
    lanes_from_words(&r->sum, e[0].sum, e[1].sum, e[2].sum, e[3].sum);
    lanes_from_words(&r->difference, e[0].difference, e[1].difference, e[2].difference, e[3].difference);
    lanes_from_words(&r->product, e[0].product, e[1].product, e[2].product, e[3].product);
    fe_neg(&minus, &r->product);
    lanes_select(&r->product, &r->product, &minus, signs);
}

/* Adds to each lane the one that `order` names. */
static CTF_NOINLINE void add_across(point *sum, const fe *two_d, ctf_u64x4 order)
{
    addend other;

    point_to_addend(&other, sum, two_d);
    lanes_permute(&other.sum, &other.sum, order);
    lanes_permute(&other.difference, &other.difference, order);
    lanes_permute(&other.product, &other.product, order);
    lanes_permute(&other.z, &other.z, order);
    point_add(sum, sum, &other, 0);
}

void ctc_base_mul_adx(ctc_projective *r, const int8_t digits[CTC_WINDOWS])
{
    affine_addend term;
    extended_point total;
    point sum;
    fe two_d;

    look_up(&term, ctc_base_windows, digits);
    point_from_affine_addend(&sum, &term);
    for (int i = 4; i < CTC_WINDOWS; i += 4) {
        look_up(&term, ctc_base_windows + i, digits + i);
        point_add_affine(&sum, &sum, &term, 0);
    }
    lanes_load(&two_d, (const uint8_t *)ctc_2d, 32);
    add_across(&sum, &two_d, LANES_ORDER(1, 0, 3, 2));
    add_across(&sum, &two_d, LANES_ORDER(2, 3, 0, 1));
    point_project(&total, &sum);
    lanes_encode(r->x, &total.x, 0);
    lanes_encode(r->y, &total.y, 0);
    lanes_encode(r->z, &total.z, 0);
}
