#include "gls254/verify.h"

#include "gls254/backend.h"
#include "gls254/bytes.h"
#include "gls254/challenge.h"
#include "gls254/multiply.h"
#include "gls254/scalar.h"

int gls254_verify_form(const gls254_verify_item *item)
{
    return item->sig_len == GLS254_SIGNATURE_BYTES && public_key_of(item->pub)->valid &&
           gls254_order_exceeds(item->sig + CHALLENGE_BYTES);
}

int gls254_verify_challenge(const gls254_verify_item *item, const uint8_t R[32])
{
    uint8_t expected[32];

    challenge_hash(expected, R, public_key_of(item->pub), item->hash_name, item->data, item->data_len);
    return bytes_equal(expected, item->sig, CHALLENGE_BYTES) != 0;
}

static gls254_challenge challenge_of(const gls254_verify_item *item)
{
    return (gls254_challenge){{ctf_load64(item->sig), ctf_load64(item->sig + 8)},
                              &public_key_of(item->pub)->point};
}

/* Turns c*Q into R. */
static void recover_commitment_var(gls254_xszt *R, const gls254_verify_item *item)
{
    gls254_xszt sG;

    gls254_mul_generator_var(&sG, item->sig + CHALLENGE_BYTES, NULL, 0);
    gls254_xszt_negate(R, R);
    gls254_ops()->add(R, R, &sG);
}

int gls254_verify(const uint8_t *sig, size_t sig_len, const gls254_public_key *pub, const char *hash_name,
                  const uint8_t *data, size_t data_len)
{
    const gls254_verify_item item = {sig, sig_len, pub, hash_name, data, data_len};
    uint8_t encoded[32];
    gls254_xszt R;

    if (!gls254_verify_form(&item))
        return 0;
    const gls254_challenge challenge = challenge_of(&item);
    gls254_ops()->mul_challenge_var(&R, &challenge);
    recover_commitment_var(&R, &item);
    gls254_ops()->encode(encoded, NULL, &R);
    return gls254_verify_challenge(&item, encoded);
}

static void mul_challenges_var(gls254_xszt *r, const gls254_verify_item *const *items, size_t count)
{
    const gls254_backend_ops *ops = gls254_ops();
    gls254_challenge challenges[GLS254_MOST_AT_ONCE] = {0};

    for (size_t i = 0; i < count; i++)
        challenges[i] = challenge_of(items[i]);
    for (size_t i = ops->mul_challenges_var ? ops->mul_challenges_var(r, challenges, count) : 0; i < count;
         i++)
        ops->mul_challenge_var(&r[i], &challenges[i]);
}

int gls254_verify_batch(int *verdicts, const gls254_verify_item *items, size_t count)
{
    size_t next = 0, accepted = 0;

    while (next < count) {
        const gls254_verify_item *taken[GLS254_MOST_AT_ONCE] = {0};
        gls254_xszt R[GLS254_MOST_AT_ONCE];
        uint8_t encoded[GLS254_MOST_AT_ONCE][32];
        size_t n = 0;

        for (; next < count && n < GLS254_MOST_AT_ONCE; next++) {
            verdicts[next] = 0;
            if (gls254_verify_form(&items[next]))
                taken[n++] = &items[next];
        }
        mul_challenges_var(R, taken, n);
        for (size_t i = 0; i < n; i++)
            recover_commitment_var(&R[i], taken[i]);
        gls254_ops()->encode_all_var(encoded, R, n);
        for (size_t i = 0; i < n; i++) {
            int verdict = gls254_verify_challenge(taken[i], encoded[i]);

            verdicts[taken[i] - items] = verdict;
            accepted += (size_t)verdict;
        }
    }
    return accepted == count;
}
