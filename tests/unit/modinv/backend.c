/* Usage: NAME. The back end that CTFIELD_BACKEND leaves in use is NAME; `fastest` means the best here. */
#include <ctfield/modinv.h>
#include <string.h>

#include "common/field_backend.h"
#include "test.h"

int main(int argc, char **argv)
{
    const char *in_use = ctf_backend();

    if (!CHECK(argc == 2))
        return test_result();
    if (strcmp(argv[1], "fastest") == 0) {
        for (int i = 0; i < CTF_BACKEND_COUNT; i++)
            ctf_use_backend(&ctf_field_chooser, i);
    } else if (!ctf_backend_select(argv[1])) {
        return test_skip(argv[1], "the CPU features that it is made for");
    }
    CHECK(strcmp(in_use, ctf_backend()) == 0);
    CHECK(!ctf_backend_select("no such thing"));
    CHECK(!ctf_use_backend(&ctf_field_chooser, CTF_BACKEND_COUNT));
    return test_result();
}
