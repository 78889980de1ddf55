/* The ADX forms that core/fields/exports.h dispatches to. */
#include "common/field_backend.h"

#if CTF_BACKEND_HAS_ADX
#include "x86_64/fields/generated/adx_list.h"

#define DEFINE(name, NAME)                                                                                   \
    void ctf_##name##_adx_add(ctf_##name *r, const ctf_##name *a, const ctf_##name *b)                       \
    {                                                                                                        \
        ctf_##name##_fe_add(r, a, b);                                                                        \
    }                                                                                                        \
    void ctf_##name##_adx_sub(ctf_##name *r, const ctf_##name *a, const ctf_##name *b)                       \
    {                                                                                                        \
        ctf_##name##_fe_sub(r, a, b);                                                                        \
    }                                                                                                        \
    void ctf_##name##_adx_loose_mul(ctf_##name *r, const ctf_##name##_loose *a, const ctf_##name##_loose *b) \
    {                                                                                                        \
        ctf_##name##_fe_loose_mul(r, a, b);                                                                  \
    }                                                                                                        \
    void ctf_##name##_adx_loose_sqr(ctf_##name *r, const ctf_##name##_loose *a)                              \
    {                                                                                                        \
        ctf_##name##_fe_loose_sqr(r, a);                                                                     \
    }

CTF_ADX_FIELDS(DEFINE)
#endif
