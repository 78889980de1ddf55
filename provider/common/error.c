/* OpenSSL can ask a provider for the texts of its reasons, but we do not offer that. It unloads them as it
 * frees the provider, which crashes if a key has outlived libcrypto's exit handler, as a C++ global does.
 * So the module takes a library number of its own and loads the texts for good. It is never unmapped. */
#include "provider/common/error.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

#include <openssl/core_names.h>
#include <openssl/err.h>

static const char *const reasons[] = {
    [REASON_NO_MEMORY] = "out of memory",
    [REASON_NO_RANDOMNESS] = "the random generator failed",
    [REASON_SHORT_BUFFER] = "output buffer too small",
    [REASON_BAD_PARAMETER] = "invalid parameter",
    [REASON_BAD_PRIVATE_KEY] = "invalid private key",
    [REASON_BAD_PUBLIC_KEY] = "invalid public key",
    [REASON_KEY_MISMATCH] = "key mismatch",
    [REASON_MISSING_KEY] = "missing key",
    [REASON_BAD_ENCODING] = "invalid key encoding",
    [REASON_BAD_SIGNATURE] = "invalid signature",
    [REASON_BAD_DIGEST] = "invalid digest",
    [REASON_BAD_CIPHERTEXT] = "invalid ciphertext",
    [REASON_TOO_LONG] = "input too long",
    [REASON_NO_INVERSE] = "no inverse",
    [REASON_UNSUPPORTED] = "not supported",
    [REASON_LIBCRYPTO] = "libcrypto failed",
};

enum { REASON_END = sizeof reasons / sizeof *reasons };

/* Our number among libcrypto's libraries, or 0 until the texts are loaded. */
static atomic_int library;

void prov_errors_register(const prov_context *prov)
{
    static atomic_flag begun = ATOMIC_FLAG_INIT;
    static ERR_STRING_DATA strings[REASON_END + 1]; /* the library's name, the reasons, and zeros to end */
    static char name[64];
    int number;

    if (!prov->shares_libcrypto || atomic_flag_test_and_set(&begun))
        return;
    number = ERR_get_next_error_library();
    if (number == 0 || number > (int)ERR_LIB_MASK)
        return;
    snprintf(name, sizeof name, "%s", prov_setting(prov, OSSL_PROV_PARAM_CORE_PROV_NAME));
    for (int i = 0; i < REASON_END; i++)
        strings[i] = (ERR_STRING_DATA){ERR_PACK(number, 0, i), i == 0 ? name : reasons[i]};
    if (ERR_load_strings_const(strings))
        library = number;
}

static void set_error(const prov_context *prov, unsigned long code, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    prov->host.vset_error(prov->handle, (uint32_t)code, format, args);
    va_end(args);
}

void prov_raise(const prov_context *prov, const char *file, int line, const char *function,
                prov_reason reason, const char *format, ...)
{
    int number = prov->shares_libcrypto ? library : 0;
    char cause[ERR_MAX_DATA_SIZE];
    va_list args;

    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    prov->host.new_error(prov->handle);
    prov->host.set_error_debug(prov->handle, file, line, function);
    if (number != 0)
        set_error(prov, ERR_PACK(number, 0, reason), "%s", cause);
    else /* The host's libcrypto does not have the texts, so the reason's goes with the cause. */
        set_error(prov, reason, "%s: %s", reasons[reason], cause);
}
