/* The loop of chain.h, on elements that test_chains.py fills with their exponents. */
#include "fields/chain.h"

typedef struct {
    uint8_t exponent[128];
} element;

void square(element *r, const element *a);
void multiply(element *r, const element *a, const element *b);

__attribute__((used)) CTF_DEFINE_POWER(power, element, square, multiply)
