/* The promises of <gls254/gls254.h> that known answers do not reach, on each back end. */
#include <gls254/group.h>
#include <string.h>

#include "each_backend.h"
#include "gls254/backend.h"
#include "gaussian.h"
#include "gls254/challenge.h"

enum { BATCH = 101 };

static const uint8_t ZEROS[sizeof(gls254_private_key)];
static const char ORDER[] = "f58c3af47ce3bd3cad1d1adcde471a3f00000000000000000000000000000020";

typedef struct {
    gls254_private_key key;
    gls254_public_key pub;
    uint8_t encoded[32];
} party;

static gls254_prepared_key prepared;

static void make_party(party *p)
{
    uint8_t random[32];

    test_random_bytes(random, sizeof random);
    CHECK(gls254_private_key_generate(&p->key, random));
    gls254_private_key_public(&p->pub, &p->key);
    gls254_public_key_encode(p->encoded, &p->pub);
}

static void invalid_keys_do_nothing(const party *peer)
{
    uint8_t order[32], out[48], ciphertext[32];
    gls254_private_key key = peer->key;
    gls254_public_key pub = peer->pub;

    test_hex(order, sizeof order, ORDER);
    CHECK(!gls254_private_key_generate(&key, order));
    CHECK_BYTES(&key, ZEROS, sizeof key);
    key = peer->key;
    gls254_private_key_wipe(&key);
    CHECK_BYTES(&key, ZEROS, sizeof key);
    CHECK(!gls254_public_key_decode(&pub, ZEROS));
    CHECK_BYTES(&pub, ZEROS, sizeof pub);

    gls254_sign(out, &key, "", NULL, 0, NULL, 0);
    CHECK_BYTES(out, ZEROS, 48);
    CHECK(!gls254_ecdh(out, &key, peer->encoded));
    CHECK_BYTES(out, ZEROS, 32);
    CHECK(!gls254_kem_decapsulate(out, &key, peer->encoded));
    CHECK(!gls254_kem_encapsulate(ciphertext, out, &pub, peer->encoded));
    CHECK(!gls254_kem_encapsulate(ciphertext, out, &peer->pub, order));
    CHECK_BYTES(out, ZEROS, 32);
    CHECK_BYTES(ciphertext, ZEROS, 32);

    /* A prepared key that failed forgets the one before it. */
    gls254_sign(out, &peer->key, "", NULL, 0, NULL, 0);
    CHECK(gls254_prepared_key_init(&prepared, &peer->pub) &&
          gls254_verify_prepared(out, 48, &prepared, NULL, NULL, 0));
    CHECK(!gls254_prepared_key_init(&prepared, &pub) &&
          !gls254_verify_prepared(out, 48, &prepared, NULL, NULL, 0));
    CHECK(!gls254_verify(out, 48, &pub, "", NULL, 0));
}

static void outputs_may_overlap_inputs(const party *a, const party *b)
{
    uint8_t want[48], buffer[48], ciphertext[32];

    CHECK(gls254_ecdh(want, &a->key, b->encoded));
    memcpy(buffer, a->encoded, 32);
    CHECK(gls254_ecdh(buffer, &b->key, buffer));
    CHECK_BYTES(buffer, want, 32);

    CHECK(gls254_kem_encapsulate(ciphertext, want, &a->pub, want));
    CHECK(gls254_kem_decapsulate(ciphertext, &a->key, ciphertext));
    CHECK_BYTES(ciphertext, want, 32);

    test_random_bytes(buffer, sizeof buffer);
    gls254_sign(want, &a->key, "", buffer, 48, NULL, 0);
    gls254_sign(buffer, &a->key, "", buffer, 48, NULL, 0);
    CHECK_BYTES(buffer, want, 48);
}

/* The nonce 0 makes R the neutral, which a shared inversion must survive. The signature is valid. */
static void sign_with_nonce_zero(uint8_t sig[48], const party *p, const uint8_t *data, size_t len)
{
    uint8_t bytes[32];

    challenge_hash(sig, ZEROS, public_key_of(&p->pub), "", data, len);
    gls254_scalar s = gaussian(scalar_of(ctf_load64(sig)), scalar_of(ctf_load64(sig + 8))), t;
    gls254_private_key_encode(bytes, &p->key);
    gls254_scalar_reduce(&t, bytes, 32);
    gls254_scalar_mul(&s, &s, &t);
    gls254_scalar_encode(sig + 16, &s);
}

static void every_verification_gives_the_same_verdict(const party parties[2], size_t nonce_zero_every)
{
    static const gls254_public_key invalid;
    uint8_t sigs[BATCH][48], data[BATCH];
    gls254_verify_item items[BATCH];
    int want[BATCH], verdicts[BATCH + 1];

    test_random_bytes(data, sizeof data);
    CHECK(gls254_prepared_key_init(&prepared, &parties[0].pub));
    for (size_t i = 0; i < BATCH; i++) {
        const party *signer = &parties[i % 3 == 0];
        gls254_verify_item *item = &items[i];
        int fault = i < 5 ? 0 : (int)(test_random() % 12);

        *item = (gls254_verify_item){sigs[i], 48, &signer->pub, "", data, i};
        if (i % nonce_zero_every == 2)
            sign_with_nonce_zero(sigs[i], signer, data, i);
        else
            gls254_sign(sigs[i], &signer->key, "", data, i, NULL, 0);
        sigs[i][test_random() % 47] ^= fault == 1;
        sigs[i][47] |= fault == 2 ? 0x80 : 0;
        item->sig_len -= fault == 3;
        item->data_len -= fault == 4;
        item->pub = fault == 5 ? &invalid : item->pub;
        want[i] = fault < 1 || fault > 5;
        CHECK(gls254_verify(item->sig, item->sig_len, item->pub, "", data, item->data_len) == want[i]);
        if (fault != 5)
            CHECK(gls254_verify_prepared(item->sig, item->sig_len, &prepared, "", data, item->data_len) ==
                  (want[i] && signer == parties));
    }
    for (size_t count = 0; count <= BATCH; count += count < 6 ? 1 : 19) {
        int all = 1;

        memset(verdicts, 0x55, sizeof verdicts);
        for (size_t i = 0; i < count; i++)
            all &= want[i];
        CHECK(gls254_verify_batch(verdicts, items, count) == all);
        CHECK_BYTES(verdicts, want, count * sizeof *want);
        CHECK(verdicts[count] == 0x55555555);
    }
}

static void checks(void)
{
    party parties[2];

    for (int round = 0; round < 3; round++) {
        make_party(&parties[0]);
        make_party(&parties[1]);
        invalid_keys_do_nothing(&parties[0]);
        outputs_may_overlap_inputs(&parties[0], &parties[1]);
        every_verification_gives_the_same_verdict(parties, round == 0 ? 7 : BATCH);
    }
}

int main(int argc, char **argv)
{
    return test_each_backend(&gls254_chooser, argc > 1 ? argv[1] : NULL, checks);
}
