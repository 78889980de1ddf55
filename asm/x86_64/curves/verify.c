#include "x86_64/curves/backend.h"

#define CTC_FIELD ctf_p25519_fe
#define CTF_FE_INLINE CTF_INLINE
#include "x86_64/fields/generated/p25519.h"
#include "curves/verify.h"

int ctc_verify_adx_var(const ctc_equation *equation)
{
    return verify_var(equation);
}
