/* DeriveKeyPair of RFC 9180, section 7.1.3, by which HPKE generates X25519 and X448 keys. */
#ifndef PROVIDER_CTCURVES_DHKEM_H
#define PROVIDER_CTCURVES_DHKEM_H

#include "provider/common/provider.h"

/* The private key, not yet clamped, from key material that is at least as long. */
int ctcurves_x25519_expand_ikm(const prov_context *prov, uint8_t *out, const uint8_t *ikm, size_t len);
int ctcurves_x448_expand_ikm(const prov_context *prov, uint8_t *out, const uint8_t *ikm, size_t len);

#endif
