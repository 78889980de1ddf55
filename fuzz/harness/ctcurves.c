/* ctcurves' X25519, X448 and EdDSA against the default provider: the same bytes, and the same verdict, on any
 * input. */
#include "linked_module.h"

#include <openssl/sha.h>

#include "../../tests/unit/ctcurves/evp_calls.h"
#include "curves/curves.h"
#include "common/field_backend.h"

static const input absent;

static const struct key_type {
    const char *name;
    size_t len;
} types[] = {{"X25519", 32}, {"X448", 56}, {"ED25519", 32}, {"ED448", 57}};

/* Ours may fail where theirs does not only if a failure was injected. */
static void check_same(outcome ours, outcome theirs)
{
    FUZZ_CHECK(memcmp(&ours, &theirs, sizeof ours) == 0 || (ours.len == 0 && fuzz_provider_failed()));
}

static void check_same_verdict(int ours, int theirs)
{
    FUZZ_CHECK(ours == theirs || (!ours && fuzz_provider_failed()));
}

/* A field element or a scalar, often near 0 or the prime. */
static uint8_t *element(fuzz_input *in, size_t len)
{
    uint8_t *bytes = fuzz_alloc(len), prime[57];

    memset(prime, 0xff, sizeof prime);
    if (len == 32)
        prime[0] = 0xed, prime[31] = 0x7f;
    else
        prime[28] = 0xfe, prime[56] = 0;
    fuzz_integer(in, bytes, len, prime);
    bytes[len - 1] ^= (uint8_t)(fuzz_rarely(in) << 7);
    return bytes;
}

static input spoil(fuzz_input *in, const uint8_t *valid, size_t len)
{
    const uint8_t *bytes = fuzz_spoil(in, valid, &len);

    return (input){bytes, len};
}

static input slice(fuzz_input *in, size_t most)
{
    size_t len;
    const uint8_t *bytes = fuzz_slice(in, &len, most);

    return (input){bytes, len};
}

/* Frees the key. */
static outcome take(EVP_PKEY *key, const char *name)
{
    outcome out = evp_key_bytes(key, name);

    EVP_PKEY_free(key);
    return out;
}

static void exchange(fuzz_input *in)
{
    const struct key_type *type = &types[fuzz_below(in, 2)];
    const input key = spoil(in, element(in, type->len), type->len);
    const input peer = spoil(in, element(in, type->len), type->len);

    check_same(evp_derive(OURS, type->name, key, peer), evp_derive(THEIRS, type->name, key, peer));
}

/* The one intended difference: a pair whose halves do not match is refused. */
static void import(fuzz_input *in)
{
    const struct key_type *type = &FUZZ_PICK(in, types);
    const input key = spoil(in, element(in, type->len), type->len);
    const outcome theirs = take(evp_import(THEIRS, type->name, key, absent), "pub");
    const input claimed = fuzz_byte(in) & 1 ? spoil(in, theirs.bytes, type->len) : absent;
    const int matches = claimed.bytes == NULL ||
                        (claimed.len == type->len && memcmp(claimed.bytes, theirs.bytes, type->len) == 0);
    EVP_PKEY *ours = evp_import(OURS, type->name, key, claimed);

    check_same(take(ours != NULL ? EVP_PKEY_dup(ours) : NULL, "pub"), matches ? theirs : (outcome){0});
    EVP_PKEY_free(ours);
}

static void generate(fuzz_input *in)
{
    static const char *const groups[] = {NULL, "x25519", "X448", "P-256"};
    const struct key_type *type = &FUZZ_PICK(in, types);
    const char *group = FUZZ_PICK(in, groups);
    const input ikm = fuzz_byte(in) & 1 ? slice(in, 100) : absent;
    EVP_PKEY *ours = evp_generate(OURS, type->name, group, ikm);
    const outcome key = evp_key_bytes(ours, "priv");

    check_same(take(ours, "pub"),
               take(evp_import(THEIRS, type->name, (input){key.bytes, key.len}, absent), "pub"));
    if (ikm.len == 0)
        check_same_verdict(key.len != 0,
                           take(evp_generate(THEIRS, type->name, group, absent), "pub").len != 0);
    else if (THEIRS_HAS_INSTANCES)
        check_same(key, take(evp_generate(THEIRS, type->name, group, ikm), "priv"));
}

/* An instance of the other curve is a listed difference, so each has its own. */
static request any_request(fuzz_input *in, int is_448)
{
    static const char *const algorithms[][3] = {{"ED25519", "ED25519ctx", "ED25519ph"},
                                                {"ED448", "ED448", "ED448ph"}};
    static const char *const instances[][5] = {{NULL, "Ed25519", "Ed25519ctx", "ed25519PH", "Ed"},
                                               {NULL, "Ed448", "Ed448ctx", "ed448PH", "Ed"}};
    request r = {.call = (signature_call)fuzz_below(in, 3)};

    if (r.call == CALL_MESSAGE || (r.call == CALL_PLAIN && fuzz_byte(in) & 1))
        r.algorithm = FUZZ_PICK(in, algorithms[is_448]);
    r.digest = fuzz_rarely(in) ? "SHA512" : NULL;
    r.instance = FUZZ_PICK(in, instances[is_448]);
    r.context = fuzz_byte(in) & 1 ? slice(in, 260) : absent;
    r.data = fuzz_byte(in) & 1 ? (input){fuzz_alloc(64), 64} : slice(in, 300);
    return r;
}

