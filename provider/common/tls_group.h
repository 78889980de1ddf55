/* The TLS-GROUP capability. */
#ifndef PROVIDER_COMMON_TLS_GROUP_H
#define PROVIDER_COMMON_TLS_GROUP_H

#include "provider/common/key.h"

typedef struct {
    const char *name; /* in TLS; libssl takes the key type's name as well */
    const prov_key_type *type;
    unsigned code_point;
    unsigned is_kem;
    int min_tls, min_dtls; /* versions from <openssl/prov_ssl.h>, or -1 for never; there is no maximum */
} prov_tls_group;

/* Describes one group to libssl's callback. */
int prov_tls_group_describe(const prov_tls_group *group, OSSL_CALLBACK *callback, void *arg);

#endif
