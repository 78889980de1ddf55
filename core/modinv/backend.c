#include "modinv/backend.h"

#include <ctfield/modinv.h>

#if CTF_BACKEND_HAS_ADX
#include "common/cpu.h"
#include "x86_64/modinv/valgrind.h"

int ctf_backend_chosen;

/* Valgrind runs ADX but hides it from CPUID, so there it is used on request. */
static int can_run_adx(int requested)
{
    const unsigned needed = CTF_CPU_ADX | CTF_CPU_BMI2 | CTF_CPU_AVX2;
    unsigned features = ctf_cpu_features() | (requested && ctf_under_valgrind() ? CTF_CPU_ADX : 0);

    return (features & needed) == needed;
}

int ctf_backend_choose(void)
{
    int adx = !ctf_cpu_requested("CTFIELD_BACKEND", "portable") &&
              can_run_adx(ctf_cpu_requested("CTFIELD_BACKEND", "adx"));
    int backend = adx ? CTF_BACKEND_ADX : CTF_BACKEND_PORTABLE;

    __atomic_store_n(&ctf_backend_chosen, backend, __ATOMIC_RELAXED);
    return backend;
}

int ctf_backend_force(int backend)
{
    if (backend == CTF_BACKEND_ADX && !can_run_adx(1))
        return 0;
    __atomic_store_n(&ctf_backend_chosen, backend, __ATOMIC_RELAXED);
    return 1;
}
#else
int ctf_backend_force(int backend)
{
    return backend == CTF_BACKEND_PORTABLE;
}
#endif

const char *ctf_backend(void)
{
    return ctf_backend_is_adx() ? "adx" : "portable";
}
