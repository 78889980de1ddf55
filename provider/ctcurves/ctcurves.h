/* The parts of the ctcurves module. */
#ifndef PROVIDER_CTCURVES_CTCURVES_H
#define PROVIDER_CTCURVES_CTCURVES_H

#include "provider/common/key.h"

OSSL_provider_init_fn ctcurves_provider_init;

extern const prov_key_type ctcurves_x25519_type, ctcurves_x448_type;

extern const OSSL_DISPATCH ctcurves_x25519_keymgmt_functions[], ctcurves_x448_keymgmt_functions[],
    ctcurves_ed25519_keymgmt_functions[];

extern const OSSL_DISPATCH ctcurves_ed25519_signature_functions[], ctcurves_ed25519ctx_signature_functions[],
    ctcurves_ed25519ph_signature_functions[];

#endif
