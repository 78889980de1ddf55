/* What gls254-conf refuses. Each function fails with the reason, or returns. */
#ifndef PROVIDER_GLS254_CONF_TRIAL_H
#define PROVIDER_GLS254_CONF_TRIAL_H

#include "provider/gls254-conf/configuration.h"

/* A base that requires FIPS, whose validation our modules do not have. */
void refuse_fips(const configuration *base);

/* Applies the base with our lines appended. Each module must load, and then serve every key type that it
 * offers, without taking one from a provider that the base prefers. */
void try_result(const configuration *base, const configuration *result, const char *const modules[],
                size_t count);

#endif
