/* The choice of back end.
 *
 * A processor's folder in asm/ names a header in GLS254_ARCH_HEADER, which defines GLS254_BACKEND_LIST: its
 * back ends, fastest first. The last needs no CPU feature. */
#include "gls254/backend.h"

#include <gls254/gls254.h>

#include "common/cpu.h"
#include "common/ct.h"
#include "common/registers.h"

#ifdef GLS254_ARCH_HEADER
#include GLS254_ARCH_HEADER
#else
#define GLS254_BACKEND_LIST &gls254_backend_portable
#endif

const gls254_backend_ops *const gls254_backends[] = {GLS254_BACKEND_LIST, NULL};

#if __STDC_HOSTED__

/* Threads that race to choose make the same choice. */
static const gls254_backend_ops *in_use;

static const gls254_backend_ops *choose(void)
{
    const gls254_backend_ops *best = NULL;
    unsigned features = ctf_cpu_features();

    for (const gls254_backend_ops *const *b = gls254_backends; *b != NULL; b++) {
        if (((*b)->needs & ~features) == 0 &&
            (best == NULL || ctf_cpu_requested("GLS254_BACKEND", (*b)->name)))
            best = *b;
    }
    return best;
}

const gls254_backend_ops *gls254_ops(void)
{
    const gls254_backend_ops *backend = __atomic_load_n(&in_use, __ATOMIC_RELAXED);

    if (backend == NULL) {
        backend = choose();
        __atomic_store_n(&in_use, backend, __ATOMIC_RELAXED);
    }
    return backend;
}

int gls254_use_backend(const gls254_backend_ops *backend)
{
    if ((backend->needs & ~ctf_cpu_features()) != 0)
        return 0;
    __atomic_store_n(&in_use, backend, __ATOMIC_RELAXED);
    return 1;
}

#else

const gls254_backend_ops *gls254_ops(void)
{
    return gls254_backends[0];
}

int gls254_use_backend(const gls254_backend_ops *backend)
{
    return backend == gls254_ops();
}

#endif

const char *gls254_backend(void)
{
    return gls254_ops()->name;
}

void gls254_clear_traces(gls254_depth depth)
{
    ctf_clear_registers();
    ctf_wipe_stack(gls254_ops()->stack_bytes >> depth);
}

void gls254_wipe(void *p, size_t len)
{
    if (len > 0)
        ctf_wipe(p, len);
}
