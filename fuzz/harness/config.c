/* The gls254 module's settings in openssl.cnf, and its whole life in a library context. Whatever it declares
 * to TLS has a code point for private use, and a refusal comes with an error. */
#include "linked_module.h"

#include <openssl/conf.h>
#include <openssl/err.h>
#include <openssl/provider.h>

OSSL_provider_init_fn FUZZ_PROVIDER_INIT;

static void write_setting(fuzz_input *in, BIO *file, const char *name)
{
    static const char alphabet[] = "0123456789xXaFoOf+- ";

    switch (fuzz_below(in, 4)) {
    case 0:
        return;
    case 1:
        BIO_printf(file, "%s = off\n", name);
        return;
    case 2:
        BIO_printf(file, "%s = %#x\n", name, 0xFD80 + (unsigned)fuzz_below(in, 0x300));
        return;
    default:
        BIO_printf(file, "%s = ", name);
        for (size_t len = fuzz_below(in, 24); len > 0; len--)
            BIO_write(file, &alphabet[fuzz_below(in, sizeof alphabet - 1)], 1);
        BIO_puts(file, "\n");
    }
}

static int check_code_point(const OSSL_PARAM params[], void *name)
{
    unsigned code_point;

    FUZZ_CHECK(OSSL_PARAM_get_uint(OSSL_PARAM_locate_const(params, name), &code_point));
    FUZZ_CHECK(code_point >= 0xFE00 && code_point <= 0xFFFF);
    return 1;
}

static int check_capabilities(OSSL_PROVIDER *provider, void *unused)
{
    (void)unused;
    return strcmp(OSSL_PROVIDER_get0_name(provider), "gls254") != 0 ||
           (OSSL_PROVIDER_get_capabilities(provider, "TLS-GROUP", check_code_point, "tls-group-id") &&
            OSSL_PROVIDER_get_capabilities(provider, "TLS-SIGALG", check_code_point,
                                           "tls-sigalg-code-point"));
}

void fuzz_one(fuzz_input *in)
{
    fuzz_provider_start("gls254");
    OSSL_LIB_CTX *library = OSSL_LIB_CTX_new();
    CONF *conf = NCONF_new_ex(library, NULL);
    BIO *file = BIO_new(BIO_s_mem());

    OPENSSL_load_builtin_modules();
    BIO_puts(file,
             "openssl_conf = init\n[init]\nproviders = list\n[list]\ngls254 = ours\n[ours]\nactivate = 1\n");
    write_setting(in, file, "tls_group");
    write_setting(in, file, "tls_signature_scheme");
    write_setting(in, file, "tls_hybrid_group");
    write_setting(in, file, "tls_group_alias");
    FUZZ_CHECK(NCONF_load_bio(conf, file, NULL) &&
               OSSL_PROVIDER_add_builtin(library, "gls254", FUZZ_PROVIDER_INIT));
    fuzz_provider_inject(in);
    if (CONF_modules_load(conf, NULL, CONF_MFLAGS_NO_DSO) > 0)
        FUZZ_CHECK(OSSL_PROVIDER_do_all(library, check_capabilities, NULL) || ERR_peek_error() != 0);
    CONF_modules_unload(1);
    BIO_free(file);
    NCONF_free(conf);
    OSSL_LIB_CTX_free(library);
}
