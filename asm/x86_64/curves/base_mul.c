/* The vector unit scans the tables, while the integer unit multiplies. */
#include "x86_64/curves/backend.h"

#include <immintrin.h>

#define CTC_FIELD ctf_p25519_fe
#define CTF_FE_INLINE CTF_INLINE
#include "x86_64/fields/p25519.h"
#include "curves/base_mul.h"

typedef struct {
    __m256i sum, difference, product;
} entry;

CTF_INLINE void keep_if(entry *r, const ctc_table_point *candidate, __m256i mask)
{
    r->sum |= mask & _mm256_load_si256((const __m256i *)candidate->sum);
    r->difference |= mask & _mm256_load_si256((const __m256i *)candidate->difference);
    r->product |= mask & _mm256_load_si256((const __m256i *)candidate->product);
}

CTF_INLINE void look_up(ctc_table_point *r, const ctc_table_point row[CTC_WINDOW_POINTS], int8_t digit)
{
    const __m256i wanted = _mm256_set1_epi8(digit), magnitude = _mm256_abs_epi8(wanted);
    __m256i index = _mm256_setzero_si256();
    entry found = {0};

    keep_if(&found, &ctc_neutral, _mm256_cmpeq_epi8(magnitude, index));
#pragma GCC unroll 4
    for (int j = 0; j < CTC_WINDOW_POINTS; j++) {
        index = _mm256_add_epi8(index, _mm256_set1_epi8(1));
        keep_if(&found, &row[j], _mm256_cmpeq_epi8(magnitude, index));
    }
    _mm256_store_si256((__m256i *)r->sum, _mm256_blendv_epi8(found.sum, found.difference, wanted));
    _mm256_store_si256((__m256i *)r->difference, _mm256_blendv_epi8(found.difference, found.sum, wanted));
    _mm256_store_si256((__m256i *)r->product, found.product);
}

void ctc_base_mul_adx(ctc_projective *r, const int8_t digits[CTC_WINDOWS])
{
    base_mul(r, digits);
}
