/* X25519, X448, Ed25519 and Ed448 against the RFCs, and against the default provider of the same OpenSSL. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/params.h>
#include <openssl/provider.h>

#include "evp_calls.h"
#include "libraries.h"
#include "../curves/vectors.h"

#define BYTES(holder) ((input){(holder).bytes, (holder).len})

static const input absent;
static const struct {
    const char *name;
    size_t len;
} types[] = {{"X25519", 32}, {"X448", 56}, {"ED25519", 32}, {"ED448", 57}};

static outcome random_bytes(size_t len)
{
    outcome out = {.len = len};

    test_random_bytes(out.bytes, len);
    return out;
}

static outcome from_hex(const char *hex)
{
    outcome out = {0};

    out.len = test_hex(out.bytes, sizeof out.bytes, hex);
    return out;
}

static void check_is(outcome got, const vector_field *want)
{
    CHECK(got.len == want->len);
    CHECK_BYTES(got.bytes, want->bytes, want->len);
}

/* Returns the outcome, once it is the same from both. */
static outcome agreed(outcome ours, outcome theirs)
{
    CHECK_BYTES(&ours, &theirs, sizeof ours);
    return ours;
}

static outcome public_key(const char *query, const char *type, input private_key)
{
    EVP_PKEY *key = evp_import(query, type, private_key, absent);
    outcome out = evp_key_bytes(key, "pub");

    EVP_PKEY_free(key);
    return out;
}

static outcome both_derive(const char *type, input private_key, input peer)
{
    return agreed(evp_derive(OURS, type, private_key, peer), evp_derive(THEIRS, type, private_key, peer));
}

static void rfc_public_key(const vector_field *f)
{
    check_is(public_key(OURS, f[1].text, BYTES(f[2])), &f[3]);
}

static void rfc_secret(const vector_field *f)
{
    check_is(evp_derive(OURS, f[1].text, BYTES(f[2]), BYTES(f[3])), &f[4]);
}

static void rfc_iteration(const vector_field *f)
{
    outcome k = {f[3].len, {f[3].len == 32 ? 9 : 5}}, u = k;

    for (long count = strtol(f[2].text, NULL, 10); count > 0; count--) {
        outcome next = evp_derive(OURS, f[1].text, BYTES(k), BYTES(u));

        u = k;
        k = next;
    }
    check_is(k, &f[3]);
}

static void rfc_signature(const vector_field *f)
{
    request r = {.instance = f[1].text, .context = BYTES(f[3]), .data = BYTES(f[4])};
    outcome key = public_key(OURS, "ED25519", BYTES(f[2]));

    check_is(evp_sign(OURS, BYTES(f[2]), &r), &f[5]);
    CHECK(evp_verify(OURS, BYTES(key), &r, BYTES(f[5])));
    r.data.len ^= 1;
    CHECK(!evp_verify(OURS, BYTES(key), &r, BYTES(f[5])));
}

static void edge_verdict(const vector_field *f)
{
    const request r = {.data = BYTES(f[3])};
    int valid = f[1].text[0] == '1';
    unsigned long error;

    ERR_clear_error();
    CHECK(evp_verify(THEIRS, BYTES(f[2]), &r, BYTES(f[4])) == valid);
    error = ERR_peek_last_error();
    ERR_clear_error();
    CHECK(evp_verify(OURS, BYTES(f[2]), &r, BYTES(f[4])) == valid);
    CHECK(ERR_peek_last_error() == error);
}

/* Around 0, p and the end of the range, with either top bit. Returns how many peers were refused. */
static int odd_peers_agree(const char *type, const char *prime)
{
    const outcome p = from_hex(prime), key = random_bytes(p.len);
    int refused = 0;

    for (int top = 0; top <= 0x80; top += 0x80) {
        for (int offset = -3; offset <= 3; offset++) {
            outcome peers[2] = {{.len = p.len}, p};

            for (int i = 0; i < 2; i++) {
                int carry = offset;

                for (size_t j = 0; j < p.len; j++, carry >>= 8)
                    peers[i].bytes[j] = (uint8_t)(carry += peers[i].bytes[j]);
                peers[i].bytes[p.len - 1] ^= (uint8_t)top;
                refused += both_derive(type, BYTES(key), BYTES(peers[i])).len == 0;
            }
        }
    }
    return refused;
}

