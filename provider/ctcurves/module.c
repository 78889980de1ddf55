/* The module ctcurves: what it offers, under the default provider's names. */
#include <strings.h>

#include <openssl/prov_ssl.h>

#include <ctfield/modinv.h>

#include "provider/common/exchange.h"
#include "provider/common/tls_group.h"
#include "provider/ctcurves/ctcurves.h"

#define PROPERTY "provider=ctcurves"
#define X25519_NAMES "X25519:1.3.101.110"
#define X448_NAMES "X448:1.3.101.111"
#define ED25519_NAMES "ED25519:1.3.101.112"

static const OSSL_ALGORITHM key_managers[] = {
    {X25519_NAMES, PROPERTY, ctcurves_x25519_keymgmt_functions, "ctcurves X25519 implementation"},
    {X448_NAMES, PROPERTY, ctcurves_x448_keymgmt_functions, "ctcurves X448 implementation"},
    {ED25519_NAMES, PROPERTY, ctcurves_ed25519_keymgmt_functions, "ctcurves ED25519 implementation"},
    {NULL, NULL, NULL, NULL},
};

static const OSSL_ALGORITHM exchanges[] = {
    {X25519_NAMES, PROPERTY, prov_exchange_functions, NULL},
    {X448_NAMES, PROPERTY, prov_exchange_functions, NULL},
    {NULL, NULL, NULL, NULL},
};

static const OSSL_ALGORITHM signatures[] = {
    {ED25519_NAMES, PROPERTY, ctcurves_ed25519_signature_functions, NULL},
    {"ED25519ctx", PROPERTY, ctcurves_ed25519ctx_signature_functions, NULL},
    {"ED25519ph", PROPERTY, ctcurves_ed25519ph_signature_functions, NULL},
    {NULL, NULL, NULL, NULL},
};

static const prov_operation operations[] = {
    {OSSL_OP_KEYMGMT, key_managers},
    {OSSL_OP_KEYEXCH, exchanges},
    {OSSL_OP_SIGNATURE, signatures},
    {0, NULL},
};

/* OpenSSL 3.0 keeps a group only if the provider that declares it also wins the fetch of its key type.
 * Without these, X25519 and X448 would silently drop out of TLS there. 3.5 would list them twice. */
static int capabilities(const prov_context *prov, const char *capability, OSSL_CALLBACK *callback, void *arg)
{
    static const prov_tls_group groups[] = {
        {"x25519", &ctcurves_x25519_type, 29, 0, TLS1_VERSION, DTLS1_VERSION},
        {"x448", &ctcurves_x448_type, 30, 0, TLS1_VERSION, DTLS1_VERSION},
    };

    if (prov->host_version >= PROV_OPENSSL(3, 5) || strcasecmp(capability, "TLS-GROUP") != 0)
        return 1;
    return prov_tls_group_describe(&groups[0], callback, arg) &&
           prov_tls_group_describe(&groups[1], callback, arg);
}

int ctcurves_provider_init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in, const OSSL_DISPATCH **out,
                           void **provctx)
{
    static const prov_module module = {
        .name = "ctcurves",
        .context_size = sizeof(prov_context),
        .operations = operations,
        .backend = ctf_backend,
        .capabilities = capabilities,
    };

    return prov_init(&module, handle, in, out, provctx);
}
