/* pow equals squaring and multiplying, bit by bit, and reads no byte beyond its exponent. */
#include "field_calls.h"
#include "test.h"

static void check_field(const struct field_caller *field)
{
    uint8_t bytes[2 * FIELD_MOST_BYTES];
    field_element base, got, want;
    field_arguments on_want = {.r = &want, .a = &want, .b = &base};

    test_random_bytes(bytes, sizeof bytes);
    field->call(FIELD_REDUCE, &(field_arguments){.r = &base, .a = &base, .b = &base, .bytes = bytes});
    test_random_bytes(bytes, sizeof bytes);
    bytes[FIELD_EXPONENT_BYTES - 1] |= 0x80;
    field->call(FIELD_POW, &(field_arguments){.r = &got, .a = &base, .b = &base, .bytes = bytes});

    want = base;
    for (size_t bit = 8 * FIELD_EXPONENT_BYTES - 1; bit-- > 0;) {
        field->call(FIELD_SQR, &on_want);
        if (bytes[bit / 8] >> bit % 8 & 1)
            field->call(FIELD_MUL, &on_want);
    }
    on_want.b = &got;
    CHECK(field->call(FIELD_EQUAL, &on_want));
}

int main(void)
{
    for (size_t i = 0; i < COUNT(field_callers); i++)
        check_field(&field_callers[i]);
    return test_result();
}
