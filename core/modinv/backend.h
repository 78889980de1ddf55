/* The back end of libctfield, chosen at first use. */
#ifndef CTF_MODINV_BACKEND_H
#define CTF_MODINV_BACKEND_H

#include "common/ct.h"

/* Whether this build has the "adx" back end. */
#if defined(__x86_64__) && defined(__LP64__) && CTF_WORD == 64
#define CTF_BACKEND_HAS_ADX 1
#else
#define CTF_BACKEND_HAS_ADX 0
#endif

enum { CTF_BACKEND_UNCHOSEN, CTF_BACKEND_PORTABLE, CTF_BACKEND_ADX };

extern __attribute__((visibility("hidden"))) int ctf_backend_chosen;

/* Sets ctf_backend_chosen from the CPU and CTFIELD_BACKEND, and returns it. Racing threads agree. */
__attribute__((cold)) int ctf_backend_choose(void);

/* Switches to a back end and returns 1, if this machine can run it. */
int ctf_backend_force(int backend);

/* The same by name, for tests and benchmarks. */
CTF_INLINE int ctf_backend_select(const char *name)
{
    if (__builtin_strcmp(name, "adx") == 0)
        return ctf_backend_force(CTF_BACKEND_ADX);
    return __builtin_strcmp(name, "portable") == 0 && ctf_backend_force(CTF_BACKEND_PORTABLE);
}

/* Whether to use ADX, BMI2 and AVX2. */
CTF_INLINE int ctf_backend_is_adx(void)
{
#if CTF_BACKEND_HAS_ADX
    int chosen = __atomic_load_n(&ctf_backend_chosen, __ATOMIC_RELAXED);

    return chosen == CTF_BACKEND_ADX ||
           (chosen == CTF_BACKEND_UNCHOSEN && ctf_backend_choose() == CTF_BACKEND_ADX);
#else
    return 0;
#endif
}

#endif
