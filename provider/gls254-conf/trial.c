#include "provider/gls254-conf/trial.h"

#include <string.h>

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <openssl/x509v3.h>

#include "provider/gls254-conf/tool.h"

#define NOT_VALIDATED "These modules are not FIPS validated, so they stay off"

void refuse_fips(const configuration *base)
{
    const char *properties = configuration_policy(base, "default_properties");
    const CONF_VALUE mode = {.value = (char *)configuration_policy(base, "fips_mode")};
    OSSL_LIB_CTX *scratch = OSSL_LIB_CTX_new();
    int on = 0;

    need(scratch != NULL);
    if (properties != NULL && EVP_set_default_properties(scratch, properties) &&
        EVP_default_properties_is_fips_enabled(scratch))
        fail("%s requires FIPS, with default_properties = %s. " NOT_VALIDATED, base->path, properties);
    if (mode.value != NULL && X509V3_get_value_bool(&mode, &on) && on)
        fail("%s requires FIPS, with fips_mode. " NOT_VALIDATED, base->path);
    if (configuration_find(base, "fips").section != NULL && !configuration_find(base, "default").active &&
        (configuration_find(base, "fips").active || configuration_find(base, "base").active))
        fail("%s requires FIPS: it has the provider fips, and not default. " NOT_VALIDATED, base->path);
    OSSL_LIB_CTX_free(scratch);
    ERR_clear_error(); /* applying the file reports a wrong value */
}

typedef struct {
    const char *path, *properties; /* of the base */
    const char *module, *key_type;
} trial;

static const char *provider_of(const EVP_KEYMGMT *type)
{
    return OSSL_PROVIDER_get0_name(EVP_KEYMGMT_get0_provider(type));
}

/* A clause with `?` earns a provider one point, as ours does, and OpenSSL leaves a tie open. Keys that the
 * base sends to a token must not end up in software by such a tie. */
static void refuse_rival(EVP_KEYMGMT *type, void *arg)
{
    const trial *t = arg;
    const char *rival = provider_of(type);

    if (strcmp(rival, t->module) != 0 && EVP_KEYMGMT_is_a(type, t->key_type) &&
        (strcmp(rival, "default") != 0 || strcasestr(t->properties, "default") != NULL))
        fail("%s has default_properties = %s, and its provider %s has %s too. A preference for %s could "
             "override that choice, so it stays off",
             t->path, t->properties, rival, t->key_type, t->module);
}

static void try_key_type(EVP_KEYMGMT *offered, void *arg)
{
    trial t = *(const trial *)arg;
    EVP_KEYMGMT *chosen;

    if (strcmp(provider_of(offered), t.module) != 0)
        return;
    t.key_type = EVP_KEYMGMT_get0_name(offered);
    if (strcmp(t.module, "ctcurves") == 0 && strchr(t.properties, '?') != NULL &&
        strstr(t.properties, t.module) == NULL)
        EVP_KEYMGMT_do_all_provided(NULL, refuse_rival, &t);
    chosen = EVP_KEYMGMT_fetch(NULL, t.key_type, NULL);
    ERR_clear_error();
    if (chosen == NULL || strcmp(provider_of(chosen), t.module) != 0)
        fail("%s has default_properties = %s, which keep %s from serving %s", t.path, t.properties, t.module,
             t.key_type);
    EVP_KEYMGMT_free(chosen);
}

void try_result(const configuration *base, const configuration *result, const char *const modules[],
                size_t count)
{
    const char *properties = configuration_policy(base, "default_properties");

    configuration_apply(result);
    if (EVP_default_properties_is_fips_enabled(NULL))
        fail("this system's OpenSSL is in FIPS mode. " NOT_VALIDATED);
    for (size_t i = 0; i < count; i++) {
        trial t = {
            .path = base->path, .properties = properties != NULL ? properties : "", .module = modules[i]};

        if (!provider_has_loaded(result, configuration_find(result, modules[i])))
            fail("no lines can switch on %s in %s", modules[i], base->path);
        EVP_KEYMGMT_do_all_provided(NULL, try_key_type, &t);
    }
    if (!OSSL_PROVIDER_available(NULL, "default"))
        note("warning: %s leaves the default provider off, and so do these lines. The modules need another "
             "one to supply randomness and digests",
             base->path);
}
