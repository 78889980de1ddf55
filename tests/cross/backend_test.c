/* backend_test NAME: the library chose that back end, and can sign with it on this CPU. */
#include <gls254/gls254.h>
#include <string.h>

#include "test.h"

int main(int argc, char **argv)
{
    uint8_t bytes[32] = {7}, signature[GLS254_SIGNATURE_BYTES];
    gls254_private_key key;
    gls254_public_key pub;

    CHECK(argc == 2 && strcmp(gls254_backend(), argv[1]) == 0);
    CHECK(gls254_private_key_decode(&key, bytes));
    gls254_private_key_public(&pub, &key);
    gls254_sign(signature, &key, "", bytes, sizeof bytes, NULL, 0);
    CHECK(gls254_verify(signature, sizeof signature, &pub, "", bytes, sizeof bytes));
    return test_result();
}
