/* The steps that every kind of verification takes around computing R = s*G - c*Q. */
#ifndef GLS254_VERIFY_H
#define GLS254_VERIFY_H

#include "common/ct.h"
#include "gls254/keys.h"

/* Whether the key is valid, and the signature has the right length and s < r. */
int gls254_verify_form(const gls254_verify_item *item);
/* Whether the encoded R gives back the signature's challenge. */
int gls254_verify_challenge(const gls254_verify_item *item, const uint8_t R[32]);

static inline gls254_challenge gls254_challenge_of(const gls254_verify_item *item)
{
    return (gls254_challenge){{ctf_load64(item->sig), ctf_load64(item->sig + 8)},
                              &public_key_of(item->pub)->point};
}

#endif
