/* The edges of <ctfield/modinv.h>: bad arguments, aliasing and names; and the arithmetic of the bounds. */
#include <ctfield/modinv.h>
#include <string.h>

#include "each.h"
#include "modinv/bounds.h"
#include "modinv/gcd.h"
#include "test.h"

enum { LEN = 20, TOO_LONG = CTF_MODINV_MAX_BYTES + 1 };

static const uint8_t zero[TOO_LONG];
/* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): on purpose */
static const ctf_modinv_method unknown_method = CTF_MODINV_BINGCD + 1;

static void check_small(uint8_t x, uint8_t m, uint8_t inverse, int symbol)
{
    const uint8_t x_bytes[LEN] = {x}, m_bytes[LEN] = {m}, want[LEN] = {inverse};

    for (size_t len = 1; len <= LEN; len++) {
        check_each_inversion(want, inverse != 0, x_bytes, m_bytes, len, 1);
        CHECK(ctf_jacobi(x_bytes, m_bytes, len) == symbol);
    }
}

static void test_leading_zeros_and_unreduced_values(void)
{
    check_small(2, 3, 2, -1);
    check_small(1, 255, 1, 1);
    check_small(254, 7, 4, 1);
    check_small(2, 15, 8, 1); /* symbol 1, though 2 is no square */
}

static void test_no_inverse_gives_zero(void)
{
    check_small(0, 7, 0, 0);
    check_small(7, 7, 0, 0);
    check_small(6, 15, 0, 0);
}

static void test_bad_modulus_gives_zero(void)
{
    static const uint8_t bad[] = {0, 1, 2, 4, 254};

    for (size_t i = 0; i < COUNT(bad); i++) {
        check_small(0, bad[i], 0, 0);
        check_small(1, bad[i], 0, 0);
        check_small(5, bad[i], 0, 0);
    }
}

static void test_bad_length_or_method_gives_zero(void)
{
    static uint8_t x[TOO_LONG] = {2}, m[TOO_LONG] = {7}, out[TOO_LONG];

    CHECK(ctf_modinv(NULL, NULL, NULL, 0) == 0);
    CHECK(ctf_modinv_var(NULL, NULL, NULL, 0) == 0);
    CHECK(ctf_jacobi(NULL, NULL, 0) == 0);
    CHECK(ctf_jacobi(x, m, TOO_LONG) == 0);

    memset(out, 1, sizeof out);
    CHECK(ctf_modinv(out, x, m, TOO_LONG) == 0 && memcmp(out, zero, TOO_LONG) == 0);
    memset(out, 1, sizeof out);
    CHECK(ctf_modinv_var(out, x, m, TOO_LONG) == 0 && memcmp(out, zero, TOO_LONG) == 0);
    memset(out, 1, sizeof out);
    CHECK(ctf_modinv_with(unknown_method, out, x, m, LEN) == 0 && memcmp(out, zero, LEN) == 0);
}

static void test_output_may_be_an_input(int (*invert)(uint8_t *, const uint8_t *, const uint8_t *, size_t))
{
    const uint8_t x[LEN] = {0, 1}, m[LEN] = {1, 0, 1}, want[LEN] = {1, 255}; /* 256 * -256 = 1 mod 65537 */
    uint8_t both[LEN];

    memcpy(both, x, LEN);
    CHECK(invert(both, both, m, LEN) == 1 && memcmp(both, want, LEN) == 0);
    memcpy(both, m, LEN);
    CHECK(invert(both, x, both, LEN) == 1 && memcmp(both, want, LEN) == 0);
}

static void test_method_names(void)
{
    CHECK(strcmp(ctf_modinv_method_name(CTF_MODINV_DEFAULT), "default") == 0);
    CHECK(strcmp(ctf_modinv_method_name(CTF_MODINV_DIVSTEP), "divstep") == 0);
    CHECK(strcmp(ctf_modinv_method_name(CTF_MODINV_JUMP), "jump") == 0);
    CHECK(strcmp(ctf_modinv_method_name(CTF_MODINV_HALF_DELTA), "half-delta") == 0);
    CHECK(strcmp(ctf_modinv_method_name(CTF_MODINV_BINGCD), "bingcd") == 0);
    CHECK(ctf_modinv_method_name(unknown_method) == NULL);
}

/* The code multiplies where the theorems divide. */
static void test_counts_equal_their_formulas(void)
{
    for (unsigned bits = 2; bits <= 8 * CTF_MODINV_MAX_BYTES; bits++) {
        CHECK(ctf_half_delta_bound(bits) == (45907 * bits + 26313) / 19929);
        CHECK(ctf_divstep_bound(bits) == (49 * bits + (bits < 46 ? 80 : 57)) / 17);
        CHECK(CTF_MODINV_LIMBS(bits) * CTF_LIMB_BITS >= bits);
        CHECK(5 * CTF_MODINV_LIMBS(bits) <= CTF_MODINV_WORK(bits));
    }
}

int main(void)
{
    test_leading_zeros_and_unreduced_values();
    test_no_inverse_gives_zero();
    test_bad_modulus_gives_zero();
    test_bad_length_or_method_gives_zero();
    test_output_may_be_an_input(ctf_modinv);
    test_output_may_be_an_input(ctf_modinv_var);
    test_method_names();
    test_counts_equal_their_formulas();
    return test_result();
}
