/* What the harnesses of the modules share. */
#ifndef FUZZ_SUPPORT_LINKED_MODULE_H
#define FUZZ_SUPPORT_LINKED_MODULE_H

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
/* A call succeeds if that is possible, unless a failure was injected; and never otherwise. */
#define FUZZ_CHECK_OUTCOME(succeeded, possible)                                                              \
    FUZZ_CHECK((succeeded) ? (possible) : !(possible) || fuzz_provider_failed())

/* An output buffer from fuzz_alloc, of the needed size or, rarely, another. */
static inline uint8_t *fuzz_buffer(fuzz_input *in, size_t *size, size_t needed)
{
    *size = fuzz_rarely(in) ? fuzz_below(in, 2 * needed) : needed;
    return fuzz_alloc(*size);
}

/* Whether this case is about GLS254MLKEM768. The build defines FUZZ_HYBRID where the harness runs on an
 * OpenSSL with ML-KEM. The last byte decides, so that a tape means the same otherwise. */
static inline int fuzz_wants_hybrid(const fuzz_input *in)
{
#ifdef FUZZ_HYBRID
    return in->len > 0 && in->data[in->len - 1] % 4 == 3;
#else
    (void)in;
    return 0;
#endif
}

#endif
