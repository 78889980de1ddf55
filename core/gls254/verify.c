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

/* r = c*Q. */
static void mul_challenge_var(gls254_xszt *r, const gls254_verify_item *item)
{
    gls254_ops()->mul_challenge_var(r, ctf_load64(item->sig), ctf_load64(item->sig + 8),
                                    &public_key_of(item->pub)->point);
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
    mul_challenge_var(&R, &item);
    recover_commitment_var(&R, &item);
    gls254_ops()->encode(encoded, NULL, &R);
    return gls254_verify_challenge(&item, encoded);
}

static void mul_challenges_var(gls254_xszt *r, const gls254_verify_item *const *items, size_t count)
{
    const gls254_backend_ops *ops = gls254_ops();
    size_t i = 0;

    for (; ops->mul_challenges_var != NULL && i + 1 < count; i += 2) {
        const uint8_t *first = items[i]->sig, *second = items[i + 1]->sig;
        const uint64_t c0[2] = {ctf_load64(first), ctf_load64(second)};
        const uint64_t c1[2] = {ctf_load64(first + 8), ctf_load64(second + 8)};
        const gls254_affine *Q[2] = {&public_key_of(items[i]->pub)->point,
                                     &public_key_of(items[i + 1]->pub)->point};

        ops->mul_challenges_var(r + i, c0, c1, Q);
    }
    for (; i < count; i++)
        mul_challenge_var(&r[i], items[i]);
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
