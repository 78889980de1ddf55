/* What a program can ask of a key, write of it, and change in it; and the options with which it makes one. */
#include "same.h"

#include <string.h>

#include <openssl/ec.h>
#include <openssl/encoder.h>
#include <openssl/pem.h>

static const int selections[] = {EVP_PKEY_KEY_PARAMETERS, EVP_PKEY_PUBLIC_KEY, EVP_PKEY_KEYPAIR,
                                 OSSL_KEYMGMT_SELECT_PUBLIC_KEY, OSSL_KEYMGMT_SELECT_PRIVATE_KEY};

static void say_export(const EVP_PKEY *key, int selection)
{
    OSSL_PARAM *params = NULL;

    if (status(key != NULL && EVP_PKEY_todata(key, selection, &params)))
        say_params(params);
    OSSL_PARAM_free(params);
}

/* Frees the buffer. */
static void say_written(int result, BIO *out)
{
    char *bytes;
    size_t len = (size_t)BIO_get_mem_data(out, &bytes);

    if (status(result))
        say_bytes(bytes, len);
    BIO_free(out);
}

static void describe(EVP_PKEY *key)
{
    char text[80] = "";

    topic("describe");
    say("%d %d %d %d %d", EVP_PKEY_get_id(key), EVP_PKEY_get_base_id(key), EVP_PKEY_get_bits(key),
        EVP_PKEY_get_security_bits(key), EVP_PKEY_get_size(key));
    say("%s %d %d", EVP_PKEY_get0_type_name(key), EVP_PKEY_can_sign(key), EVP_PKEY_missing_parameters(key));
    say("%d %d", EVP_PKEY_is_a(key, "EC"), EVP_PKEY_is_a(key, "1.3.101.113"));
    if (status(EVP_PKEY_get_default_digest_name(key, text, sizeof text)))
        say("%s", text);
    if (status(EVP_PKEY_get_group_name(key, text, sizeof text, NULL)))
        say("%s", text);
    say("%d %d", EVP_PKEY_get_ec_point_conv_form(key), EVP_PKEY_get_field_type(key));
    say_list("key/gettable", EVP_PKEY_gettable_params(key));
    say_list("key/settable", EVP_PKEY_settable_params(key));
}

/* Each name that the default provider knows for any of these types, with room, with none, and with too
 * little. */
static void get_each_parameter(const subject *s, const EVP_PKEY *key)
{
    enum {
        I = OSSL_PARAM_INTEGER,
        N = OSSL_PARAM_UNSIGNED_INTEGER,
        T = OSSL_PARAM_UTF8_STRING,
        B = OSSL_PARAM_OCTET_STRING
    };
    /* clang-format off */
    static const struct { const char *name; unsigned type; } requests[] = {
        {"bits", I}, {"security-bits", I}, {"max-size", I}, {"security-category", I}, {"field-degree", I},
        {"default-digest", T}, {"mandatory-digest", T}, {"group", T}, {"encoding", T}, {"point-format", T},
        {"field-type", T}, {"group-check", T}, {"basis-type", T}, {"m", I}, {"decoded-from-explicit", I},
        {"include-public", I}, {"use-cofactor-flag", I}, {"ri-type", I}, {"encoded-pub-key", B}, {"pub", B},
        {"priv", B}, {"priv", N}, {"qx", N}, {"qy", N}, {"p", N}, {"a", N}, {"b", N}, {"order", N},
        {"cofactor", N}, {"generator", B}, {"seed", B}, {"bits", T}, {"pub", I}, {"unknown", I},
    };
    /* clang-format on */

    for (size_t i = 0; i < COUNT(requests); i++) {
        const unsigned type = requests[i].type;
        const size_t sizes[] = {type == I ? sizeof(int) : 160, 0, 3};

        topic("get/%s/%u", requests[i].name, type);
        for (size_t j = 0; j < (type == I ? 1 : COUNT(sizes)); j++) {
            uint64_t room[20] = {0};
            OSSL_PARAM request[] = {
                OSSL_PARAM_DEFN(requests[i].name, type, sizes[j] != 0 ? room : NULL, sizes[j]),
                OSSL_PARAM_END};

            if (!status(EVP_PKEY_get_params(key, request)) || !OSSL_PARAM_modified(request))
                continue;
            if (type != N || (s->origin->flags & RANDOM) == 0) /* a random number may be a byte shorter */
                say("%zu", request->return_size);
            if (type == T)
                say("%s", (char *)room);
            else if (type == I)
                say("%d", *(int *)request->data);
            else
                say_bytes(room, sizes[j]);
        }
    }
}

