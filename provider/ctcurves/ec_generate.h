/* OpenSSL's generation of EC keys and parameters. */
#ifndef PROVIDER_CTCURVES_EC_GENERATE_H
#define PROVIDER_CTCURVES_EC_GENERATE_H

#include <openssl/core_dispatch.h>

OSSL_FUNC_keymgmt_gen_init_fn ec_gen_init;
OSSL_FUNC_keymgmt_gen_set_template_fn ec_gen_set_template;
OSSL_FUNC_keymgmt_gen_set_params_fn ec_gen_set_params;
OSSL_FUNC_keymgmt_gen_settable_params_fn ec_gen_settable_params;
OSSL_FUNC_keymgmt_gen_fn ec_gen;
OSSL_FUNC_keymgmt_gen_cleanup_fn ec_gen_cleanup;

#endif
