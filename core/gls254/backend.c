#include "gls254/backend.h"

#include <gls254/gls254.h>

#define OPERATIONS_OF(identifier, name, needs) &gls254_backend_##identifier,

CTF_DEFINE_CHOOSER(gls254_chooser, GLS254_BACKENDS, "GLS254_BACKEND");

const gls254_backend_ops *gls254_ops(void)
{
    static const gls254_backend_ops *const operations[] = {GLS254_BACKENDS(OPERATIONS_OF)};

    return operations[sizeof operations > sizeof *operations ? ctf_chosen_backend(&gls254_chooser) : 0];
}

const char *gls254_backend(void)
{
    return gls254_chooser.backends[ctf_chosen_backend(&gls254_chooser)].name;
}

void gls254_wipe(void *p, size_t len)
{
    if (len > 0)
        ctf_wipe(p, len);
}
