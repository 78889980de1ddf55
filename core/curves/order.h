/* Arithmetic modulo the order n of a curve's base point, on little-endian bytes. There is so little of it
 * that every back end uses the portable field. Constant time; results may alias inputs. */
#ifndef CTC_ORDER_H
#define CTC_ORDER_H

#include "curves/curve_parameters.h"
#include "curves/names.h"

/* clang-format off */
#include CTC_PATH(fields/generated/CTC_ORDER_NAME/fe.h)
/* clang-format on */

#define ORDER(suffix) CTC_JOIN3(ctf_, CTC_ORDER_NAME, CTC_JOIN(_fe, suffix))
typedef ORDER() residue;

static inline void order_reduce_wide(uint8_t out[CTC_BYTES], const uint8_t a[2 * CTC_BYTES])
{
    residue x;

    ORDER(_reduce_wide)(&x, a);
    ORDER(_encode)(out, &x);
}

/* out = a b + c. The inputs need not be reduced. */
static inline void order_mul_add(uint8_t out[CTC_BYTES], const uint8_t a[CTC_BYTES],
                                 const uint8_t b[CTC_BYTES], const uint8_t c[CTC_BYTES])
{
    residue x, y, z;

    ORDER(_reduce)(&x, a);
    ORDER(_reduce)(&y, b);
    ORDER(_reduce)(&z, c);
    ORDER(_mul)(&x, &x, &y);
    ORDER(_add)(&x, &x, &z);
    ORDER(_encode)(out, &x);
}

#endif
