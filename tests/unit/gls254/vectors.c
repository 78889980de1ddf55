/* vectors FILE [BACKEND]: every line of a file of known answers. An unknown kind of line is a failure. */
#include <gls254/group.h>
#include <string.h>

#include "each_backend.h"
#include "gls254/backend.h"

enum { MOST_FIELDS = 6, MOST_BYTES = 2048 };

typedef struct {
    const char *text;
    uint8_t bytes[MOST_BYTES];
    size_t len;
} field;

static const char *path;

static int refused(const field *f)
{
    return strcmp(f->text, "reject") == 0;
}

static const char *hash_name(const field *f)
{
    return strcmp(f->text, "-") == 0 ? "" : f->text;
}

static gls254_private_key private_key(const field *f)
{
    gls254_private_key key;

    CHECK(gls254_private_key_decode(&key, f->bytes));
    return key;
}

static gls254_point point(const field *f)
{
    gls254_point p;

    CHECK(gls254_point_decode(&p, f->bytes));
    return p;
}

static void check_point(const gls254_point *p, const field *want)
{
    uint8_t encoded[32];

    gls254_point_encode(encoded, p);
    CHECK_BYTES(encoded, want->bytes, 32);
}

/* A refusal leaves zeros. */
static void check_outcome(int status, const uint8_t *out, size_t len, const field *want)
{
    static const uint8_t zeros[64];

    CHECK(status == !refused(want));
    CHECK_BYTES(out, refused(want) ? zeros : want->bytes, len);
}

static void line_public(const field *f)
{
    gls254_private_key key;
    gls254_public_key pub;
    uint8_t encoded[32];
    int status = gls254_private_key_decode(&key, f[0].bytes);

    gls254_private_key_public(&pub, &key);
    gls254_public_key_encode(encoded, &pub);
    check_outcome(status, encoded, 32, &f[1]);
}

static void line_decode(const field *f)
{
    gls254_public_key pub;
    gls254_point p;

    CHECK(gls254_point_decode(&p, f[0].bytes) == !refused(&f[1]));
    CHECK(gls254_public_key_decode(&pub, f[0].bytes) == !gls254_point_is_neutral(&p));
    if (refused(&f[1]))
        CHECK(gls254_point_is_neutral(&p));
    else
        check_point(&p, &f[0]);
}

static void line_add(const field *f)
{
    gls254_point p = point(&f[0]), q = point(&f[1]);

    gls254_point_add(&p, &p, &q);
    check_point(&p, &f[2]);
}

static void line_mul(const field *f)
{
    gls254_point p = point(&f[0]);
    gls254_scalar k;

    CHECK(gls254_scalar_decode(&k, f[1].bytes));
    gls254_point_mul(&p, &k, &p);
    check_point(&p, &f[2]);
}

static void line_hash_to_curve(const field *f)
{
    gls254_point p;

    gls254_hash_to_curve(&p, hash_name(&f[0]), f[1].bytes, f[1].len);
    check_point(&p, &f[2]);
}

static void line_sign(const field *f)
{
    gls254_private_key key = private_key(&f[0]);
    gls254_public_key pub;
    uint8_t sig[48];

    gls254_sign(sig, &key, hash_name(&f[1]), f[2].bytes, f[2].len, f[3].bytes, f[3].len);
    CHECK_BYTES(sig, f[4].bytes, 48);
    gls254_private_key_public(&pub, &key);
    CHECK(gls254_verify(sig, 48, &pub, hash_name(&f[1]), f[2].bytes, f[2].len));
}

static void line_sign_message(const field *f)
{
    gls254_private_key key = private_key(&f[0]);
    uint8_t digest[32], sig[48];

    gls254_blake2s(digest, f[1].bytes, f[1].len);
    gls254_sign(sig, &key, "blake2s", digest, 32, NULL, 0);
    CHECK_BYTES(sig, f[2].bytes, 48);
}

static void line_verify(const field *f)
{
    static gls254_prepared_key prepared;
    gls254_public_key pub;
    const gls254_verify_item item = {f[3].bytes, f[3].len, &pub, hash_name(&f[1]), f[2].bytes, f[2].len};
    int want = !refused(&f[4]), verdict = -1, key_valid = gls254_public_key_decode(&pub, f[0].bytes);

    CHECK(gls254_verify(item.sig, item.sig_len, &pub, item.hash_name, item.data, item.data_len) == want);
    CHECK(gls254_verify_batch(&verdict, &item, 1) == want && verdict == want);
    CHECK(gls254_prepared_key_init(&prepared, &pub) == key_valid);
    CHECK(gls254_verify_prepared(item.sig, item.sig_len, &prepared, item.hash_name, item.data,
                                 item.data_len) == want);
}

