/* Prints OpenSSL's MODULESDIR and OPENSSLDIR as a CMake list. The build cannot count on an `openssl` command.
 */
#include <stdio.h>

#include <openssl/crypto.h>

int main(void)
{
    const char *modules = OPENSSL_info(OPENSSL_INFO_MODULES_DIR),
               *settings = OPENSSL_info(OPENSSL_INFO_CONFIG_DIR);

    return modules == NULL || settings == NULL || printf("%s;%s", modules, settings) < 0;
}