static void get_bytes(EVP_PKEY *key)
{
    int (*const getters[])(const EVP_PKEY *, uint8_t *, size_t *) = {EVP_PKEY_get_raw_public_key,
                                                                     EVP_PKEY_get_raw_private_key};
    int (*const writers[])(const EVP_PKEY *, uint8_t **) = {i2d_PublicKey, i2d_PrivateKey, i2d_PUBKEY,
                                                            i2d_KeyParams};
    uint8_t room[160], *bytes = NULL;
    size_t len;

    for (size_t i = 0; i < COUNT(getters); i++) {
        topic("get/raw/%zu", i);
        len = sizeof room;
        if (status(getters[i](key, room, &len)))
            say_bytes(room, len);
        status(getters[i](key, room, &(size_t){3}));
    }
    topic("get/encoded");
    len = EVP_PKEY_get1_encoded_public_key(key, &bytes);
    say_bytes(bytes, len);
    OPENSSL_free(bytes);
    for (size_t i = 0; i < COUNT(writers); i++) {
        topic("write/i2d/%zu", i);
        bytes = NULL;
        int written = writers[i](key, &bytes);
        if (status(written))
            say_bytes(bytes, (size_t)written);
        OPENSSL_free(bytes);
    }
    for (size_t i = 0; i < COUNT(selections); i++) {
        topic("export/%#x", selections[i]);
        say_export(key, selections[i]);
    }
}

static void check(const subject *s, EVP_PKEY *key)
{
    int (*const checks[])(EVP_PKEY_CTX *) = {
        EVP_PKEY_check,          EVP_PKEY_public_check, EVP_PKEY_public_check_quick, EVP_PKEY_private_check,
        EVP_PKEY_pairwise_check, EVP_PKEY_param_check,  EVP_PKEY_param_check_quick};
    EVP_PKEY_CTX *ctx = EVP_PKEY_CTX_new_from_pkey(s->library, key, NULL);

    topic("check");
    for (size_t i = 0; ctx != NULL && i < COUNT(checks); i++)
        status(checks[i](ctx));
    EVP_PKEY_CTX_free(ctx);
}

static void compare_and_copy(const subject *s, EVP_PKEY *key)
{
    EVP_PKEY *others[] = {EVP_PKEY_dup(key),
                          carry(s->library, s->pair, EVP_PKEY_PUBLIC_KEY),
                          carry(s->library, s->other, EVP_PKEY_KEYPAIR),
                          EVP_PKEY_dup(s->pair),
                          ec_import(s->library, "P-384", NULL, NULL, 0),
                          EVP_PKEY_new()};

    topic("copy");
    say_export(others[0], EVP_PKEY_KEYPAIR);
    topic("copy/parameters");
    if (status(EVP_PKEY_copy_parameters(others[5], key)))
        say_export(others[5], EVP_PKEY_KEYPAIR);
    for (size_t i = 0; i < COUNT(others); i++) {
        topic("compare/%zu", i);
        if (others[i] != NULL)
            say("%d %d %d", EVP_PKEY_eq(key, others[i]), EVP_PKEY_eq(others[i], key),
                EVP_PKEY_parameters_eq(key, others[i]));
        EVP_PKEY_free(others[i]);
    }
}

