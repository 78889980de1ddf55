/* The back end of libctfield, which its fields, its inversion and the curves all follow. */
#ifndef CTF_COMMON_FIELD_BACKEND_H
#define CTF_COMMON_FIELD_BACKEND_H

#include "common/backend.h"

/* CTF_BACKEND_portable, and on x86-64, where CTF_BACKEND_HAS_ADX is 1, CTF_BACKEND_adx and CTF_BACKEND_ifma.
 */
#define CTF_BACKEND_INDEX(identifier, name, needs) CTF_BACKEND_##identifier,
enum { CTFIELD_BACKENDS(CTF_BACKEND_INDEX) CTF_BACKEND_COUNT };

extern __attribute__((visibility("hidden"))) ctf_chooser ctf_field_chooser;

/* Each back end can run the code of those before it, so compare this with >=. */
CTF_INLINE int ctf_backend_index(void)
{
    return CTF_BACKEND_COUNT > 1 ? ctf_chosen_backend(&ctf_field_chooser) : 0;
}

/* For tests and benchmarks. */
#define ctf_backend_select(name) ctf_use_backend_named(&ctf_field_chooser, name)

#endif
