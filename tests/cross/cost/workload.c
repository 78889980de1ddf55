#include "workload.h"

#include <gls254/gls254.h>
#include <stdlib.h>
#include <string.h>

#include "test.h"

static uint8_t key_bytes[32], peer_bytes[32], raw_point[64], out[64];
static uint8_t digests[WORKLOAD_SIGNATURES][32], signatures[WORKLOAD_SIGNATURES][48];
static gls254_private_key key;
static gls254_public_key pub;
static int succeeded = 1;

static void load_key(void *unused)
{
    (void)unused;
    succeeded &= gls254_private_key_decode(&key, key_bytes);
}

static void sign(void *unused)
{
    (void)unused;
    gls254_sign(out, &key, "blake2s", digests[0], sizeof digests[0], NULL, 0);
}

static void verify(void *unused)
{
    static unsigned turn;
    unsigned i = turn++ % WORKLOAD_SIGNATURES;

    (void)unused;
    succeeded &=
        gls254_verify(signatures[i], sizeof signatures[i], &pub, "blake2s", digests[i], sizeof digests[i]);
}

static void exchange(void *unused)
{
    (void)unused;
    succeeded &= gls254_ecdh(out, &key, peer_bytes);
}

static void exchange_raw(void *unused)
{
    (void)unused;
    succeeded &= gls254_ecdh_raw(out, key_bytes, raw_point);
}

static void prepare(void)
{
    test_random_bytes(key_bytes, sizeof key_bytes);
    CHECK(gls254_private_key_generate(&key, key_bytes));
    gls254_private_key_encode(key_bytes, &key);
    gls254_private_key_public(&pub, &key);
    gls254_public_key_encode(peer_bytes, &pub);
    test_hex(raw_point, sizeof raw_point,
             "75866b32202f41b69498e29af7b97c6510d06df60f4532395e91e3b22cf6c614"
             "96c83d0204caad5ff10043a0ad2235765a34079e1e4c6e206dca81236aa6694f");
    test_random_bytes(digests, sizeof digests);
    for (size_t i = 0; i < WORKLOAD_SIGNATURES; i++)
        gls254_sign(signatures[i], &key, "blake2s", digests[i], sizeof digests[i], NULL, 0);
}

int main(void)
{
    bench_case cases[] = {
        {.name = "key load", .run = load_key},
        {.name = "sign", .run = sign},
        {.name = "verify", .run = verify},
        {.name = "key exchange", .run = exchange},
        {.name = "raw key exchange", .run = exchange_raw},
    };
    const char *wanted = getenv("GLS254_BACKEND");

    prepare();
    workload_report(cases, COUNT(cases));
    CHECK(wanted == NULL || strcmp(wanted, gls254_backend()) == 0);
    CHECK(succeeded);
    return test_result();
}