static void line_ecdh(const field *f)
{
    gls254_private_key key = private_key(&f[0]);
    uint8_t secret[32];

    CHECK(gls254_ecdh(secret, &key, f[1].bytes) == !refused(&f[3]));
    CHECK_BYTES(secret, f[2].bytes, 32);
}

static void line_ecdh_raw(const field *f)
{
    uint8_t out[64];

    check_outcome(gls254_ecdh_raw(out, f[0].bytes, f[1].bytes), out, 64, &f[2]);
}

static void line_kem(const field *f)
{
    gls254_private_key key = private_key(&f[0]);
    uint8_t secret[32];

    check_outcome(gls254_kem_decapsulate(secret, &key, f[1].bytes), secret, 32, &f[2]);
}

static void line_blake2s(const field *f)
{
    uint8_t digest[32];

    gls254_blake2s(digest, f[0].bytes, f[0].len);
    CHECK_BYTES(digest, f[1].bytes, 32);
    for (int trial = 0; trial < 4; trial++) {
        gls254_blake2s_state state;

        gls254_blake2s_init(&state);
        for (size_t done = 0, piece; done < f[0].len; done += piece) {
            piece = test_random() % (f[0].len - done + 1);
            gls254_blake2s_update(&state, f[0].bytes + done, piece);
        }
        gls254_blake2s_final(digest, &state);
        CHECK_BYTES(digest, f[1].bytes, 32);
    }
}

static void check_scalar(const gls254_scalar *k, const field *want)
{
    uint8_t encoded[32];

    gls254_scalar_encode(encoded, k);
    CHECK_BYTES(encoded, want->bytes, 32);
}

static void line_reduce(const field *f)
{
    gls254_scalar k;

    gls254_scalar_reduce(&k, f[0].bytes, f[0].len);
    check_scalar(&k, &f[1]);
}

/* a, b, a + b, a - b, a*b, 1/a */
static void line_scalars(const field *f)
{
    gls254_scalar a, b, r;

    CHECK(gls254_scalar_decode(&a, f[0].bytes));
    CHECK(gls254_scalar_decode(&b, f[1].bytes));
    CHECK(gls254_scalar_equal(&a, &b) == (memcmp(f[0].bytes, f[1].bytes, 32) == 0));
    gls254_scalar_add(&r, &a, &b);
    check_scalar(&r, &f[2]);
    gls254_scalar_sub(&r, &a, &b);
    check_scalar(&r, &f[3]);
    gls254_scalar_mul(&b, &a, &b);
    check_scalar(&b, &f[4]);
    gls254_scalar_inv(&a, &a);
    check_scalar(&a, &f[5]);
}

/* In a shape, x is a field of hex, w a word, and ? either hex or "reject". */
static const struct {
    const char *name, *shape;
    void (*check)(const field *);
} kinds[] = {
    {"public", "x?", line_public},
    {"decode", "xw", line_decode},
    {"add", "xxx", line_add},
    {"mul", "xxx", line_mul},
    {"hash_to_curve", "wxx", line_hash_to_curve},
    {"sign", "xwxxx", line_sign},
    {"sign_message", "xxx", line_sign_message},
    {"verify", "xwxxw", line_verify},
    {"ecdh", "xxxw", line_ecdh},
    {"ecdh_raw", "xx?", line_ecdh_raw},
    {"kem", "xx?", line_kem},
    {"blake2s", "xx", line_blake2s},
    {"reduce", "xx", line_reduce},
    {"scalars", "xxxxxx", line_scalars},
};

static void check_line(char *line)
{
    static field fields[MOST_FIELDS];
    const char *name = strtok(line, " \n");
    size_t kind = 0;

    if (name == NULL || name[0] == '#')
        return;
    while (kind < COUNT(kinds) && strcmp(name, kinds[kind].name) != 0)
        kind++;
    if (!CHECK(kind < COUNT(kinds)))
        return;
    for (const char *shape = kinds[kind].shape; *shape != 0; shape++) {
        field *f = &fields[shape - kinds[kind].shape];

        f->text = strtok(NULL, " \n");
        if (f->text == NULL) {
            CHECK(!"the line has all its fields");
            return;
        }
        if (*shape == 'x' || (*shape == '?' && !refused(f)))
            f->len = test_hex(f->bytes, sizeof f->bytes, f->text);
    }
    kinds[kind].check(fields);
}

static void check_file(void)
{
    static char line[4 * MOST_BYTES];
    FILE *file = fopen(path, "r");

    CHECK(file != NULL);
    if (file == NULL)
        return;
    while (fgets(line, sizeof line, file) != NULL)
        check_line(line);
    fclose(file);
}

int main(int argc, char **argv)
{
    path = argc > 1 ? argv[1] : VECTORS_DIR "/gls254.txt";
    return test_each_backend(&gls254_chooser, argc > 2 ? argv[2] : NULL, check_file);
}
