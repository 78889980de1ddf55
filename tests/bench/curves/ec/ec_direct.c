/* The arithmetic of ctcurves alone, to show what EVP, randomness and hashing add. */
#include "common/field_backend.h"
#include "curves/curves.h"
#include "curves/ec.h"
#include "ec_contenders.h"

static const key_inputs *start(void *backend, unsigned key)
{
    require(ctf_backend_select(backend));
    return &in.keys[key];
}

static void sign(void *backend, unsigned key)
{
    const key_inputs *k = start(backend, key);

    require(ctc_ecdsa_sign(in.curve, out, k->private_key, in.keys[(key + 1) % KEYS].private_key, k->digest,
                           in.digest_len));
}

static void verify(void *backend, unsigned key)
{
    const key_inputs *k = start(backend, key);

    require(ctc_ecdsa_verify(in.curve, k->r_and_s, k->point + 1, k->digest, in.digest_len) == 1);
}

static void derive(void *backend, unsigned key)
{
    require(ctc_ecdh(in.curve, out, start(backend, key)->private_key, in.keys[(key + 1) % KEYS].point + 1));
}

/* r_and_s holds the challenge's digest, which stands in for the nonce's too. */
static void sign_ed448(void *backend, unsigned key)
{
    const key_inputs *k = start(backend, key);

    ctc_ed448_commit(out, k->r_and_s);
    ctc_ed448_respond(out + CTC_ED448_BYTES, k->r_and_s, k->r_and_s, k->private_key);
}

static void verify_ed448(void *backend, unsigned key)
{
    const key_inputs *k = start(backend, key);

    require(ctc_ed448_verify(k->signature, k->point, k->r_and_s));
}

contender direct_contender(const char *backend)
{
    void *state = (void *)backend;

    return in.curve == NULL ? (contender){{sign_ed448, verify_ed448}, state}
                            : (contender){{sign, verify, derive}, state};
}
