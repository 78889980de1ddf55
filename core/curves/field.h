/* The field interface that the formulas are written over: short names for the generated field CTC_FIELD,
 * which the including file defines. An fe is reduced enough for any use. An fe_loose, which the lazy sum and
 * difference give, can only be multiplied or carried; a->loose views an fe as one. Results may alias inputs.
 */
#ifndef CTC_FIELD_H
#define CTC_FIELD_H

#include "common/ct.h"

#define CTC_JOIN_(field, suffix) field##suffix
#define CTC_JOIN(field, suffix) CTC_JOIN_(field, suffix)

typedef CTC_FIELD fe;
typedef CTC_JOIN(CTC_FIELD, _loose) fe_loose;

#define fe_zero CTC_JOIN(CTC_FIELD, _zero)
#define fe_one CTC_JOIN(CTC_FIELD, _one)
#define fe_add CTC_JOIN(CTC_FIELD, _add)
#define fe_sub CTC_JOIN(CTC_FIELD, _sub)
#define fe_neg CTC_JOIN(CTC_FIELD, _neg)
#define fe_mul CTC_JOIN(CTC_FIELD, _mul)
#define fe_sqr CTC_JOIN(CTC_FIELD, _sqr)
#define fe_add_lazy CTC_JOIN(CTC_FIELD, _add_lazy)
#define fe_sub_lazy CTC_JOIN(CTC_FIELD, _sub_lazy)
#define fe_carry CTC_JOIN(CTC_FIELD, _carry)
#define fe_loose_mul CTC_JOIN(CTC_FIELD, _loose_mul)
#define fe_loose_sqr CTC_JOIN(CTC_FIELD, _loose_sqr)
#define fe_loose_mul_small CTC_JOIN(CTC_FIELD, _loose_mul_small)
#define fe_select CTC_JOIN(CTC_FIELD, _select)
#define fe_swap CTC_JOIN(CTC_FIELD, _swap)
#define fe_is_zero CTC_JOIN(CTC_FIELD, _is_zero)
#define fe_equal CTC_JOIN(CTC_FIELD, _equal)
#define fe_decode CTC_JOIN(CTC_FIELD, _decode)
#define fe_reduce CTC_JOIN(CTC_FIELD, _reduce)
#define fe_reduce_wide CTC_JOIN(CTC_FIELD, _reduce_wide)
#define fe_encode CTC_JOIN(CTC_FIELD, _encode)

/* Four-lane fields alone have these. */
#define fe_add_sub_lazy CTC_JOIN(CTC_FIELD, _add_sub_lazy)
#define fe_loose_mul_add CTC_JOIN(CTC_FIELD, _loose_mul_add)

#endif
