/* Instantiates the portable methods, and picks among them and the tuned code. */
#include "modinv/inverse.h"

#include "common/secrets.h"
#include "common/field_backend.h"
#include "modinv/divstep.h"
#include "modinv/jacobi.h"
#include "modinv/jump.h"

#if CTF_BACKEND_HAS_ADX
#include "x86_64/modinv/invert.h"
#endif

/* Covers what the functions below keep on the stack, their work aside. */
enum { SPILL_BYTES = 1024 };

/* The default method with constant loop counts, for moduli that need all the words of this many bits. */
#define DEFINE_SPECIALISED(size)                                                                             \
    CTF_NOINLINE static int invert_##size(ctf_limb *out, const ctf_limb *x, const ctf_limb *m,               \
                                          const ctf_limb *scale, unsigned bits, ctf_slimb *work)             \
    {                                                                                                        \
        ctf_gcd s = ctf_gcd_start(x, m, scale, size, CTF_MODINV_LIMBS(size), work);                          \
                                                                                                             \
        ctf_half_delta_run(&s, bits);                                                                        \
        return ctf_gcd_finish(out, &s, size);                                                                \
    }

DEFINE_SPECIALISED(256)
DEFINE_SPECIALISED(384)

CTF_NOINLINE static int invert_any(ctf_modinv_method method, ctf_limb *out, const ctf_limb *x,
                                   const ctf_limb *m, const ctf_limb *scale, unsigned bits, ctf_slimb *work)
{
    ctf_gcd s = ctf_gcd_start(x, m, scale, bits, CTF_MODINV_LIMBS(bits), work);

    if (method == CTF_MODINV_DIVSTEP)
        ctf_divstep_run(&s, bits);
    else if (method == CTF_MODINV_JUMP)
        ctf_jump_run(&s, bits);
    else if (method == CTF_MODINV_BINGCD)
        ctf_bingcd_run(&s, bits);
    else
        ctf_half_delta_run(&s, bits);
    return ctf_gcd_finish(out, &s, bits);
}

static int invert_portable(ctf_modinv_method method, ctf_limb *out, const ctf_limb *x, const ctf_limb *m,
                           const ctf_limb *scale, unsigned bits)
{
    CTF_TIMING_SCOPE;
    const unsigned size = CTF_WORD * CTF_MODINV_WORDS(bits);
    ctf_slimb work[5 * CTF_MODINV_LIMBS(size)];
    int done;

    if (method == CTF_MODINV_HALF_DELTA && size == 256)
        done = invert_256(out, x, m, scale, bits, work);
    else if (method == CTF_MODINV_HALF_DELTA && size == 384)
        done = invert_384(out, x, m, scale, bits, work);
    else
        done = invert_any(method, out, x, m, scale, bits, work);
    ctf_wipe(work, sizeof work);
    ctf_wipe_stack(SPILL_BYTES);
    return done;
}

int ctf_modinv_field(ctf_limb *out, const ctf_limb *x, const ctf_limb *m, const ctf_limb *scale,
                     unsigned bits)
{
#if CTF_BACKEND_HAS_ADX
    if (ctf_backend_index() >= CTF_BACKEND_adx)
        return ctf_modinv_adx(out, x, m, scale, bits);
#endif
    return invert_portable(CTF_MODINV_HALF_DELTA, out, x, m, scale, bits);
}

int ctf_modinv_field_with(ctf_modinv_method method, ctf_limb *out, const ctf_limb *x, const ctf_limb *m,
                          const ctf_limb *scale, unsigned bits)
{
    if (method == CTF_MODINV_DEFAULT || method == CTF_MODINV_HALF_DELTA)
        return ctf_modinv_field(out, x, m, scale, bits);
    return invert_portable(method, out, x, m, scale, bits);
}

int ctf_modinv_field_var(ctf_limb *out, const ctf_limb *x, const ctf_limb *m, const ctf_limb *scale,
                         unsigned bits)
{
#if CTF_BACKEND_HAS_ADX
    if (ctf_backend_index() >= CTF_BACKEND_adx)
        return ctf_modinv_adx_var(out, x, m, scale, bits);
#endif
    ctf_slimb work[5 * CTF_MODINV_LIMBS(bits)];

    return ctf_half_delta_invert_var(out, x, m, scale, bits, work);
}

CTF_NOINLINE static int jacobi(const ctf_limb *x, const ctf_limb *m, unsigned bits, ctf_slimb *work)
{
    return ctf_jacobi_symbol(x, m, bits, work);
}

int ctf_jacobi_field(const ctf_limb *x, const ctf_limb *m, unsigned bits)
{
    CTF_TIMING_SCOPE;
    ctf_slimb work[2 * CTF_MODINV_LIMBS(bits)];
    int symbol = jacobi(x, m, bits, work);

    ctf_wipe(work, sizeof work);
    ctf_wipe_stack(SPILL_BYTES);
    return symbol;
}
