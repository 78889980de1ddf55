#include "each.h"

#include <ctfield/modinv.h>
#include <stdio.h>
#include <string.h>

#include "common/field_backend.h"
#include "each_backend.h"

enum { VARIABLE_TIME = CTF_MODINV_BINGCD + 1, GUARD = 0xA5 };

static void print_number(const char *name, const uint8_t *x, size_t len)
{
    fprintf(stderr, "  %s = 0x", name);
    while (len-- > 0)
        fprintf(stderr, "%02x", x[len]);
    fprintf(stderr, "\n");
}

static int check_one(int method, const uint8_t *want, int invertible, const uint8_t *x, const uint8_t *m,
                     size_t len)
{
    uint8_t out[CTF_MODINV_MAX_BYTES + 1];
    int status;

    memset(out, GUARD, len + 1);
    status =
        method == VARIABLE_TIME ? ctf_modinv_var(out, x, m, len) : ctf_modinv_with(method, out, x, m, len);
    if (CHECK(status == invertible) && CHECK_BYTES(out, want, len) && CHECK(out[len] == GUARD))
        return 1;
    fprintf(stderr, "  method %s, back end %s\n",
            method == VARIABLE_TIME ? "var" : ctf_modinv_method_name(method), ctf_backend());
    print_number("x", x, len);
    print_number("m", m, len);
    return 0;
}

int next_backend(int *index)
{
    static int lacking[CTF_BACKEND_COUNT];

    for (; *index < CTF_BACKEND_COUNT; ++*index) {
        if (!lacking[*index] && test_use_backend(&ctf_field_chooser, *index))
            return 1;
        lacking[*index] = 1;
    }
    return 0;
}

int check_each_inversion(const uint8_t *want, int invertible, const uint8_t *x, const uint8_t *m, size_t len,
                         int plain)
{
    int held = 1;

    for (int method = plain ? CTF_MODINV_DIVSTEP : CTF_MODINV_JUMP; method <= CTF_MODINV_BINGCD; method++)
        held &= check_one(method, want, invertible, x, m, len);
    for (int backend = 0; next_backend(&backend); backend++) {
        held &= check_one(VARIABLE_TIME, want, invertible, x, m, len);
        held &= check_one(CTF_MODINV_DEFAULT, want, invertible, x, m, len);
    }
    return held;
}

void from_hex(uint8_t *out, size_t len, const char *hex)
{
    uint8_t big_endian[CTF_MODINV_MAX_BYTES];
    size_t used = test_hex(big_endian, len, hex);

    for (size_t i = 0; i < len; i++)
        out[i] = i < used ? big_endian[used - 1 - i] : 0;
}
