/* The ctcurves module: X25519, X448 and each instance of Ed25519. */
#include "evp.h"

#include <openssl/params.h>
#include <string.h>

static const char *instance;

static void sign(void)
{
    size_t context_len = strcmp(instance, "Ed25519") == 0 ? 0 : 3;

    ct_evp_sign((OSSL_PARAM[]){OSSL_PARAM_utf8_string("instance", (char *)instance, strlen(instance)),
                               OSSL_PARAM_octet_string("context-string", "foo", context_len),
                               OSSL_PARAM_END});
}

static void generate_from_ikm(void)
{
    ct_evp_export(ct_evp_generate((OSSL_PARAM[]){
        OSSL_PARAM_octet_string("dhkem-ikm", ct_evp_in.data, sizeof ct_evp_in.data), OSSL_PARAM_END}));
}

void ct_subject(void)
{
    static const char *const instances[] = {"Ed25519", "Ed25519ctx", "Ed25519ph"};

    ct_evp_load("ctcurves", "CTFIELD_BACKEND");
    ct_evp_check_keys("X25519", 32);
    ct_evp_check("derive", ct_evp_derive);
    ct_evp_check("dhkem-ikm", generate_from_ikm);
    ct_evp_check_keys("X448", 56);
    ct_evp_check("derive", ct_evp_derive);
    ct_evp_check("dhkem-ikm", generate_from_ikm);
    ct_evp_check_keys("ED25519", 32);
    for (size_t i = 0; i < COUNT(instances); i++) {
        instance = instances[i];
        ct_evp_check(instance, sign);
    }
}
