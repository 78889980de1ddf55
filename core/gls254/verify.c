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

static void recover_commitment_var(gls254_xszt *R, const gls254_verify_item *item)
{
    const gls254_backend_ops *ops = gls254_ops();
    gls254_xszt cQ;

    gls254_mul_generator_var(R, item->sig + CHALLENGE_BYTES, NULL, 0);
    ops->mul_challenge_var(&cQ, ctf_load64(item->sig), ctf_load64(item->sig + 8),
                           &public_key_of(item->pub)->point);
    gls254_xszt_negate(&cQ, &cQ);
    ops->add(R, R, &cQ);
}

int gls254_verify(const uint8_t *sig, size_t sig_len, const gls254_public_key *pub, const char *hash_name,
                  const uint8_t *data, size_t data_len)
{
    const gls254_verify_item item = {sig, sig_len, pub, hash_name, data, data_len};
    uint8_t encoded[32];
    gls254_xszt R;

    if (!gls254_verify_form(&item))
        return 0;
    recover_commitment_var(&R, &item);
    gls254_ops()->encode(encoded, NULL, &R);
    return gls254_verify_challenge(&item, encoded);
}

int gls254_verify_batch(int *verdicts, const gls254_verify_item *items, size_t count)
{
    size_t next = 0, accepted = 0;

    while (next < count) {
        size_t index[GLS254_MOST_AT_ONCE], taken = 0;
        gls254_xszt R[GLS254_MOST_AT_ONCE];
        uint8_t encoded[GLS254_MOST_AT_ONCE][32];

        for (; next < count && taken < GLS254_MOST_AT_ONCE; next++) {
            verdicts[next] = 0;
            if (gls254_verify_form(&items[next])) {
                recover_commitment_var(&R[taken], &items[next]);
                index[taken++] = next;
            }
        }
        gls254_ops()->encode_all_var(encoded, R, taken);
        for (size_t i = 0; i < taken; i++) {
            verdicts[index[i]] = gls254_verify_challenge(&items[index[i]], encoded[i]);
            accepted += (size_t)verdicts[index[i]];
        }
    }
    return accepted == count;
}
