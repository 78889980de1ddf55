/* Field elements from the words of curves/tables.h, over curves/field.h. */
#ifndef CTC_WORDS_H
#define CTC_WORDS_H

#include "curves/edwards.h"
#include "curves/tables.h"

CTF_INLINE void fe_from_words(fe *r, const uint64_t words[4])
{
    uint8_t bytes[32];

    for (int i = 0; i < 4; i++)
        ctf_store64(bytes + 8 * i, words[i]);
    fe_reduce(r, bytes);
}

CTF_INLINE void affine_addend_from_table(affine_addend *r, const ctc_table_point *entry)
{
    fe_from_words(&r->sum, entry->sum);
    fe_from_words(&r->difference, entry->difference);
    fe_from_words(&r->product, entry->product);
}

#endif
