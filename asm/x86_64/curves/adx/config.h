/* The configuration of the back end `adx`, which needs AVX2, BMI2 and ADX. curves/portable/config.h lists
 * what it defines. The vector unit scans the tables, while the integer unit multiplies; ladders run in four
 * lanes. */
#ifndef CTC_ADX_CONFIG_H
#define CTC_ADX_CONFIG_H

#include "common/ct.h"
#include "curves/curve_parameters.h"
#include "curves/names.h"

#define CTC_BACKEND adx
#define CTC_LADDER_HEADER "x86_64/curves/adx/lane_ladder.h"

/* clang-format off */
#ifdef CTC_A24
#define CTC_FIELD CTC_JOIN3(ctf_, CTC_FIELD_NAME, _x4)
#include CTC_PATH(x86_64/fields/generated/CTC_JOIN(CTC_FIELD_NAME, _x4).h)
#else
/* A longer product takes so long that a call is nothing beside it, and a formula would overflow the caches. */
#if CTC_WORDS <= 4 && CTC_MAY_INLINE_PRODUCTS
#define CTF_FE_INLINE CTF_INLINE
#endif
#define CTC_FIELD CTC_JOIN3(ctf_, CTC_FIELD_NAME, _fe)
#include CTC_PATH(x86_64/fields/generated/CTC_FIELD_NAME.h)
#endif

/* Beside any other curve's multiplications, those of its scalars take too little time to matter. */
#if CTC_BITS == 255
#define CTC_ORDER_HEADER CTC_PATH(x86_64/fields/generated/CTC_ORDER_NAME.h)
#endif
/* clang-format on */

typedef int8_t scan_block __attribute__((vector_size(32)));
typedef uint8_t scan_counter __attribute__((vector_size(32))); /* the same in every byte */

CTF_INLINE void scan_counter_set(scan_counter *counter, uint32_t count)
{
    *counter = (scan_counter){0} + (uint8_t)count;
}

/* The empty statements here and below keep each step in its place among the products. */
CTF_INLINE void scan_counter_step(scan_counter *counter, scan_block *mask)
{
    *mask = (scan_block)(*counter == 0);
    *counter -= 1;
    __asm__ volatile("" : "+x"(*counter), "+x"(*mask));
}

CTF_INLINE void scan_keep(scan_block *found, const scan_block *mask, const scan_block *part)
{
    *found |= *mask & *part;
    __asm__ volatile("" : "+x"(*found));
}

#endif
