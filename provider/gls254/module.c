#include "provider/gls254/module.h"

#include "provider/common/exchange.h"
#include "provider/common/kem.h"

/* A list of one algorithm. */
#define ONLY(names, functions, description)                                                                  \
    ((const OSSL_ALGORITHM[]){{names, "provider=gls254", functions, description}, {NULL, NULL, NULL, NULL}})

static const prov_operation operations[] = {
    {OSSL_OP_KEYMGMT, ONLY(gls254_names, gls254_keymgmt_functions, "GLS254 keys")},
    {OSSL_OP_SIGNATURE, ONLY(gls254_names, gls254_signature_functions, "GLS254 signatures")},
    {OSSL_OP_KEYEXCH, ONLY(gls254_names, prov_exchange_functions, "GLS254 key exchange")},
    {OSSL_OP_KEM, ONLY(gls254_names, prov_kem_functions, "GLS254 key encapsulation")},
    {OSSL_OP_KDF, ONLY("MODINV", gls254_modinv_functions, "Constant-time modular inversion")},
    {OSSL_OP_ENCODER, gls254_encoders},
    {OSSL_OP_DECODER, gls254_decoders},
    {0, NULL},
};

static int start(prov_context *prov)
{
    return gls254_oids_register(prov, &((gls254_context *)prov)->oids);
}

int gls254_provider_init(const OSSL_CORE_HANDLE *handle, const OSSL_DISPATCH *in, const OSSL_DISPATCH **out,
                         void **provctx)
{
    static const prov_module module = {
        .name = "GLS254 provider",
        .context_size = sizeof(gls254_context),
        .operations = operations,
        .backend = gls254_backend,
        .start = start,
        .capabilities = gls254_tls_capabilities,
    };

    return prov_init(&module, handle, in, out, provctx);
}
