#include "crrl.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void *found(void *handle)
{
    if (handle == NULL) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    return handle;
}

crrl crrl_open(const char *cpu)
{
    char path[4096];

    snprintf(path, sizeof path, "%s/%s/release/libcrrl_gls254.so", CRRL_DIR, cpu);
    void *library = found(dlopen(path, RTLD_NOW | RTLD_LOCAL));
#define FUNCTION(name) .name = found(dlsym(library, "crrl_" #name))
    return (crrl){FUNCTION(new_key),       FUNCTION(load), FUNCTION(sign),    FUNCTION(verify),
                  FUNCTION(decode_verify), FUNCTION(ecdh), FUNCTION(ecdh_raw)};
}
