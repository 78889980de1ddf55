/* The vector unit scans the tables, while the integer unit multiplies. */
#include "x86_64/curves/backend.h"

#include <immintrin.h>

typedef struct {
    __m256i sum, difference, product;
    __m256i digit, distance; /* in every byte; the distance is from the last entry read to the one wanted */
} scan;

#define CTC_FIELD ctf_p25519_fe
#define CTF_FE_INLINE CTF_INLINE
#include "x86_64/fields/generated/p25519.h"
#include "curves/base_mul.h"

CTF_INLINE void keep_if_wanted(scan *s, const ctc_table_point *entry)
{
    const __m256i mask = _mm256_cmpeq_epi8(s->distance, _mm256_setzero_si256());

    s->sum |= mask & _mm256_load_si256((const __m256i *)entry->sum);
    s->difference |= mask & _mm256_load_si256((const __m256i *)entry->difference);
    s->product |= mask & _mm256_load_si256((const __m256i *)entry->product);
    /* Keeps this step in its place among the products. */
    __asm__ volatile("" : "+x"(s->sum), "+x"(s->difference), "+x"(s->product), "+x"(s->distance));
}

CTF_INLINE void scan_start(scan *s, int8_t digit)
{
    *s = (scan){.digit = _mm256_set1_epi8(digit)};
    s->distance = _mm256_abs_epi8(s->digit);
    keep_if_wanted(s, &ctc_neutral);
}

CTF_INLINE void scan_entries(scan *s, const ctc_table_point *entries, int count)
{
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        s->distance = _mm256_sub_epi8(s->distance, _mm256_set1_epi8(1));
        keep_if_wanted(s, &entries[i]);
    }
}

CTF_INLINE void scan_finish(ctc_table_point *r, const scan *s)
{
    _mm256_store_si256((__m256i *)r->sum, _mm256_blendv_epi8(s->sum, s->difference, s->digit));
    _mm256_store_si256((__m256i *)r->difference, _mm256_blendv_epi8(s->difference, s->sum, s->digit));
    _mm256_store_si256((__m256i *)r->product, s->product);
    /* Loading the words back is quicker than extracting them. */
    __asm__("" : "+m"(*r));
}

void ctc_base_mul_adx(ctc_projective *r, const int8_t digits[CTC_WINDOWS])
{
    base_mul(r, digits);
}
