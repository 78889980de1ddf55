#define CTC_FIELD ctf_p25519_fe
#include "fields/generated/p25519/fe.h"
#include "curves/verify.h"

int ctc_verify_portable_var(const ctc_equation *equation)
{
    return verify_var(equation);
}
