/* What the harnesses of the modules share. */
#ifndef FUZZ_SUPPORT_PROVIDER_H
#define FUZZ_SUPPORT_PROVIDER_H

#include "fuzz.h"

#include <openssl/evp.h>

/* Starts a case. On the first call, loads the default provider and the module ("gls254" or "ctcurves", linked
 * statically) into the default library context. On each, clears the error queue, ends
 * any injected failure, and restarts the module's random bytes, so that a case repeats exactly. */
OSSL_PROVIDER *fuzz_provider_start(const char *module);

/* A list of parameters, from fuzz_alloc: mostly names that a module knows, with values of the right type.
 * For a request, they are buffers to fill, of any size. */
OSSL_PARAM *fuzz_params(fuzz_input *in);
OSSL_PARAM *fuzz_request(fuzz_input *in);

/* Rarely, makes one later allocation or request for random bytes of the module fail. */
void fuzz_provider_inject(fuzz_input *in);
/* Whether such a failure has happened in this case. A call with valid input may fail only then. */
int fuzz_provider_failed(void);

#endif
