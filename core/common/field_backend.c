#include "common/field_backend.h"

#include <ctfield/modinv.h>

CTF_DEFINE_CHOOSER(ctf_field_chooser, CTFIELD_BACKENDS, "CTFIELD_BACKEND");

const char *ctf_backend(void)
{
    return ctf_field_chooser.backends[ctf_backend_index()].name;
}