static void say_encoding(const EVP_PKEY *key, int selection, const char *format, const char *structure)
{
    OSSL_ENCODER_CTX *ctx = OSSL_ENCODER_CTX_new_for_pkey(key, selection, format, structure, NULL);
    BIO *out = BIO_new(BIO_s_mem());

    say_written(ctx != NULL && OSSL_ENCODER_to_bio(ctx, out), out);
    OSSL_ENCODER_CTX_free(ctx);
}

static void write_files(const subject *s, EVP_PKEY *key)
{
    static const char *const formats[][2] = {
        {"PEM", NULL},
        {"DER", "type-specific"},
        {"PEM", "type-specific"},
        {"DER", "PrivateKeyInfo"},
        {"PEM", "SubjectPublicKeyInfo"},
        {"DER", "EncryptedPrivateKeyInfo"},
        {"PEM", "X9.62"},
        {"DER", "EC"},
        {"blob", NULL},
    };
    int (*const printers[])(BIO *, const EVP_PKEY *, int, ASN1_PCTX *) = {
        EVP_PKEY_print_params, EVP_PKEY_print_public, EVP_PKEY_print_private};
    BIO *out;

    for (size_t i = 0; i < COUNT(printers); i++) {
        topic("write/text/%zu", i);
        out = BIO_new(BIO_s_mem());
        say_written(printers[i](out, key, 2, NULL), out);
    }
    for (size_t i = 0; i < COUNT(formats); i++) {
        topic("write/%s/%s", formats[i][0], formats[i][1] != NULL ? formats[i][1] : "any");
        for (size_t j = 0; j < 3; j++)
            say_encoding(key, selections[j], formats[i][0], formats[i][1]);
    }
    topic("write/encrypted");
    out = BIO_new(BIO_s_mem());
    if (status(PEM_write_bio_PrivateKey_traditional(out, key, EVP_aes_128_cbc(), (const uint8_t *)"word", 4,
                                                    NULL, NULL))) {
        char *text;
        EVP_PKEY *read;

        BIO_write(out, "", 1);
        BIO_get_mem_data(out, &text);
        say("%d", strstr(text, "ENCRYPTED") != NULL);
        read = PEM_read_bio_PrivateKey_ex(out, NULL, NULL, "word", s->library, NULL);
        say_export(read, EVP_PKEY_KEYPAIR);
        EVP_PKEY_free(read);
    }
    BIO_free(out);
}

void probe_key(const subject *s, EVP_PKEY *key)
{
    describe(key);
    get_each_parameter(s, key);
    get_bytes(key);
    check(s, key);
    compare_and_copy(s, key);
    write_files(s, key);
    topic("get/EC_KEY");
    const EC_KEY *ec = EVP_PKEY_get0_EC_KEY(key);
    if (ec != NULL)
        say("%d %d %d", EC_GROUP_get_curve_name(EC_KEY_get0_group(ec)), EC_KEY_get_conv_form(ec),
            EC_KEY_get0_private_key(ec) != NULL);
}

/* After each change to a new key: what it holds, what it writes, and whether it still works. */
void probe_changes(const subject *s)
{
    uint8_t point[160] = {0}, compressed[160];
    size_t len = 0;

    CHECK(EVP_PKEY_get_octet_string_param(s->other, s->kind->curve != NULL ? "encoded-pub-key" : "pub", point,
                                          sizeof point, &len));
    memcpy(compressed, point, len);
    compressed[0] = POINT_CONVERSION_COMPRESSED | (point[len - 1] & 1);

    const OSSL_PARAM changes[] = {
        OCTETS("encoded-pub-key", point, len),
        OCTETS("encoded-pub-key", compressed, len / 2 + 1),
        OCTETS("encoded-pub-key", point + 1, len),
        TEXT("encoded-pub-key", "text"),
        OCTETS("pub", point, len),
        TEXT("point-format", "hybrid"),
        TEXT("point-format", "none"),
        TEXT("encoding", "explicit"),
        TEXT("encoding", "named_curve"),
        TEXT("group-check", "named-nist"),
        OCTETS("seed", point, 20),
        NUMBER("include-public", 0),
        NUMBER("use-cofactor-flag", 1),
        TEXT("properties", "provider=default"),
    };

    for (size_t i = 0; i < COUNT(changes); i++) {
        EVP_PKEY *key = s->origin->make(s);

        topic("set/%zu:%s", i, param_label(&changes[i]));
        status(EVP_PKEY_set_params(key, (OSSL_PARAM[]){changes[i], OSSL_PARAM_END}));
        say_export(key, EVP_PKEY_KEYPAIR);
        say_encoding(key, EVP_PKEY_KEYPAIR, "DER", "PrivateKeyInfo");
        topic("use after set/%zu:%s", i, param_label(&changes[i]));
        say_whether_it_signs(s, key);
        say_whether_it_derives(s, key);
        EVP_PKEY_free(key);
    }
}

