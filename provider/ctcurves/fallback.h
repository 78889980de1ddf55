/* The default provider's own functions, to which ctcurves passes what it does not serve itself. They are
 * called through its dispatch tables, as libcrypto would call them: a fetch could lead back to us. */
#ifndef PROVIDER_CTCURVES_FALLBACK_H
#define PROVIDER_CTCURVES_FALLBACK_H

#include <openssl/types.h>

#include "provider/common/provider.h"

typedef struct {
    EVP_KEYMGMT *anchor; /* keeps the provider in memory */
    const OSSL_PROVIDER *provider;
    void *provctx;
    const OSSL_DISPATCH *keymgmt, *ecdsa, *ecdh; /* for EC keys */
} ctcurves_fallback;

/* Finds the provider on first use, or gives NULL with an error. */
const ctcurves_fallback *ctcurves_fallback_of(const prov_context *prov);
void ctcurves_fallback_release(prov_context *prov);

/* The table of the algorithm with this first name, whose properties end as given. NULL if there is none. */
const OSSL_DISPATCH *ctcurves_fallback_table(const ctcurves_fallback *fallback, int operation,
                                             const char *name, const char *properties);

/* The entry with this id, or else the one that ends the table. */
const OSSL_DISPATCH *ctcurves_fallback_entry(const OSSL_DISPATCH *table, int id);

/* A typed function of a table: FALLBACK(f->keymgmt, keymgmt_has, KEYMGMT_HAS)(key, selection). */
#define FALLBACK(table, name, ID) OSSL_FUNC_##name(ctcurves_fallback_entry(table, OSSL_FUNC_##ID))

#endif
