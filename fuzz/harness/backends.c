/* Every GLS254 back end that this CPU runs gives the portable one's bytes and verdicts. */
#include "gls254_inputs.h"

#include "gls254/backend.h"

typedef struct {
    uint8_t first[64], second[32];
    int status;
} outcome;

static void sign(fuzz_input *in, outcome *out)
{
    gls254_private_key key;
    size_t data_len, seed_len;

    fuzz_gls254_key(in, &key);
    const uint8_t *data = fuzz_slice(in, &data_len, 200), *seed = fuzz_slice(in, &seed_len, 70);
    gls254_sign(out->first, &key, fuzz_gls254_hash_name(in), data, data_len, seed, seed_len);
    fuzz_gls254_public_bytes(out->second, &key);
}

static void exchange(fuzz_input *in, outcome *out)
{
    gls254_private_key key;

    fuzz_gls254_key(in, &key);
    fuzz_gls254_point_bytes(in, out->second);
    out->status = gls254_ecdh(out->first, &key, out->second);
}

static void raw_exchange(fuzz_input *in, outcome *out)
{
    uint8_t scalar[32], point[64];

    memcpy(point, fuzz_gls254_raw_generator, sizeof point);
    if (fuzz_rarely(in))
        fuzz_integer(in, point, sizeof point, point);
    fuzz_integer(in, scalar, sizeof scalar, fuzz_gls254_order);
    out->status = gls254_ecdh_raw(out->first, scalar, point);
}

static void multiply(fuzz_input *in, outcome *out)
{
    gls254_scalar s, c;
    gls254_point p, r;

    fuzz_gls254_scalar(in, &s);
    fuzz_gls254_scalar(in, &c);
    fuzz_gls254_point(in, &p);
    gls254_point_mul(&r, &s, &p);
    gls254_point_encode(out->first, &r);
    gls254_point_mul2_var(&r, &s, &c, &p);
    gls254_point_encode(out->second, &r);
}

static void add(fuzz_input *in, outcome *out)
{
    gls254_point p, q;

    fuzz_gls254_point(in, &p);
    fuzz_gls254_point(in, &q);
    out->status = gls254_point_equal(&p, &q);
    gls254_point_add(&p, &p, &q);
    gls254_point_encode(out->first, &p);
    gls254_point_double(&q, &q, fuzz_byte(in) % 8);
    gls254_point_encode(out->second, &q);
}

static void hash(fuzz_input *in, outcome *out)
{
    gls254_point p;
    size_t len;
    const uint8_t *data = fuzz_slice(in, &len, 300);

    gls254_hash_to_curve(&p, fuzz_gls254_hash_name(in), data, len);
    gls254_point_encode(out->first, &p);
    gls254_blake2s(out->second, data, len);
}

void fuzz_one(fuzz_input *in)
{
    static void (*const cases[])(fuzz_input *, outcome *) = {sign,     exchange, raw_exchange,
                                                             multiply, add,      hash};
    void (*run)(fuzz_input *, outcome *) = FUZZ_PICK(in, cases);
    fuzz_input tape = *in;
    outcome want = {0};

    FUZZ_CHECK(ctf_use_backend(&gls254_chooser, 0));
    run(&tape, &want);
    for (int i = 1; i < gls254_chooser.count; i++) {
        outcome got = {0};

        if (!ctf_use_backend(&gls254_chooser, i))
            continue;
        tape = *in;
        run(&tape, &got);
        FUZZ_CHECK_BYTES(&got, &want, sizeof want);
    }
}
