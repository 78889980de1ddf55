/* Prints OpenSSL's MODULESDIR for the build system, which cannot count on an `openssl` command. */
#include <stdio.h>

#include <openssl/crypto.h>

int main(void)
{
    const char *folder = OPENSSL_info(OPENSSL_INFO_MODULES_DIR);

    return folder == NULL || fputs(folder, stdout) < 0;
}