static void generate_with(const subject *s, const OSSL_PARAM *option, int with_key)
{
    EVP_PKEY_CTX *ctx = generator(s, with_key);
    EVP_PKEY *key = NULL;

    topic("%s/%s", with_key ? "generate" : "generate parameters", param_label(option));
    if (status(EVP_PKEY_CTX_set_params(ctx, (OSSL_PARAM[]){*option, OSSL_PARAM_END})) &&
        status(EVP_PKEY_generate(ctx, &key)) && (with_key || s->kind->curve != NULL)) {
        say_export(key, EVP_PKEY_KEYPAIR);
        say_encoding(key, with_key ? EVP_PKEY_KEYPAIR : EVP_PKEY_KEY_PARAMETERS, "DER", NULL);
    }
    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(ctx);
}

void probe_making(const subject *s)
{
    static const uint8_t ikm[66] = {1};
    /* Not `group-check`: the default provider leaks it here, which a sanitizer would report. */
    const OSSL_PARAM options[] = {
        TEXT("group", "x25519"),
        TEXT("group", "X448"),
        TEXT("group", "ED25519"),
        TEXT("group", "PRIME256V1"),
        TEXT("group", "SM2"),
        TEXT("group", "p-384"),
        NUMBER("group", 1),
        TEXT("encoding", "explicit"),
        TEXT("encoding", "named_curve"),
        TEXT("encoding", "none"),
        TEXT("point-format", "compressed"),
        NUMBER("use-cofactor-flag", 1),
        TEXT("properties", "provider=default"),
        TEXT("properties", "provider=none"),
        OCTETS("dhkem-ikm", ikm, sizeof ikm),
        OCTETS("dhkem-ikm", ikm, 8),
        NUMBER("unknown", 1),
    };
    EVP_PKEY_CTX *ctx = generator(s, 1);
    OSSL_PARAM *params = NULL;

    say_list("generate/settable", EVP_PKEY_CTX_settable_params(ctx));
    for (size_t i = 0; i < COUNT(options); i++) {
        generate_with(s, &options[i], 1);
        generate_with(s, &options[i], 0);
    }
    CHECK(EVP_PKEY_todata(s->pair, EVP_PKEY_KEYPAIR, &params) && EVP_PKEY_fromdata_init(ctx) > 0);
    for (size_t i = 0; i < COUNT(selections); i++) {
        EVP_PKEY *key = NULL;

        topic("import/%#x", selections[i]);
        if (status(EVP_PKEY_fromdata(ctx, &key, selections[i], params)))
            say_export(key, EVP_PKEY_KEYPAIR);
        EVP_PKEY_free(key);
        key = NULL;
        status(EVP_PKEY_fromdata(ctx, &key, selections[i], (OSSL_PARAM[]){OSSL_PARAM_END}));
        EVP_PKEY_free(key);
        say_list("import", EVP_PKEY_fromdata_settable(ctx, selections[i]));
    }
    OSSL_PARAM_free(params);
    EVP_PKEY_CTX_free(ctx);
}
