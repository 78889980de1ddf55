#ifndef PROVIDER_COMMON_DECLASSIFY_H
#define PROVIDER_COMMON_DECLASSIFY_H

#include <stddef.h>

/* Marks the place where bytes computed from a secret become public. It does nothing, but stays a real call:
 * the constant-time checks intercept it by name, and so can run on the very module that ships. */
void prov_declassify(const void *p, size_t len);

#endif
