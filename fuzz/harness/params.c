/* Any parameters, to every call of the gls254 module that takes some. No invalid key gets in. */
#include "evp_key.h"

#include <openssl/core_dispatch.h>
#include <openssl/provider.h>

enum { MOST_CALLS = 12 };

static OSSL_PROVIDER *provider;

static int choose_selection(fuzz_input *in)
{
    static const int selections[] = {EVP_PKEY_KEYPAIR, EVP_PKEY_PUBLIC_KEY, EVP_PKEY_KEY_PARAMETERS,
                                     OSSL_KEYMGMT_SELECT_PRIVATE_KEY};

    return FUZZ_PICK(in, selections);
}

/* Exports key, perhaps changes what came out, and imports that or any other parameters. */
static void import(fuzz_input *in, EVP_PKEY *key)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, "GLS254", NULL);
    OSSL_PARAM *exported = NULL;
    EVP_PKEY *imported = NULL;

    FUZZ_CHECK(EVP_PKEY_todata(key, choose_selection(in), &exported) > 0);
    for (OSSL_PARAM *param = exported; param->key != NULL; param++)
        param->data = fuzz_spoil(in, param->data, &param->data_size);
    OSSL_PARAM *params = fuzz_byte(in) & 1 ? fuzz_params(in) : exported;
    int selection = choose_selection(in);
    EVP_PKEY_fromdata_settable(context, selection);
    FUZZ_CHECK(EVP_PKEY_fromdata_init(context) > 0);
    if (EVP_PKEY_fromdata(context, &imported, selection, params) > 0)
        fuzz_check_evp_key(imported);
    EVP_PKEY_free(imported);
    OSSL_PARAM_free(exported);
    EVP_PKEY_CTX_free(context);
}

static void get_and_set(fuzz_input *in, EVP_PKEY *key)
{
    FUZZ_CHECK(EVP_PKEY_settable_params(key) && EVP_PKEY_gettable_params(key) &&
               OSSL_PROVIDER_gettable_params(provider));
    EVP_PKEY_set_params(key, fuzz_params(in));
    fuzz_check_evp_key(key);
    EVP_PKEY_get_params(key, fuzz_request(in));
    OSSL_PROVIDER_get_params(provider, fuzz_request(in));
}

static void generate(fuzz_input *in, EVP_PKEY *key)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    EVP_PKEY *made = NULL;

    if (EVP_PKEY_keygen_init(context) > 0 && EVP_PKEY_CTX_settable_params(context) != NULL &&
        EVP_PKEY_CTX_set_params(context, fuzz_params(in)) > 0 && EVP_PKEY_generate(context, &made) > 0)
        fuzz_check_evp_key(made);
    EVP_PKEY_free(made);
    EVP_PKEY_CTX_free(context);
}

/* EVP_PKEY_sign(): what it signs under any parameters, EVP_PKEY_verify() accepts under the same. */
static void sign_digest(fuzz_input *in, EVP_PKEY *key)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    const OSSL_PARAM *params = fuzz_params(in);
    size_t len = 32, sig_len = 48;
    uint8_t *input = fuzz_byte(in) & 1 ? fuzz_slice(in, &len, 70) : fuzz_alloc(len),
            *sig = fuzz_alloc(sig_len);

    if (EVP_PKEY_sign_init_ex(context, params) > 0 && EVP_PKEY_sign(context, sig, &sig_len, input, len) > 0) {
        FUZZ_CHECK(EVP_PKEY_CTX_settable_params(context) && EVP_PKEY_CTX_gettable_params(context));
        EVP_PKEY_CTX_get_params(context, fuzz_request(in));
        FUZZ_CHECK((EVP_PKEY_verify_init_ex(context, params) > 0 &&
                    EVP_PKEY_verify(context, sig, sig_len, input, len) == 1) ||
                   fuzz_provider_failed());
    }
    EVP_PKEY_CTX_free(context);
}

/* One streaming context, with parameters, input, copies, restarts and finals in any order. */
static void stream(fuzz_input *in, EVP_PKEY *key)
{
    EVP_MD_CTX *context = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
    int signs = fuzz_byte(in) & 1;
    int (*init)(EVP_MD_CTX *, EVP_PKEY_CTX **, const char *, OSSL_LIB_CTX *, const char *, EVP_PKEY *,
                const OSSL_PARAM *) = signs ? EVP_DigestSignInit_ex : EVP_DigestVerifyInit_ex;
    int usable = init(context, NULL, NULL, NULL, NULL, key, fuzz_params(in)) > 0;

    for (int i = 0; usable && i < MOST_CALLS && in->len > 0; i++) {
        size_t len;
        uint8_t *bytes = fuzz_slice(in, &len, 80);

        switch (fuzz_below(in, 6)) {
        case 0:
            EVP_DigestUpdate(context, bytes, len);
            break;
        case 1:
            EVP_PKEY_CTX_set_params(EVP_MD_CTX_get_pkey_ctx(context), fuzz_params(in));
            break;
        case 2:
            EVP_PKEY_CTX_get_params(EVP_MD_CTX_get_pkey_ctx(context), fuzz_request(in));
            break;
        case 3:
            usable = EVP_MD_CTX_copy_ex(copy, context) && EVP_MD_CTX_copy_ex(context, copy);
            break;
        case 4:
            usable = init(context, NULL, len & 1 ? "SHA384" : NULL, NULL, NULL, NULL, fuzz_params(in)) > 0;
            break;
        default:
            if (signs)
                EVP_DigestSignFinal(context, bytes, &len);
            else
                EVP_DigestVerifyFinal(context, bytes, len);
        }
    }
    EVP_MD_CTX_free(copy);
    EVP_MD_CTX_free(context);
}

void fuzz_one(fuzz_input *in)
{
    static void (*const cases[])(fuzz_input *, EVP_PKEY *) = {import, get_and_set, generate, sign_digest,
                                                              stream};
    gls254_private_key twin;

    provider = fuzz_provider_start("gls254");
    fuzz_gls254_key(in, &twin);
    EVP_PKEY *key = fuzz_evp_private_key(&twin);
    FUZZ_CHECK(key != NULL);
    fuzz_provider_inject(in);
    FUZZ_PICK(in, cases)(in, key);
    EVP_PKEY_free(key);
}
