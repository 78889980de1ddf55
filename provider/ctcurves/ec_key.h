/* An EC key, on any curve.
 *
 * On a served curve, the key holds its numbers as bytes, and the operations use those. Everything else about
 * a key is the business of its *twin*: the same key inside the default provider. A *plain* key is one that
 * the bytes describe completely: a served curve by name, OpenSSL's default settings, and no scalar without
 * its own point. It gets a twin only when a rare request needs one. Any other key has a twin from the start.
 * Once there is a twin, every change goes to it, and the bytes are read back from it. */
#ifndef PROVIDER_CTCURVES_EC_KEY_H
#define PROVIDER_CTCURVES_EC_KEY_H

#include <stdatomic.h>

#include "curves/ec.h"
#include "provider/ctcurves/fallback.h"

typedef struct {
    const prov_context *prov;
    atomic_int references;
    int is_plain;
    const ctc_ec_curve *curve; /* NULL if there is none yet, if it is not served, or if it is spelled out */
    int has_point;
    uint8_t encoded[1 + 2 * CTC_EC_MAX_BYTES]; /* the point as in SEC 1: the byte 4, x and y */
    uint8_t *scalar;   /* big-endian, on the secure heap. It is in range, and the point, if any, is its own */
    const char *fault; /* why there is no scalar here though the twin has one, or NULL */
    _Atomic(void *) twin;
} ec_key;

/* An empty key with one reference. */
ec_key *ec_key_new(const prov_context *prov);
/* Adds a reference and returns key. Both take NULL; the last release wipes the key. */
ec_key *ec_key_hold(ec_key *key);
void ec_key_release(ec_key *key);
/* Holds key in *slot, and releases the one there, which may be the same. */
void ec_key_replace(ec_key **slot, ec_key *key);

/* A key around a twin, which it takes over. NULL gives NULL. */
ec_key *ec_key_from_twin(const prov_context *prov, void *twin);
/* A plain key: the curve alone, or with a new pair. */
ec_key *ec_key_generate(const prov_context *prov, const ctc_ec_curve *curve, int with_pair);
ec_key *ec_key_copy(const ec_key *key, int selection);

/* OpenSSL's calls of these names, with the default provider's verdicts. */
int ec_key_has(const ec_key *key, int selection);
int ec_key_match(const ec_key *a, const ec_key *b, int selection);
int ec_key_import(ec_key *key, int selection, const OSSL_PARAM params[]);
int ec_key_export(const ec_key *key, int selection, OSSL_CALLBACK *callback, void *arg);
int ec_key_set_params(ec_key *key, const OSSL_PARAM params[]);

/* The key's twin, which is made if need be, and belongs to the key. NULL with an error. */
void *ec_key_twin(const ec_key *key);
/* The default provider, for a key whose twin exists. */
const ctcurves_fallback *ec_key_fallback(const ec_key *key);

/* For a key on a served curve: whether it has a scalar that is fit for use. The error says why not. */
int ec_key_require_scalar(const ec_key *key);

static inline const uint8_t *ec_key_point(const ec_key *key)
{
    return key->encoded + 1;
}

static inline size_t ec_encoded_length(const ctc_ec_curve *curve)
{
    return 1 + 2 * curve->bytes;
}

#endif