static void zero_secrets_are_refused_alike(void)
{
    const outcome key = random_bytes(32), base_448 = {56, {5}};
    const outcome order_8[] = {from_hex("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800"),
                               from_hex("5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157")};
    /* Four times the order of X448's base point: the one clamped key whose public key is zero. */
    const outcome null_448 = from_hex("cc1361ad4a0ae38d543d1637ca09b38540da58bb266d3b11a78f28f3fdffffff"
                                      "ffffffffffffffffffffffffffffffffffffffffffffffff");

    /* 0, 1, p - 1, p and p + 1; X25519 ignores the top bit. */
    CHECK(odd_peers_agree("X25519", "edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f") ==
          10);
    CHECK(odd_peers_agree("X448", "ffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                                  "feffffffffffffffffffffffffffffffffffffffffffffffffffffff") == 5);
    for (size_t i = 0; i < COUNT(order_8); i++) {
        ERR_clear_error();
        CHECK(both_derive("X25519", BYTES(key), BYTES(order_8[i])).len == 0 && error_says("small order"));
    }
    CHECK(both_derive("X448", BYTES(null_448), BYTES(base_448)).len == 0);
    agreed(public_key(OURS, "X448", BYTES(null_448)), public_key(THEIRS, "X448", BYTES(null_448)));
}

/* Half of the random peers are on the twist. The first keys are all zeros and all ones. */
static void random_inputs_agree(const char *type, size_t len)
{
    for (int round = 0; round < 40; round++) {
        outcome key = random_bytes(len), other = random_bytes(len), pub, signature;
        const request r = {.data = {other.bytes, (size_t)round}};

        if (round < 2)
            memset(key.bytes, -round, len);
        pub = agreed(public_key(OURS, type, BYTES(key)), public_key(THEIRS, type, BYTES(key)));
        if (type[0] == 'X') {
            CHECK(both_derive(type, BYTES(key), BYTES(other)).len == len);
            continue;
        }
        signature = agreed(evp_sign(OURS, BYTES(key), &r), evp_sign(THEIRS, BYTES(key), &r));
        CHECK(evp_verify(OURS, BYTES(pub), &r, BYTES(signature)));
        CHECK(!evp_verify(OURS, BYTES(pub), &r, (input){signature.bytes, signature.len - 1}));
    }
}

static void generated_keys_are_clamped(const char *type, size_t len)
{
    EVP_PKEY *key = evp_generate(OURS, type, NULL, absent);
    const outcome private_key = evp_key_bytes(key, "priv");

    CHECK(private_key.len == len);
    if (type[0] == 'X')
        CHECK((private_key.bytes[0] & 3) == 0 && private_key.bytes[len - 1] >> (len == 32 ? 6 : 7) == 1);
    EVP_PKEY_free(key);
}

static void bad_keys_are_refused(const char *type, size_t len)
{
    const outcome key = random_bytes(len);
    outcome pub = public_key(THEIRS, type, BYTES(key));
    EVP_PKEY *pair = evp_import(OURS, type, BYTES(key), BYTES(pub));

    CHECK(pair != NULL);
    EVP_PKEY_free(pair);
    pub.bytes[len - 1] ^= 0x80;
    CHECK(evp_import(OURS, type, BYTES(key), BYTES(pub)) == NULL && error_says("does not match"));
    CHECK(evp_import(OURS, type, (input){key.bytes, len - 1}, absent) == NULL && error_says("wrong length"));
    CHECK(evp_import(OURS, type, absent, (input){key.bytes, len + 1}) == NULL && error_says("wrong length"));
    CHECK(evp_generate(OURS, type, "P-256", absent) == NULL && error_says("no group"));
}

static outcome key_from_ikm(const char *query, const char *type, input ikm)
{
    EVP_PKEY *key = evp_generate(query, type, NULL, ikm);
    outcome out = evp_key_bytes(key, "priv");

    EVP_PKEY_free(key);
    return out;
}

static void ikm_gives_the_same_key(const char *type, size_t len)
{
    for (size_t ikm_len = len - 1; ikm_len <= len + 1; ikm_len++) {
        const outcome ikm = random_bytes(ikm_len), key = key_from_ikm(OURS, type, BYTES(ikm));

        CHECK(key.len == (type[0] == 'X' && ikm_len >= len ? len : 0));
        if (THEIRS_HAS_INSTANCES)
            agreed(key, key_from_ikm(THEIRS, type, BYTES(ikm)));
    }
}

/* Returns whether the request is one that signs. */
static int request_agrees(const request *r)
{
    const outcome key = random_bytes(32), pub = public_key(OURS, "ED25519", BYTES(key));
    const outcome signature = agreed(evp_sign(OURS, BYTES(key), r), evp_sign(THEIRS, BYTES(key), r));
    const request pure = {.data = r->data};
    const outcome other = evp_sign(OURS, BYTES(key), &pure);

    CHECK(evp_verify(OURS, BYTES(pub), r, BYTES(signature)) == (signature.len != 0));
    CHECK(evp_verify(OURS, BYTES(pub), r, BYTES(other)) == evp_verify(THEIRS, BYTES(pub), r, BYTES(other)));
    return signature.len != 0;
}

/* Every call, with every instance, and contexts and data of the lengths at which a rule changes. */
static void signature_calls_agree(void)
{
    static const request calls[] = {
        {.call = CALL_DIGEST},
        {.call = CALL_DIGEST, .digest = "SHA512"},
#if THEIRS_HAS_MESSAGE_CALLS
        {.call = CALL_PLAIN},
        {.call = CALL_PLAIN, .algorithm = "ED25519"},
        {.call = CALL_PLAIN, .algorithm = "ED25519ctx"},
        {.call = CALL_PLAIN, .algorithm = "ED25519ph"},
        {.call = CALL_MESSAGE, .algorithm = "ED25519"},
        {.call = CALL_MESSAGE, .algorithm = "ED25519ctx"},
        {.call = CALL_MESSAGE, .algorithm = "ED25519ph"},
#endif
    };
    static const char *const instances[] = {NULL, "Ed25519", "ed25519CTX", "Ed25519ph", "Ed25519x"};
    static const uint8_t bytes[256] = {1, 2, 3};
    static const input contexts[] = {{NULL, 0}, {bytes, 0}, {bytes, 1}, {bytes, 255}, {bytes, 256}};
    const size_t variants = THEIRS_HAS_INSTANCES ? COUNT(instances) * COUNT(contexts) : 1;

    for (size_t i = 0; i < COUNT(calls); i++) {
        request r = calls[i];
        int signed_any = 0;

        for (size_t variant = 0; variant < variants; variant++) {
            r.instance = instances[variant % COUNT(instances)];
            r.context = contexts[variant / COUNT(instances)];
            for (r.data = (input){bytes, 63}; r.data.len <= 64; r.data.len++)
                signed_any |= request_agrees(&r);
        }
        CHECK(signed_any == (r.digest == NULL));
    }
}

/* A context outlives a refusal, and keeps its key and settings when it is started again without a key. */
static void contexts_can_be_used_again(void)
{
    const outcome key = random_bytes(32);
    const request r = {.instance = "Ed25519ph", .data = BYTES(key)};
    const OSSL_PARAM params[] = {OSSL_PARAM_utf8_string("instance", "Ed25519ph", 9), OSSL_PARAM_END};
    EVP_PKEY *pair = evp_import(OURS, "ED25519", BYTES(key), absent);
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();

    CHECK(EVP_DigestSignInit_ex(ctx, NULL, NULL, NULL, OURS, pair, params) > 0);
    for (size_t size = 63; size <= 65; size++) {
        outcome signature = {.len = size};

        if (EVP_DigestSign(ctx, signature.bytes, &signature.len, key.bytes, key.len) > 0)
            agreed(signature, evp_sign(OURS, BYTES(key), &r));
        CHECK(error_says("needs 64 bytes") == (size == 63) && signature.len == (size == 63 ? 63 : 64));
        CHECK(EVP_DigestSignInit_ex(ctx, NULL, NULL, NULL, OURS, NULL, NULL) > 0);
    }
    EVP_MD_CTX_free(ctx);
    EVP_PKEY_free(pair);
}

int main(void)
{
    OSSL_PROVIDER *theirs = OSSL_PROVIDER_load(NULL, "default"), *ours = OSSL_PROVIDER_load(NULL, "ctcurves");

    if (!CHECK(theirs != NULL && ours != NULL))
        return test_result();
    each_vector(RFC_VECTORS, "public", rfc_public_key);
    each_vector(RFC_VECTORS, "derive", rfc_secret);
    each_vector(RFC_VECTORS, "iterate", rfc_iteration);
    each_vector(RFC_VECTORS, "sign", rfc_signature);
    each_vector(EDGE_VECTORS, NULL, edge_verdict);
    each_vector(ED448_EDGE_VECTORS, NULL, edge_verdict);
    zero_secrets_are_refused_alike();
    for (size_t i = 0; i < COUNT(types); i++) {
        random_inputs_agree(types[i].name, types[i].len);
        generated_keys_are_clamped(types[i].name, types[i].len);
        bad_keys_are_refused(types[i].name, types[i].len);
        ikm_gives_the_same_key(types[i].name, types[i].len);
    }
    signature_calls_agree();
    contexts_can_be_used_again();
    OSSL_PROVIDER_unload(ours);
    OSSL_PROVIDER_unload(theirs);
    return test_result();
}
