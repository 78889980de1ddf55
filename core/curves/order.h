/* Arithmetic modulo the order n of a curve's base point, on little-endian bytes. Constant time; results may
 * alias inputs. */
#ifndef CTC_ORDER_H
#define CTC_ORDER_H

#include "curves/curve_parameters.h"
#include "curves/field.h"

#include CTC_ORDER_HEADER

#define ORDER(suffix) CTC_JOIN3(ctf_, CTC_ORDER_NAME, CTC_JOIN(_fe, suffix))
typedef ORDER() residue;

static inline void order_reduce_wide(uint8_t out[CTC_BYTES], const uint8_t a[2 * CTC_BYTES])
{
    residue x;

    ORDER(_reduce_wide)(&x, a);
    ORDER(_encode)(out, &x);
}

#endif
