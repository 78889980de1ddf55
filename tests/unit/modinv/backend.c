/* Usage: NAME. The back end that CTFIELD_BACKEND leaves in use is NAME, where this machine can run it. */
#include <ctfield/modinv.h>
#include <string.h>

#include "modinv/backend.h"
#include "test.h"

int main(int argc, char **argv)
{
    const char *in_use = ctf_backend();

    if (!CHECK(argc == 2))
        return test_result();
    if (!ctf_backend_select(argv[1]))
        return strcmp(in_use, "portable") == 0 ? TEST_SKIPPED : 1;
    CHECK(strcmp(in_use, argv[1]) == 0);
    CHECK(!ctf_backend_select("no such thing"));
    return test_result();
}
