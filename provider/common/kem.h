/* OpenSSL's key encapsulation, for any prov_key_type that has `encapsulate` and `decapsulate`. */
#ifndef PROVIDER_COMMON_KEM_H
#define PROVIDER_COMMON_KEM_H

#include <openssl/core.h>

extern const OSSL_DISPATCH prov_kem_functions[];

#endif
