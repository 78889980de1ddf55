#include "linked_module.h"

enum { MOST_PARAMS = 4 };

#define TEXT(name, ...)                                                                                      \
    {                                                                                                        \
        name, OSSL_PARAM_UTF8_STRING, (const char *const[])                                                  \
        {                                                                                                    \
            __VA_ARGS__, NULL                                                                                \
        }                                                                                                    \
    }
#define OCTETS(name) {name, OSSL_PARAM_OCTET_STRING, NULL}
#define INTEGER(name) {name, OSSL_PARAM_INTEGER, NULL}

static const struct known {
    const char *name;
    unsigned type;
    const char *const *values;
} known[] = {
    OCTETS("priv"),
    OCTETS("pub"),
    OCTETS("encoded-pub-key"),
    OCTETS("seed"),
    OCTETS("signature"),
    OCTETS("context-string"),
    OCTETS("algorithm-id"),
    OCTETS("key"),
    OCTETS("modulus"),
    OCTETS("dhkem-ikm"),
    INTEGER("hedged"),
    INTEGER("bits"),
    INTEGER("max-size"),
    INTEGER("ri-type"),
    INTEGER("size"),
    INTEGER("status"),
    TEXT("digest", "SHA256", "BLAKE2S-256", "SHA2-512/224", "sha3-384", "BLAKE2b512", "MD5",
         "2.16.840.1.101.3.4.2.3", ""),
    TEXT("instance", "raw", "prehash", "Ed25519", "Ed25519ctx", "Ed25519ph"),
    TEXT("properties", "", "provider=default", "provider=none"),
    TEXT("group", "gls254", "x25519", "x448"),
    TEXT("cipher", "AES-128-CBC", "none"),
    TEXT("field", "p25519", "p221", "p521", "p0"),
    TEXT("method", "divstep", "jump", "half-delta", "bingcd", "fermat", "default"),
    TEXT("default-digest", ""),
    TEXT("buildinfo", ""),
};

static void fill_text(fuzz_input *in, OSSL_PARAM *param, const char *const *values)
{
    size_t count = 0, len;
    const void *text;

    while (values != NULL && values[count] != NULL)
        count++;
    if (count == 0 || fuzz_rarely(in)) {
        text = fuzz_slice(in, &len, 100);
    } else {
        text = values[fuzz_below(in, count)];
        len = strlen(text);
    }
    param->data = memcpy(fuzz_alloc(len + 1), text, len);
    param->data_size = strlen(param->data);
}

static void fill(fuzz_input *in, OSSL_PARAM *param, const char *const *values)
{
    static const size_t lengths[] = {32, 32, 48, 56, 0, 1};

    if (param->data_type == OSSL_PARAM_UTF8_STRING) {
        fill_text(in, param, values);
        return;
    }
    if (param->data_type == OSSL_PARAM_OCTET_STRING)
        param->data_size = fuzz_rarely(in) ? fuzz_below(in, 300) : FUZZ_PICK(in, lengths);
    else
        param->data_size = fuzz_rarely(in) ? 1 + fuzz_below(in, 16) : sizeof(int);
    param->data = fuzz_alloc(param->data_size);
    fuzz_integer(in, param->data, param->data_size, NULL);
}

OSSL_PARAM *fuzz_params(fuzz_input *in)
{
    static const unsigned types[] = {OSSL_PARAM_INTEGER, OSSL_PARAM_UNSIGNED_INTEGER, OSSL_PARAM_UTF8_STRING,
                                     OSSL_PARAM_OCTET_STRING};
    size_t count = fuzz_below(in, MOST_PARAMS + 1);
    OSSL_PARAM *params = fuzz_alloc((count + 1) * sizeof *params);

    for (OSSL_PARAM *param = params; param < params + count; param++) {
        const struct known *choice = &FUZZ_PICK(in, known);

        param->key = choice->name;
        param->data_type = fuzz_rarely(in) ? FUZZ_PICK(in, types) : choice->type;
        param->return_size = OSSL_PARAM_UNMODIFIED;
        fill(in, param, choice->values);
    }
    return params;
}

OSSL_PARAM *fuzz_request(fuzz_input *in)
{
    OSSL_PARAM *params = fuzz_params(in);

    for (OSSL_PARAM *param = params; param->key != NULL; param++) {
        if (param->data_type == OSSL_PARAM_UTF8_STRING)
            param->data_size = fuzz_below(in, 64);
        param->data = fuzz_rarely(in) ? NULL : fuzz_alloc(param->data_size);
    }
    return params;
}
