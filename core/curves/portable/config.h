/* The configuration of the back end `portable`. Every back end that compiles the templates defines the same:
 *
 * CTC_BACKEND         its name
 * CTC_FIELD           the type of the curve's coordinates, whose generated header it includes
 * CTC_ORDER_HEADER    the generated header of the curve's scalars, if the back end has one of its own
 * CTC_LADDER_HEADER   the Montgomery ladder that suits that type
 * scan_block          the widest piece of a table that it reads at once, and
 * scan_counter        a secret count of entries, with the three functions below: see scan.h */
#ifndef CTC_PORTABLE_CONFIG_H
#define CTC_PORTABLE_CONFIG_H

#include "common/ct.h"
#include "curves/curve_parameters.h"
#include "curves/names.h"

#define CTC_BACKEND portable
#define CTC_FIELD CTC_JOIN3(ctf_, CTC_FIELD_NAME, _fe)
#define CTC_LADDER_HEADER "curves/montgomery/ladder.h"

/* The ladders, and the formulas modulo 2^255 - 19, are short enough to gain by making no calls. */
#if (defined(CTC_A24) || CTC_BITS == 255) && CTC_MAY_INLINE_PRODUCTS
#define CTF_FE_INLINE CTF_INLINE
#endif

/* clang-format off */
#define CTC_ORDER_HEADER CTC_PATH(fields/generated/CTC_ORDER_NAME/fe.h)
#include CTC_PATH(fields/generated/CTC_FIELD_NAME/fe.h)
/* clang-format on */

/* Where the processor has no vectors, the compiler uses words. */
typedef uint32_t scan_block __attribute__((vector_size(16)));
typedef uint32_t scan_counter;

CTF_INLINE void scan_counter_set(scan_counter *counter, uint32_t count)
{
    *counter = count;
}

/* The mask is all ones if the counter is 0, and zero if not. Then the counter goes down by one. */
CTF_INLINE void scan_counter_step(scan_counter *counter, scan_block *mask)
{
    *mask = (scan_block){0} | ctf_zero_mask32(*counter);
    /* The barrier keeps the compiler from counting the loop, or addressing the entries, by the secret. */
    *counter = ctf_opaque32(*counter - 1);
}

/* found |= mask & part. */
CTF_INLINE void scan_keep(scan_block *found, const scan_block *mask, const scan_block *part)
{
    *found |= *mask & *part;
}

#endif
