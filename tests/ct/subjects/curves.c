/* The arithmetic of every curve in ctcurves. All input is secret: peers and digests too. */
#include "check.h"

#include "curves/curves.h"
#include "curves/ec.h"
#include <ctfield/modinv.h>
#include <stdio.h>
#include <string.h>

static struct {
    uint8_t key[CTC_EC_MAX_BYTES], peer[2 * CTC_EC_MAX_BYTES], r[114], k[114];
} in;

static struct {
    int status;
    uint8_t bytes[2 * CTC_EC_MAX_BYTES];
} out;

static const ctc_ec_curve *curve;

/* The invalid peer is zero, which has small order. */
static void prepare(ct_input kind)
{
    memset(&in, 0, sizeof in);
    in.peer[0] = kind == CT_EDGE ? 9 : 0;
    if (kind == CT_RANDOM)
        test_random_bytes(&in, sizeof in);
    ctc_x25519_clamp(in.key);
}

static void x25519_public(void)
{
    ctc_x25519_public(out.bytes, in.key);
}

static void x25519(void)
{
    out.status = ctc_x25519(out.bytes, in.key, in.peer);
}

static void x448_public(void)
{
    ctc_x448_public(out.bytes, in.key);
}

static void x448(void)
{
    out.status = ctc_x448(out.bytes, in.key, in.peer);
}

static void ed25519_public(void)
{
    ctc_ed25519_public(out.bytes, in.key);
}

static void ed25519_commit(void)
{
    ctc_ed25519_commit(out.bytes, in.r);
}

static void ed25519_respond(void)
{
    ctc_ed25519_respond(out.bytes, in.r, in.k, in.key);
}

static void ed448_public(void)
{
    ctc_ed448_public(out.bytes, in.key);
}

static void ed448_commit(void)
{
    ctc_ed448_commit(out.bytes, in.r);
}

static void ed448_respond(void)
{
    ctc_ed448_respond(out.bytes, in.r, in.k, in.key);
}

/* The nonce is k, and the digest r. The sparse key and nonce are 1; the invalid ones are 0, as is that peer.
 */
static void prepare_ec(ct_input kind)
{
    uint8_t random[2][CTC_EC_MAX_BYTES];

    memset(&in, 0, sizeof in);
    in.key[curve->bytes - 1] = in.k[curve->bytes - 1] = kind == CT_EDGE;
    if (kind == CT_RANDOM) {
        test_random_bytes(random, sizeof random);
        test_random_bytes(in.r, sizeof in.r);
        ctc_ec_scalar_from_random(curve, in.key, random[0], curve->bytes);
        ctc_ec_scalar_from_random(curve, in.k, random[1], curve->bytes);
    }
    ct_require(ctc_ec_public(curve, in.peer, in.k) == (kind != CT_INVALID), "ctc_ec_public");
}

static void scalar_is_valid(void)
{
    out.status = ctc_ec_scalar_is_valid(curve, in.key);
}

static void scalar_from_random(void)
{
    ctc_ec_scalar_from_random(curve, out.bytes, in.r, curve->bytes + 16);
}

static void public_key(void)
{
    out.status = ctc_ec_public(curve, out.bytes, in.key);
}

static void ecdh(void)
{
    out.status = ctc_ecdh(curve, out.bytes, in.key, in.peer);
}

static void sign(void)
{
    out.status = ctc_ecdsa_sign(curve, out.bytes, in.key, in.k, in.r, CTC_EC_MAX_BYTES);
}

static void check_call(const char *call, void (*run)(void))
{
    char name[64];

    snprintf(name, sizeof name, "%s%s%s", curve != NULL ? curve->name : "", curve != NULL ? "_" : "", call);
    ct_check(&(ct_operation){name, curve != NULL ? prepare_ec : prepare, run, CT_STORAGE(in, out),
                             CT_TIMING | CT_RESIDUE | CT_DEPTH, 0});
}

#define CHECK_CALL(run) check_call(#run, run)

void ct_subject(void)
{
    ct_require_backend("CTFIELD_BACKEND", ctf_backend());
    CHECK_CALL(x25519_public);
    CHECK_CALL(x25519);
    CHECK_CALL(x448_public);
    CHECK_CALL(x448);
    CHECK_CALL(ed25519_public);
    CHECK_CALL(ed25519_commit);
    CHECK_CALL(ed25519_respond);
    CHECK_CALL(ed448_public);
    CHECK_CALL(ed448_commit);
    CHECK_CALL(ed448_respond);
    for (size_t i = 0; (curve = ctc_ec_curve_at(i)) != NULL; i++) {
        CHECK_CALL(scalar_is_valid);
        CHECK_CALL(scalar_from_random);
        CHECK_CALL(public_key);
        CHECK_CALL(ecdh);
        CHECK_CALL(sign);
    }
}
