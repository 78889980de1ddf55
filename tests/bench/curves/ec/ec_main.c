/* bench_ec [WORD [direct]]: ECDSA, ECDH and Ed448 in ctcurves against AWS-LC, libsecp256k1 and the default
 * provider, in the rows whose names have WORD. `direct` times the arithmetic without EVP. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/ecdsa.h>
#include <openssl/evp.h>

#include "bench.h"
#include "curves/curves.h"
#include "curves/ec.h"
#include "ec_contenders.h"
#include "test.h"

enum { MOST_CONTENDERS = MOST_BACKENDS + 2 };

curve_inputs in;
uint8_t out[MAX_SIGNATURE];

static const char *backends[MOST_BACKENDS];
static size_t backend_count;
static OSSL_LIB_CTX *libraries[MOST_BACKENDS]; /* NULL for direct calls */

static void make_ec_key(const ctc_ec_curve *curve, key_inputs *k)
{
    uint8_t random[2][MAX_BYTES + 16], nonce[MAX_BYTES], *der = k->signature;
    ECDSA_SIG *signature = ECDSA_SIG_new();
    const int len = (int)curve->bytes;

    test_random_bytes(random, sizeof random);
    ctc_ec_scalar_from_random(curve, k->private_key, random[0], curve->bytes + 16);
    ctc_ec_scalar_from_random(curve, nonce, random[1], curve->bytes + 16);
    k->point[0] = POINT_CONVERSION_UNCOMPRESSED;
    require(
        ctc_ec_public(curve, k->point + 1, k->private_key) &&
        ctc_ecdsa_sign(curve, k->r_and_s, k->private_key, nonce, k->digest, in.digest_len) &&
        ECDSA_SIG_set0(signature, BN_bin2bn(k->r_and_s, len, NULL), BN_bin2bn(k->r_and_s + len, len, NULL)));
    k->signature_len = (size_t)i2d_ECDSA_SIG(signature, &der);
    ECDSA_SIG_free(signature);
}

static void make_ed448_key(key_inputs *k)
{
    static const char domain[10] = "SigEd448";
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(NULL, in.name, NULL, k->private_key, in.bytes);
    EVP_MD_CTX *signer = EVP_MD_CTX_new(), *hash = EVP_MD_CTX_new();
    size_t len = in.point_len;

    k->signature_len = sizeof k->signature;
    require(EVP_PKEY_get_raw_public_key(key, k->point, &len) &&
            EVP_DigestSignInit_ex(signer, NULL, NULL, NULL, NULL, key, NULL) &&
            EVP_DigestSign(signer, k->signature, &k->signature_len, k->digest, in.digest_len) &&
            EVP_DigestInit(hash, EVP_shake256()) && EVP_DigestUpdate(hash, domain, sizeof domain) &&
            EVP_DigestUpdate(hash, k->signature, len) && EVP_DigestUpdate(hash, k->point, len) &&
            EVP_DigestUpdate(hash, k->digest, in.digest_len) &&
            EVP_DigestFinalXOF(hash, k->r_and_s, CTC_ED448_DIGEST_BYTES));
    EVP_MD_CTX_free(signer);
    EVP_MD_CTX_free(hash);
    EVP_PKEY_free(key);
}

static void make_inputs(const ctc_ec_curve *curve)
{
    in.curve = curve;
    in.name = curve != NULL ? curve->name : "ED448";
    in.bytes = curve != NULL ? curve->bytes : CTC_ED448_BYTES;
    in.point_len = curve != NULL ? 1 + 2 * in.bytes : in.bytes;
    in.digest_len = curve != NULL && in.bytes < 64 ? in.bytes : 64;
    test_random_bytes(in.keys, sizeof in.keys);
    for (int i = 0; i < KEYS; i++) {
        if (curve != NULL)
            make_ec_key(curve, &in.keys[i]);
        else
            make_ed448_key(&in.keys[i]);
    }
}

