/* The provider `gls254`: its context, and the operations that module.c lists. */
#ifndef PROVIDER_GLS254_MODULE_H
#define PROVIDER_GLS254_MODULE_H

#include <gls254/gls254.h>

#include "provider/common/key.h"
#include "provider/gls254/oids.h"

#define GLS254_NAME "GLS254"
#define GLS254_HYBRID_NAME "GLS254MLKEM768"
#define GLS254_HYBRID_SINCE PROV_OPENSSL(3, 5) /* the first release with ML-KEM */

typedef struct {
    prov_context base;
    gls254_oids oids;
} gls254_context;

static inline const gls254_context *gls254_context_of(const prov_context *prov)
{
    return (const gls254_context *)prov;
}

extern const prov_key_type gls254_key_type, gls254_hybrid_type;

/* Whether ML-KEM can be fetched just now. Raises no error. */
int gls254_hybrid_is_usable(const prov_context *prov);

/* The core's keys live in the halves' state. */
static inline const gls254_private_key *gls254_private_of(const prov_key_half *secret)
{
    return (const gls254_private_key *)secret->state;
}

static inline const gls254_public_key *gls254_public_of(const prov_key_half *pub)
{
    return (const gls254_public_key *)pub->state;
}

/* Calls attempt, which returns a declassified status, with 32 random bytes until it takes them. */
int gls254_with_randomness(const prov_context *prov, int (*attempt)(void *arg, const uint8_t random[32]),
                           void *arg);
/* Why the core refused these bytes as a public key. */
const char *gls254_public_key_fault(const uint8_t bytes[32]);

extern const OSSL_DISPATCH gls254_keymgmt_functions[];
extern const OSSL_DISPATCH gls254_hybrid_keymgmt_functions[];
extern const OSSL_DISPATCH gls254_signature_functions[];
extern const OSSL_DISPATCH gls254_modinv_functions[];
extern const OSSL_ALGORITHM gls254_encoders[];
extern const OSSL_ALGORITHM gls254_decoders[];

int gls254_tls_capabilities(const prov_context *prov, const char *capability, OSSL_CALLBACK *callback,
                            void *arg);

OSSL_provider_init_fn gls254_provider_init;

#endif
