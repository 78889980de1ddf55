/* The back ends choose code by the number of words, so every number of words gets one inversion. */
#include "each.h"
#include "test.h"

#include <ctfield/modinv.h>
#include <string.h>

/* Modulo 2^n - 1, the inverse of 2 is 2^(n - 1). */
static void halve(size_t len)
{
    static uint8_t two[CTF_MODINV_MAX_BYTES] = {2}, m[sizeof two], half[sizeof two], got[sizeof two];

    memset(m, 0xFF, len);
    memset(half, 0, len);
    half[len - 1] = 0x80;
    CHECK(ctf_modinv(got, two, m, len));
    CHECK_BYTES(got, half, len);
}

/* A refusal zeroes the output, however short. */
static void refuse_one_byte(void)
{
    uint8_t out = 0xFF;
    ctf_modinv_method unknown = CTF_MODINV_DEFAULT;

    while (ctf_modinv_method_name(unknown) != NULL)
        unknown++;
    CHECK(!ctf_modinv_with(unknown, &out, &(uint8_t){2}, &(uint8_t){3}, 1));
    CHECK(out == 0);
}

int main(void)
{
    for (int index = 0; next_backend(&index); index++)
        for (size_t len = sizeof(uint64_t); len <= CTF_MODINV_MAX_BYTES; len += sizeof(uint64_t))
            halve(len);
    refuse_one_byte();
    return test_result();
}