/* Ours on each back end, OpenSSL, and the fastest peer if that is another. Returns the last one's name. */
static const char *make_contenders(contender *contenders, size_t *count)
{
    const ctc_ec_curve *curve = in.curve;

    for (*count = 0; *count < backend_count; ++*count)
        contenders[*count] = libraries[*count] != NULL ? evp_contender(libraries[*count], "provider=ctcurves")
                                                       : direct_contender(backends[*count]);
    contenders[(*count)++] = evp_contender(NULL, "provider=default");
    if (curve != NULL && curve->nist_name != NULL) {
        contenders[(*count)++] = aws_lc_contender();
        return "AWS-LC";
    }
    if (strcmp(in.name, "secp256k1") == 0) {
        contenders[(*count)++] = secp256k1_contender();
        return "libsecp256k1";
    }
    return "OpenSSL";
}

typedef struct {
    const contender *who;
    operation op;
    unsigned turn;
} rotation;

static void run_next_key(void *context)
{
    rotation *r = context;

    r->who->run[r->op](r->who->state, r->turn++ % KEYS);
}

static void print_row(const char *title, operation op, const contender *contenders, size_t count,
                      const char *peer)
{
    bench_case cases[MOST_CONTENDERS];
    rotation rotations[MOST_CONTENDERS];
    uint8_t first[sizeof out];

    for (size_t i = 0; i < count; i++) {
        rotations[i] = (rotation){&contenders[i], op, 0};
        cases[i] = (bench_case){.run = run_next_key, .context = &rotations[i]};
        memset(out, 0, sizeof out);
        run_next_key(&rotations[i]);
        if (i == 0)
            memcpy(first, out, sizeof out);
        require(op != DERIVE || memcmp(first, out, in.bytes) == 0);
    }
    bench_measure(cases, count);
    printf("| %s |", title);
    for (size_t i = 0; i <= backend_count; i++)
        printf(" %.1f |", cases[i].ns / 1000);
    printf(" %s | %.1f |", peer, cases[count - 1].ns / 1000);
    for (size_t i = 0; i < backend_count; i++)
        printf(" %.2f× |", cases[count - 1].ns / cases[i].ns);
    printf("\n");
}

static void print_curve(const ctc_ec_curve *curve, const char *word)
{
    static const char *const verbs[OPERATIONS] = {"sign", "verify", "derive"};
    const char *name = curve == NULL ? "Ed448" : curve->nist_name != NULL ? curve->nist_name : curve->name;
    const char *peer = NULL;
    contender contenders[MOST_CONTENDERS];
    size_t count = 0;

    for (operation op = 0; op < (curve != NULL ? OPERATIONS : DERIVE); op++) {
        char title[64];

        snprintf(title, sizeof title, "%s %s", name, verbs[op]);
        if (strstr(title, word) == NULL)
            continue;
        if (peer == NULL) {
            make_inputs(curve);
            peer = make_contenders(contenders, &count);
        }
        print_row(title, op, contenders, count, peer);
    }
}

int main(int argc, char **argv)
{
    const int direct = argc > 2 && strcmp(argv[2], "direct") == 0;
    size_t index = 0;

    backend_count = timed_backends(backends);
    bench_heading("ECDSA, ECDH and Ed448");
    printf("%s. ctcurves %s.\n\n| µs |", OpenSSL_version(OPENSSL_VERSION),
           direct ? "without EVP" : "through EVP");
    for (size_t i = 0; i < backend_count; i++) {
        libraries[i] = direct ? NULL : load_module(i);
        printf(" %s |", backends[i]);
    }
    printf(" OpenSSL | fastest peer | its time |");
    for (size_t i = 0; i < backend_count; i++)
        printf(" gain, %s |", backends[i]);
    printf("\n|---|%.*s--:|---|--:|%.*s\n", 4 * (int)backend_count, "--:|--:|", 4 * (int)backend_count,
           "--:|--:|");
    do
        print_curve(ctc_ec_curve_at(index), argc > 1 ? argv[1] : "");
    while (ctc_ec_curve_at(index++) != NULL);
    return EXIT_SUCCESS;
}
