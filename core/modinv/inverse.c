/* Hands each call to the back end in use, and wipes after it. */
#include "modinv/inverse.h"

#include "common/secrets.h"
#include "modinv/backend.h"

#define BACKEND_OF(identifier, name, needs) &ctf_modinv_##identifier,

static const ctf_modinv_backend *in_use(void)
{
    static const ctf_modinv_backend *const backends[] = {CTFIELD_BACKENDS(BACKEND_OF)};

    return backends[ctf_backend_index()];
}

static size_t stack_bytes(const ctf_modinv_backend *backend, unsigned bits)
{
    return backend->spill_bytes + (size_t)backend->stack_per_word * CTF_MODINV_WORDS(bits);
}

int ctf_modinv_field(ctf_limb *out, const ctf_limb *x, const ctf_limb *m, const ctf_limb *scale,
                     unsigned bits)
{
    const ctf_modinv_backend *backend = in_use();
    int done;

    CTF_WITH_SECRETS(stack_bytes(backend, bits), done = backend->invert(out, x, m, scale, bits));
    return done;
}

int ctf_modinv_field_with(ctf_modinv_method method, ctf_limb *out, const ctf_limb *x, const ctf_limb *m,
                          const ctf_limb *scale, unsigned bits)
{
    int done;

    if (method == CTF_MODINV_DEFAULT || method == CTF_MODINV_HALF_DELTA)
        return ctf_modinv_field(out, x, m, scale, bits);
    CTF_WITH_SECRETS(stack_bytes(&ctf_modinv_portable, bits),
                     done = ctf_modinv_by(method, out, x, m, scale, bits));
    return done;
}

int ctf_modinv_field_var(ctf_limb *out, const ctf_limb *x, const ctf_limb *m, const ctf_limb *scale,
                         unsigned bits)
{
    return in_use()->invert_var(out, x, m, scale, bits);
}

/* It has fewer arrays than an inversion. */
int ctf_jacobi_field(const ctf_limb *x, const ctf_limb *m, unsigned bits)
{
    const ctf_modinv_backend *backend = in_use();
    int symbol;

    CTF_WITH_SECRETS(stack_bytes(backend, bits), symbol = backend->jacobi(x, m, bits));
    return symbol;
}
