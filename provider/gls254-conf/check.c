/* gls254-conf --check: applies a configuration, and says what came of it. */
#include <stdio.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/provider.h>

#include "provider/gls254-conf/configuration.h"
#include "provider/gls254-conf/tool.h"

static int ignore_capability(const OSSL_PARAM params[], void *arg)
{
    (void)params, (void)arg;
    return 1;
}

/* Clears *sound if the provider would make SSL_CTX_new() fail, as a wrong code point does. */
static int show_provider(OSSL_PROVIDER *provider, void *sound)
{
    const char *name = OSSL_PROVIDER_get0_name(provider);
    char *build = NULL;
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, &build, 0), OSSL_PARAM_END};

    printf("provider %s: loaded, %s\n", name,
           OSSL_PROVIDER_get_params(provider, request) && build != NULL ? build : "version unknown");
    if (!OSSL_PROVIDER_get_capabilities(provider, "TLS-GROUP", ignore_capability, NULL)) {
        note("the provider %s stops TLS from starting", name);
        *(int *)sound = 0;
    }
    return 1;
}

static void show_server(const char *algorithm, const OSSL_PROVIDER *provider)
{
    printf("  %-16s%s\n", algorithm, provider != NULL ? OSSL_PROVIDER_get0_name(provider) : "(nobody)");
}

/* Each algorithm that one of our modules can serve, and who gets it from a program that states no wish. */
static void show_servers(void)
{
    static const char *const key_types[] = {"GLS254",  "GLS254MLKEM768", "X25519", "X448",
                                            "ED25519", "ED448",          "EC"};
    EVP_SIGNATURE *ecdsa = EVP_SIGNATURE_fetch(NULL, "ECDSA", NULL);
    EVP_KEYEXCH *ecdh = EVP_KEYEXCH_fetch(NULL, "ECDH", NULL);
    EVP_KDF *modinv = EVP_KDF_fetch(NULL, "MODINV", NULL);

    printf("served by:\n");
    for (size_t i = 0; i < sizeof key_types / sizeof *key_types; i++) {
        EVP_KEYMGMT *type = EVP_KEYMGMT_fetch(NULL, key_types[i], NULL);

        if (type != NULL || strcmp(key_types[i], "GLS254MLKEM768") != 0) /* that one needs ML-KEM */
            show_server(key_types[i], type != NULL ? EVP_KEYMGMT_get0_provider(type) : NULL);
        EVP_KEYMGMT_free(type);
    }
    show_server("ECDSA", ecdsa != NULL ? EVP_SIGNATURE_get0_provider(ecdsa) : NULL);
    show_server("ECDH", ecdh != NULL ? EVP_KEYEXCH_get0_provider(ecdh) : NULL);
    show_server("MODINV", modinv != NULL ? EVP_KDF_get0_provider(modinv) : NULL);
    EVP_SIGNATURE_free(ecdsa);
    EVP_KEYEXCH_free(ecdh);
    EVP_KDF_free(modinv);
    ERR_clear_error();
}

/* Each run of `ssl_conf` replaces the one before. */
static void show_tls_policy(const configuration *config)
{
    const char *list = configuration_last_run(config, config->initial, "ssl_conf");
    const char *section = configuration_value(config, list, "system_default");

    if (section != NULL)
        printf("TLS policy: [%s]\n", section);
    else
        printf("TLS policy: none\n");
}

/* Our lines hold a copy of the default_properties above them, which a later edit there does not reach. */
static void show_properties(const configuration *config)
{
    const char *in_force = configuration_policy(config, "default_properties");

    if (in_force == NULL)
        return;
    printf("default_properties: %s\n", in_force);
    for (int i = 0; i < sk_CONF_VALUE_num(config->policy); i++) {
        const CONF_VALUE *line = sk_CONF_VALUE_value(config->policy, i);

        if (strcmp(line->name, "default_properties") == 0 && strstr(in_force, line->value) == NULL)
            note("warning: a later line overrides default_properties = %s in [%s]", line->value,
                 line->section);
    }
}

static int is_named_at_top(const configuration *config, const char *section)
{
    const STACK_OF(CONF_VALUE) *top = NCONF_get_section(config->conf, "default");

    for (int i = 0; i < sk_CONF_VALUE_num(top); i++) {
        if (strcmp(sk_CONF_VALUE_value(top, i)->value, section) == 0)
            return 1;
    }
    return strcmp(section, "default") == 0;
}

/* Whether an initial section that is not in force would have loaded a module of ours that is now absent. */
static int loses_module(const configuration *config, const char *section)
{
    static const char *const modules[] = {"gls254", "ctcurves"};
    configuration idle = {.conf = config->conf,
                          .providers = configuration_lines(config, section, "providers")};
    int lost = 0;

    for (size_t i = 0; i < sizeof modules / sizeof *modules; i++) {
        if (configuration_find(&idle, modules[i]).active && !OSSL_PROVIDER_available(NULL, modules[i])) {
            note("the provider %s did not load: openssl_conf does not name [%s]", modules[i], section);
            lost = 1;
        }
    }
    sk_CONF_VALUE_free(idle.providers);
    return lost;
}

/* A second `openssl_conf` replaces the first, and with it all that the first led to. Returns 0 if that
 * includes a module of ours. */
static int check_displaced_sections(const configuration *config)
{
    STACK_OF(OPENSSL_CSTRING) *sections = NCONF_get_section_names(config->conf);
    int sound = 1;

    for (int i = 0; i < sk_OPENSSL_CSTRING_num(sections); i++) {
        const char *section = sk_OPENSSL_CSTRING_value(sections, i);

        if (is_named_at_top(config, section))
            continue;
        if (loses_module(config, section))
            sound = 0;
        else if (configuration_last_run(config, section, "ssl_conf") != NULL ||
                 configuration_last_run(config, section, "providers") != NULL ||
                 configuration_last_run(config, section, "alg_section") != NULL)
            note("warning: [%s] has no effect, since openssl_conf does not name it", section);
    }
    sk_OPENSSL_CSTRING_free(sections);
    return sound;
}

int check_configuration(const char *path)
{
    BIO *text = configuration_read(path);
    configuration config = configuration_parse(path, text);
    int sound = 1;

    configuration_note_gaps(&config);
    printf("configuration: %s, on OpenSSL %s\n", path, OpenSSL_version(OPENSSL_VERSION_STRING));
    configuration_apply(&config);
    for (int i = 0; i < sk_CONF_VALUE_num(config.providers); i++) {
        listed_provider provider = configuration_provider(&config, i);

        if (provider.active && !provider_has_loaded(&config, provider))
            sound = 0;
    }
    need(OSSL_PROVIDER_do_all(NULL, show_provider, &sound));
    show_tls_policy(&config);
    show_properties(&config);
    show_servers();
    sound &= check_displaced_sections(&config);
    configuration_free(&config);
    BIO_free(text);
    return sound;
}
