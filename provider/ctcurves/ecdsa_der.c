#include "provider/ctcurves/ecdsa_der.h"

#include <string.h>

enum {
    INTEGER = 0x02,
    SEQUENCE = 0x30,
    SIGN_BIT = 0x80,
    /* A length below 128 is one byte. One below 256 has this byte before it. */
    SHORT_LENGTHS = 128,
    ONE_BYTE_FOLLOWS = 0x81,
    /* The sequence's three bytes, and for each integer a tag, a length and perhaps a zero for its sign. */
    MOST_BYTES = 3 + 2 * (3 + CTC_EC_MAX_BYTES),
};

_Static_assert(1 + CTC_EC_MAX_BYTES < SHORT_LENGTHS,
               "an integer's length is one byte, and the sequence's two");

static size_t header_length(size_t content)
{
    return content < SHORT_LENGTHS ? 2 : 3;
}

size_t ecdsa_der_longest(const ctc_ec_curve *curve)
{
    size_t content =
        2 * (2 + (size_t)curve->bits / 8 + 1); /* with a sign bit, a number has bits/8 + 1 bytes */

    return header_length(content) + content;
}

static size_t put_integer(uint8_t *out, const uint8_t *number, size_t len)
{
    size_t pad;

    for (; len > 1 && *number == 0; len--)
        number++;
    pad = (*number & SIGN_BIT) != 0;
    out[0] = INTEGER;
    out[1] = (uint8_t)(pad + len);
    out[2] = 0;
    memcpy(out + 2 + pad, number, len);
    return 2 + pad + len;
}

size_t ecdsa_der_encode(const ctc_ec_curve *curve, uint8_t *der, const uint8_t *pair)
{
    uint8_t content[MOST_BYTES];
    size_t len = put_integer(content, pair, curve->bytes), header;

    len += put_integer(content + len, pair + curve->bytes, curve->bytes);
    header = header_length(len);
    der[0] = SEQUENCE;
    der[1] = ONE_BYTE_FOLLOWS; /* unless the length takes its place */
    der[header - 1] = (uint8_t)len;
    memcpy(der + header, content, len);
    return header + len;
}

/* Reads the low `size` bytes of the integer at der[*at], and steps over it. It checks only the bounds. */
static int take_integer(uint8_t *number, size_t size, const uint8_t *der, size_t len, size_t *at)
{
    size_t taken;

    if (*at + 2 > len || *at + 2 + der[*at + 1] > len)
        return 0;
    taken = der[*at + 1] < size ? der[*at + 1] : size;
    *at += 2 + (size_t)der[*at + 1];
    memset(number, 0, size - taken);
    memcpy(number + size - taken, der + *at - taken, taken);
    return 1;
}

/* A pair has one encoding. So a loose reading is enough, if encoding it again gives the very same bytes. */
int ecdsa_der_decode(const ctc_ec_curve *curve, uint8_t *pair, const uint8_t *der, size_t len)
{
    uint8_t again[MOST_BYTES];
    size_t at = len > 1 && der[1] == ONE_BYTE_FOLLOWS ? 3 : 2;

    return take_integer(pair, curve->bytes, der, len, &at) &&
           take_integer(pair + curve->bytes, curve->bytes, der, len, &at) &&
           ecdsa_der_encode(curve, again, pair) == len && memcmp(again, der, len) == 0;
}
