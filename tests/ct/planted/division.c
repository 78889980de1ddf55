/* Divisions that the scan must find: an instruction, and a call to the compiler's library. */
#include <stdint.h>

__attribute__((visibility("default"))) uint64_t planted_narrow(uint64_t a, uint64_t b)
{
    return a / b;
}

__attribute__((visibility("default"))) __uint128_t planted_wide(__uint128_t a, __uint128_t b)
{
    return a % b;
}