/* What this release of the default provider cannot do is still held to its own verification. */
static void sign_with(fuzz_input *in, const struct key_type *type)
{
    const size_t len = type->len;
    const input key = {element(in, len), len};
    const request r = any_request(in, len == 57);
    const int comparable = r.call != CALL_DIGEST ? THEIRS_HAS_MESSAGE_CALLS
                                                 : THEIRS_HAS_INSTANCES || (!r.instance && !r.context.bytes);
    const outcome pub = take(evp_import(THEIRS, type->name, key, absent), "pub"),
                  ours = evp_sign(OURS, key, &r);
    const input signature = spoil(in, ours.bytes, 2 * len);
    const int intact = ours.len == 2 * len && signature.len == ours.len &&
                       memcmp(signature.bytes, ours.bytes, ours.len) == 0;

    if (comparable)
        check_same(ours, evp_sign(THEIRS, key, &r));
    check_same_verdict(evp_verify(OURS, (input){pub.bytes, len}, &r, signature), intact);
}

static void sign(fuzz_input *in)
{
    sign_with(in, &types[2]);
}

static void sign_448(fuzz_input *in)
{
    sign_with(in, &types[3]);
}

/* Any key and any R, with a small S: among these are the points of small order, for which S = 0 is valid. */
static void verify_448(fuzz_input *in)
{
    const request r = {.data = slice(in, 4)};
    const input key = {element(in, 57), 57}, signature = {fuzz_alloc(114), 114};
    uint8_t *bytes = (uint8_t *)signature.bytes;

    memcpy(bytes, element(in, 57), 57);
    bytes[57] = (uint8_t)fuzz_rarely(in);
    bytes[113] = (uint8_t)fuzz_rarely(in);
    check_same_verdict(evp_verify(OURS, key, &r, signature), evp_verify(THEIRS, key, &r, signature));
}

/* s B plus a point of small order, or any bytes with s = 0. Adding (0, -1) negates both coordinates. */
static void any_point(fuzz_input *in, uint8_t point[32], uint8_t s[64])
{
    /* 9 B + T, for a T of order 8; and T itself. */
    static const uint8_t order_8[2][32] = {
        {0xe4, 0x45, 0xa9, 0x70, 0x8d, 0x64, 0x5e, 0x4b, 0xfb, 0xfd, 0x5a, 0x5b, 0x39, 0x48, 0xe6, 0x4e,
         0xb2, 0xdf, 0xe1, 0x07, 0x96, 0xd3, 0xc8, 0xb7, 0x14, 0x9a, 0x1c, 0x17, 0x88, 0x1a, 0x4a, 0xec},
        {0xc7, 0x17, 0x6a, 0x70, 0x3d, 0x4d, 0xd8, 0x4f, 0xba, 0x3c, 0x0b, 0x76, 0x0d, 0x10, 0x67, 0x0f,
         0x2a, 0x20, 0x53, 0xfa, 0x2c, 0x39, 0xcc, 0xc6, 0x4e, 0xc7, 0xfd, 0x77, 0x92, 0xac, 0x03, 0x7a},
    };
    const size_t kind = fuzz_below(in, 4);

    memset(s, 0, 64);
    if (kind == 0) {
        fuzz_integer(in, s, 32, NULL);
        ctc_ed25519_commit(point, s);
    } else {
        memcpy(point, kind == 3 ? element(in, 32) : order_8[kind - 1], 32);
        s[0] = kind == 1 ? 9 : 0;
    }
    if (fuzz_byte(in) & 1) {
        int borrow = 0;

        for (int i = 0; i < 32; i++, borrow >>= 8)
            point[i] = (uint8_t)(borrow += (i == 0 ? 0xed : 0xff) - point[i]);
    }
}

/* Signs honestly for the parts of prime order, so that the verdict turns on the rest. */
static void verify(fuzz_input *in)
{
    enum { MESSAGE = 4 };
    uint8_t hashed[64 + MESSAGE], a[64], nonce[64], k[64], signature[64];
    const request r = {.data = {hashed + 64, MESSAGE}};

    any_point(in, hashed, nonce);
    any_point(in, hashed + 32, a);
    fuzz_bytes(in, hashed + 64, MESSAGE);
    SHA512(hashed, sizeof hashed, k);
    memcpy(signature, hashed, 32);
    ctc_ed25519_respond(signature + 32, nonce, k, a);

    const input key = spoil(in, hashed + 32, 32), given = spoil(in, signature, 64);

    check_same_verdict(evp_verify(OURS, key, &r, given), evp_verify(THEIRS, key, &r, given));
}

void fuzz_one(fuzz_input *in)
{
    static void (*const cases[])(fuzz_input *) = {verify,   exchange, sign,      import,
                                                  generate, sign_448, verify_448};
    static const char *const backends[] = {"adx", "portable", "ifma"};

    fuzz_provider_start("ctcurves");
    if (!ctf_backend_select(FUZZ_PICK(in, backends)))
        ctf_backend_select("portable");
    fuzz_provider_inject(in);
    FUZZ_PICK(in, cases)(in);
}
