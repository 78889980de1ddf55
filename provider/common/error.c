#include "provider/common/error.h"

#include <stdarg.h>

void prov_raise(const prov_context *prov, const char *file, int line, const char *function,
                prov_reason reason, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    prov->host.new_error(prov->handle);
    prov->host.set_error_debug(prov->handle, file, line, function);
    prov->host.vset_error(prov->handle, reason, format, args);
    va_end(args);
}

const OSSL_ITEM *prov_reason_strings(void *provctx)
{
    static const OSSL_ITEM strings[] = {
        {REASON_NO_MEMORY, "out of memory"},
        {REASON_NO_RANDOMNESS, "the random generator failed"},
        {REASON_SHORT_BUFFER, "output buffer too small"},
        {REASON_BAD_PARAMETER, "invalid parameter"},
        {REASON_BAD_PRIVATE_KEY, "invalid private key"},
        {REASON_BAD_PUBLIC_KEY, "invalid public key"},
        {REASON_KEY_MISMATCH, "key mismatch"},
        {REASON_MISSING_KEY, "missing key"},
        {REASON_BAD_ENCODING, "invalid key encoding"},
        {REASON_BAD_SIGNATURE, "invalid signature"},
        {REASON_BAD_DIGEST, "invalid digest"},
        {REASON_BAD_CIPHERTEXT, "invalid ciphertext"},
        {REASON_TOO_LONG, "input too long"},
        {REASON_NO_INVERSE, "no inverse"},
        {REASON_UNSUPPORTED, "not supported"},
        {REASON_LIBCRYPTO, "libcrypto failed"},
        {0, NULL},
    };

    (void)provctx;
    return strings;
}
