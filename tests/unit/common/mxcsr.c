/* On a processor with Intel's MXCSR-dependent timing, work on secrets runs under 0x1FBF, and the caller gets
 * its own value back. Any processor can play that one, since this ctf_cpu_features replaces the library's
 * weak one. */
#include <ctfield/modinv.h>
#include <gls254/gls254.h>
#include <xmmintrin.h>

#include "common/secrets.h"
#include "test.h"

static unsigned features;
/* MXCSR when the features were last asked for, which CTF_WITH_SECRETS does once its work is done. */
static unsigned during;

unsigned ctf_cpu_features(void)
{
    during = _mm_getcsr();
    return features;
}

static void load_key(void)
{
    gls254_private_key key;

    CHECK(gls254_private_key_decode(&key, (const uint8_t[32]){1}));
}

static void invert(void)
{
    uint8_t x[1] = {2};

    CHECK(ctf_modinv(x, x, (const uint8_t[1]){7}, 1) && x[0] == 4);
}

int main(void)
{
    void (*const calls[])(void) = {load_key, invert};
    const unsigned own = _MM_MASK_MASK | _MM_ROUND_UP | _MM_FLUSH_ZERO_ON;

    _mm_setcsr(own);
    for (size_t i = 0; i < 2 * COUNT(calls); i++) {
        features = i % 2 ? CTF_CPU_MCDT : 0;
        calls[i / 2]();
        CHECK(during == (i % 2 ? 0x1FBF : own));
        CHECK(_mm_getcsr() == own);
    }
    return test_result();
}
