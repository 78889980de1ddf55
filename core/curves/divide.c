#include "curves/divide.h"

#include "common/ct.h"
#include "modinv/inverse.h"

#if CTF_WORD == 64
#define LIMBS(word) word
#define load_limb ctf_load64
#define store_limb ctf_store64
#else
#define LIMBS(word) (uint32_t)(word), (uint32_t)((word) >> 32)
#define load_limb ctf_load32
#define store_limb ctf_store32
#endif
#define ONES LIMBS(UINT64_MAX)

CTF_INLINE void divide(uint8_t *out, const uint8_t *x, const uint8_t *z, const ctf_limb *p, unsigned bits)
{
    ctf_limb numerator[448 / CTF_WORD], limbs[448 / CTF_WORD];
    size_t count = (bits + CTF_WORD - 1) / CTF_WORD;

    for (size_t i = 0; i < count; i++) {
        numerator[i] = load_limb(x + i * sizeof(ctf_limb));
        limbs[i] = load_limb(z + i * sizeof(ctf_limb));
    }
    ctf_modinv_field(limbs, limbs, p, numerator, bits);
    for (size_t i = 0; i < count; i++)
        store_limb(out + i * sizeof(ctf_limb), limbs[i]);
}

void ctc_divide_p25519(uint8_t out[32], const uint8_t x[32], const uint8_t z[32])
{
    static const ctf_limb p[] = {LIMBS(UINT64_MAX - 18), ONES, ONES, LIMBS(UINT64_MAX >> 1)};

    divide(out, x, z, p, 255);
}

void ctc_divide_p448(uint8_t out[56], const uint8_t x[56], const uint8_t z[56])
{
    static const ctf_limb p[] = {ONES, ONES, ONES, LIMBS(UINT64_MAX - (1ULL << 32)), ONES, ONES, ONES};

    divide(out, x, z, p, 448);
}
