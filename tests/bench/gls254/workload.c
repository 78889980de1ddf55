#include "workload.h"

#include <gls254/group.h>
#include <string.h>

#include "gls254/backend.h"
#include "test.h"

enum { SAMPLES = 1024 };

typedef struct {
    uint8_t secret[32], encoded[32], digest[32], sig[48], authority_sig[48], raw[64];
    gls254_private_key key;
    gls254_public_key pub;
    void *their_key;
} sample;

static sample samples[SAMPLES];
static gls254_verify_item items[SAMPLES];
/* The first sample's key, which made every authority_sig. */
static gls254_prepared_key authority;
static crrl peer;
static size_t turn;
static uint8_t out[64];

static const sample *next(void)
{
    return &samples[turn++ % SAMPLES];
}

static const sample *other(const sample *s)
{
    return &samples[(s - samples) ^ 1];
}

#define OPERATION(name) static void name(void *variant __attribute__((unused)))

OPERATION(our_load)
{
    gls254_private_key key;
    gls254_public_key pub;

    gls254_private_key_decode(&key, next()->secret);
    gls254_private_key_public(&pub, &key);
    gls254_public_key_encode(out, &pub);
}

OPERATION(their_load)
{
    peer.load(out, next()->secret);
}

OPERATION(our_sign)
{
    const sample *s = next();

    gls254_sign(out, &s->key, "blake2s", s->digest, 32, NULL, 0);
}

OPERATION(their_sign)
{
    const sample *s = next();

    peer.sign(out, s->their_key, s->digest);
}

OPERATION(our_verify)
{
    const sample *s = next();
    gls254_public_key pub;

    CHECK(gls254_public_key_decode(&pub, s->encoded) &&
          gls254_verify(s->sig, 48, &pub, "blake2s", s->digest, 32));
}

OPERATION(their_verify)
{
    const sample *s = next();

    CHECK(peer.decode_verify(s->sig, s->encoded, s->digest));
}

OPERATION(our_ecdh)
{
    const sample *s = next();

    gls254_ecdh(out, &s->key, other(s)->encoded);
}

OPERATION(their_ecdh)
{
    const sample *s = next();

    peer.ecdh(out, s->their_key, other(s)->encoded);
}

OPERATION(our_raw)
{
    const sample *s = next();

    gls254_ecdh_raw(out, s->secret, other(s)->raw);
}

OPERATION(their_raw)
{
    const sample *s = next();

    peer.ecdh_raw(out, s->secret, other(s)->raw, (size_t)variant);
}

OPERATION(our_batch)
{
    int verdicts[WORKLOAD_BATCH];

    CHECK(gls254_verify_batch(verdicts, items + turn++ * WORKLOAD_BATCH % SAMPLES, WORKLOAD_BATCH));
}

OPERATION(their_verify_decoded)
{
    const sample *s = next();

    CHECK(peer.verify(s->sig, s->their_key, s->digest));
}

OPERATION(our_prepared)
{
    const sample *s = next();

    CHECK(gls254_verify_prepared(s->authority_sig, 48, &authority, "blake2s", s->digest, 32));
}

OPERATION(their_verify_authority)
{
    const sample *s = next();

    CHECK(peer.verify(s->authority_sig, samples[0].their_key, s->digest));
}

const workload_row workload[WORKLOAD_ROWS] = {
    {"key load", our_load, 1, their_load, 1},
    {"sign", our_sign, 1, their_sign, 1},
    {"decode key and verify", our_verify, 1, their_verify, 1},
    {"key exchange", our_ecdh, 1, their_ecdh, 1},
    {"raw key exchange", our_raw, 1, their_raw, CRRL_LAYOUTS},
    {"verify in a batch", our_batch, WORKLOAD_BATCH, their_verify_decoded, 1},
    {"verify with a prepared key", our_prepared, 1, their_verify_authority, 1},
};

static void make_sample(sample *s)
{
    gls254_point point;

    test_random_bytes(s->secret, 32);
    test_random_bytes(s->digest, 32);
    CHECK(gls254_private_key_generate(&s->key, s->secret));
    gls254_private_key_encode(s->secret, &s->key);
    gls254_private_key_public(&s->pub, &s->key);
    gls254_public_key_encode(s->encoded, &s->pub);
    gls254_sign(s->sig, &s->key, "blake2s", s->digest, 32, NULL, 0);
    gls254_sign(s->authority_sig, &samples[0].key, "blake2s", s->digest, 32, NULL, 0);
    CHECK(gls254_point_decode(&point, s->encoded));
    gls254_ops()->encode_raw(s->raw, (const gls254_xszt *)&point);
    s->their_key = peer.new_key(s->secret);
}

void workload_prepare(crrl build)
{
    peer = build;
    for (int i = 0; i < SAMPLES; i++) {
        make_sample(&samples[i]);
        items[i] =
            (gls254_verify_item){samples[i].sig, 48, &samples[i].pub, "blake2s", samples[i].digest, 32};
    }
    CHECK(gls254_prepared_key_init(&authority, &samples[0].pub));
    for (const workload_row *row = workload; row < workload + WORKLOAD_ROWS; row++) {
        for (size_t i = 0; i < 16; i++) {
            uint8_t ours[sizeof out];

            turn = i;
            row->ours(NULL);
            memcpy(ours, out, sizeof out);
            turn = i;
            row->theirs(NULL);
            CHECK_BYTES(ours, out, sizeof out);
        }
    }
}
