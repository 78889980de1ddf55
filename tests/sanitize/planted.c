/* Misuses libgls254. The sanitizers notice only if the library itself is instrumented. It also shows that
 * assertions are live. */
#include <gls254/gls254.h>
#include <stdlib.h>
#include <string.h>

#include "common/assert.h"

int main(int argc, char **argv)
{
    uint8_t digest[32], *block = calloc(sizeof(gls254_blake2s_state) + 1, 1);

    CTF_ASSERT(argc != 2 || strcmp(argv[1], "assertion") != 0);
    if (argc == 2 && strcmp(argv[1], "address") == 0)
        gls254_blake2s(digest, block, 1000);
    else
        gls254_blake2s_update((gls254_blake2s_state *)(block + 1), block, 1); /* misaligned */
    free(block);
    return 0;
}
