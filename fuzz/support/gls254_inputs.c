#include "gls254_inputs.h"

#include "gls254/backend.h"

const uint8_t fuzz_gls254_order[32] = {0xf5, 0x8c, 0x3a, 0xf4, 0x7c, 0xe3, 0xbd, 0x3c, 0xad, 0x1d, 0x1a,
                                       0xdc, 0xde, 0x47, 0x1a, 0x3f, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
                                       0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x20};
const uint8_t fuzz_gls254_raw_generator[64] = {
    0x75, 0x86, 0x6b, 0x32, 0x20, 0x2f, 0x41, 0xb6, 0x94, 0x98, 0xe2, 0x9a, 0xf7, 0xb9, 0x7c, 0x65,
    0x10, 0xd0, 0x6d, 0xf6, 0x0f, 0x45, 0x32, 0x39, 0x5e, 0x91, 0xe3, 0xb2, 0x2c, 0xf6, 0xc6, 0x14,
    0x96, 0xc8, 0x3d, 0x02, 0x04, 0xca, 0xad, 0x5f, 0xf1, 0x00, 0x43, 0xa0, 0xad, 0x22, 0x35, 0x76,
    0x5a, 0x34, 0x07, 0x9e, 0x1e, 0x4c, 0x6e, 0x20, 0x6d, 0xca, 0x81, 0x23, 0x6a, 0xa6, 0x69, 0x4f};

void fuzz_gls254_choose_backend(fuzz_input *in)
{
    if (!ctf_use_backend(&gls254_chooser, (int)fuzz_below(in, (size_t)gls254_chooser.count)))
        ctf_use_backend(&gls254_chooser, 0);
}

void fuzz_gls254_scalar(fuzz_input *in, gls254_scalar *r)
{
    uint8_t bytes[32];

    fuzz_integer(in, bytes, sizeof bytes, fuzz_gls254_order);
    gls254_scalar_reduce(r, bytes, sizeof bytes);
}

void fuzz_gls254_key(fuzz_input *in, gls254_private_key *key)
{
    static const uint8_t one[32] = {1};
    uint8_t bytes[32];

    fuzz_integer(in, bytes, sizeof bytes, fuzz_gls254_order);
    FUZZ_CHECK(gls254_private_key_generate(key, bytes) || gls254_private_key_decode(key, one));
}

/* Either a chosen multiple of the generator, or the first valid encoding after chosen bytes: the one gives
 * special points, the other special field elements. */
void fuzz_gls254_point_bytes(fuzz_input *in, uint8_t out[32])
{
    gls254_scalar k;
    gls254_point p;

    if (fuzz_byte(in) & 1) {
        fuzz_integer(in, out, 32, NULL);
        out[15] &= 0x7F;
        out[31] &= 0x7F;
        for (int tries = 0; tries < 16 && !gls254_point_decode(&p, out); tries++)
            out[0]++;
    } else {
        fuzz_gls254_scalar(in, &k);
        gls254_point_mul_generator(&p, &k);
        gls254_point_encode(out, &p);
    }
    if (fuzz_rarely(in)) {
        size_t bit = fuzz_byte(in);

        out[bit / 8] ^= 1 << bit % 8;
    }
}

void fuzz_gls254_point(fuzz_input *in, gls254_point *r)
{
    uint8_t bytes[32];

    fuzz_gls254_point_bytes(in, bytes);
    FUZZ_CHECK(gls254_point_decode(r, bytes) || gls254_point_is_neutral(r));
}

void fuzz_gls254_public_bytes(uint8_t out[32], const gls254_private_key *key)
{
    gls254_public_key pub;

    gls254_private_key_public(&pub, key);
    gls254_public_key_encode(out, &pub);
}

const char *fuzz_gls254_hash_name(fuzz_input *in)
{
    static const char *const names[] = {"", "blake2s", "sha256", "sha512224", NULL};

    return FUZZ_PICK(in, names);
}
