/* The byte helpers see a difference in any bit, at lengths that are not whole words too. */
#include "common/bytes.h"

#include "test.h"

int main(void)
{
    static const uint8_t zeros[16];

    for (size_t len = 0; len < sizeof zeros; len++) {
        for (size_t bit = 0; bit < 8 * sizeof zeros; bit++) {
            const uint32_t beyond = bit / 8 >= len ? UINT32_MAX : 0;
            uint8_t bytes[sizeof zeros] = {0};

            bytes[bit / 8] = (uint8_t)(1 << bit % 8);
            CHECK(bytes_are_zero(bytes, len) == beyond);
            CHECK(bytes_equal(bytes, zeros, len) == beyond);
            CHECK(bytes_equal(bytes, bytes, len) == UINT32_MAX);
        }
    }
    return test_result();
}
