/* OpenSSL's key exchange, for any prov_key_type that has `derive`. */
#ifndef PROVIDER_COMMON_EXCHANGE_H
#define PROVIDER_COMMON_EXCHANGE_H

#include <openssl/core.h>

extern const OSSL_DISPATCH prov_exchange_functions[];

#endif
