/* Scalars of the form that challenges have. */
#ifndef TESTS_GLS254_GAUSSIAN_H
#define TESTS_GLS254_GAUSSIAN_H

#include <gls254/group.h>

#include "common/ct.h"
#include "test.h"

static gls254_scalar scalar_of(uint64_t value)
{
    uint8_t bytes[8];
    gls254_scalar k;

    ctf_store64(bytes, value);
    gls254_scalar_reduce(&k, bytes, sizeof bytes);
    return k;
}

/* a + mu*b */
static gls254_scalar gaussian(gls254_scalar a, gls254_scalar b)
{
    uint8_t bytes[32];
    gls254_scalar mu;

    test_hex(bytes, sizeof bytes, "14f6a189fc87841bfc63e1faf1adef1e99e43f36dabd589f93bc540fd0d0e617");
    CHECK(gls254_scalar_decode(&mu, bytes));
    gls254_scalar_mul(&b, &b, &mu);
    gls254_scalar_add(&a, &a, &b);
    return a;
}

#endif
