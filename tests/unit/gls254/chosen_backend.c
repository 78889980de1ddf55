/* chosen_backend NAME: the shared library chooses that back end, and it works. */
#include <gls254/gls254.h>
#include <stdio.h>
#include <string.h>

#include "test.h"

int main(int argc, char **argv)
{
    uint8_t secret[32] = {2}, encoded[32], want[32], sig[48];
    gls254_private_key key;
    gls254_public_key pub;

    printf("back end %s\n", gls254_backend());
    CHECK(argc == 2 && strcmp(gls254_backend(), argv[1]) == 0);
    CHECK(gls254_private_key_decode(&key, secret));
    gls254_private_key_public(&pub, &key);
    gls254_public_key_encode(encoded, &pub);
    test_hex(want, sizeof want, "57960f5df9e00dc99b9cae874afde24a99497b78d0030a06cc0c9f26ad149667");
    CHECK_BYTES(encoded, want, sizeof want);
    gls254_sign(sig, &key, "", encoded, sizeof encoded, NULL, 0);
    CHECK(gls254_verify(sig, sizeof sig, &pub, "", encoded, sizeof encoded));
    CHECK(gls254_ecdh(secret, &key, encoded));
    return test_result();
}
