/* A signature verifies if and only if nothing was changed, alone, in a batch and with a prepared key. */
#include "gls254_inputs.h"

enum { MOST_ITEMS = 40, MOST_DATA = 200 };

/* s + r is the same scalar, in a form that must be refused. */
static void add_order(uint8_t s[32])
{
    unsigned carry = 0;

    for (size_t i = 0; i < 32; i++, carry >>= 8)
        s[i] = (uint8_t)(carry += s[i] + fuzz_gls254_order[i]);
}

/* Makes an item, and gives the verdict that it must get. */
static int make_item(fuzz_input *in, gls254_verify_item *item)
{
    gls254_private_key key;
    gls254_public_key *pub = fuzz_alloc(sizeof *pub);
    uint8_t sig[48], signer[32], claimed[32], *given = fuzz_alloc(48);
    size_t data_len, seed_len;

    fuzz_gls254_key(in, &key);
    const char *hash_name = fuzz_gls254_hash_name(in);
    const uint8_t *data = fuzz_slice(in, &data_len, MOST_DATA), *seed = fuzz_slice(in, &seed_len, 70);
    gls254_sign(sig, &key, hash_name, data, data_len, seed, seed_len);
    fuzz_gls254_public_bytes(signer, &key);

    memcpy(claimed, signer, sizeof claimed);
    memcpy(given, sig, sizeof sig);
    if (fuzz_rarely(in))
        fuzz_gls254_point_bytes(in, claimed);
    if (fuzz_rarely(in))
        add_order(given + 16);
    if (fuzz_rarely(in)) {
        fuzz_integer(in, given, 16, NULL);
        fuzz_integer(in, given + 16, 32, fuzz_gls254_order);
    }
    gls254_public_key_decode(pub, claimed);
    *item = (gls254_verify_item){.sig_len = 48, .pub = pub, .hash_name = hash_name, .data_len = data_len};
    item->sig = fuzz_spoil(in, given, &item->sig_len);
    item->data = fuzz_spoil(in, data, &item->data_len);
    return item->sig_len == 48 && memcmp(item->sig, sig, 48) == 0 && memcmp(claimed, signer, 32) == 0 &&
           item->data_len == data_len && memcmp(item->data, data, data_len) == 0;
}

static void alone(fuzz_input *in)
{
    gls254_verify_item x;
    int verdict = make_item(in, &x);

    FUZZ_CHECK(gls254_verify(x.sig, x.sig_len, x.pub, x.hash_name, x.data, x.data_len) == verdict);
}

static void prepared(fuzz_input *in)
{
    gls254_prepared_key *key = fuzz_alloc(sizeof *key);
    gls254_verify_item x;
    int verdict = make_item(in, &x);

    FUZZ_CHECK(gls254_prepared_key_init(key, x.pub) || !verdict);
    FUZZ_CHECK(gls254_verify_prepared(x.sig, x.sig_len, key, x.hash_name, x.data, x.data_len) == verdict);
}

/* A batch repeats a few items in any order, so that long ones stay cheap to make. */
static void batch(fuzz_input *in)
{
    size_t count = fuzz_below(in, MOST_ITEMS + 1);
    gls254_verify_item pool[3], *items = fuzz_alloc(count * sizeof *items);
    int pool_verdicts[3], wanted[MOST_ITEMS], all = 1, *verdicts = fuzz_alloc(count * sizeof *verdicts);

    for (size_t i = 0; i < FUZZ_COUNT(pool); i++)
        pool_verdicts[i] = make_item(in, &pool[i]);
    for (size_t i = 0; i < count; i++) {
        size_t choice = fuzz_below(in, FUZZ_COUNT(pool));

        items[i] = pool[choice];
        all &= wanted[i] = pool_verdicts[choice];
    }
    FUZZ_CHECK(gls254_verify_batch(verdicts, items, count) == all);
    FUZZ_CHECK_BYTES(verdicts, wanted, count * sizeof *verdicts);
}

void fuzz_one(fuzz_input *in)
{
    static void (*const cases[])(fuzz_input *) = {alone, prepared, batch};

    fuzz_gls254_choose_backend(in);
    FUZZ_PICK(in, cases)(in);
}
