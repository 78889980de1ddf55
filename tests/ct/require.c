#include "check.h"

#include <stdio.h>
#include <stdlib.h>

void ct_require(int held, const char *what)
{
    if (!held) {
        printf("cannot check: %s failed\n", what);
        exit(EXIT_FAILURE);
    }
}

void *ct_resize(void *block, size_t len)
{
    void *resized = realloc(block, len);

    ct_require(resized != NULL, "realloc");
    return resized;
}
