/* The arithmetic of X25519, X448 and Ed25519. All input is secret: peers and digests too. */
#include "check.h"

#include "curves/curves.h"
#include <ctfield/modinv.h>
#include <string.h>

static struct {
    uint8_t key[56], peer[56], r[64], k[64];
} in;

static struct {
    int status;
    uint8_t bytes[56];
} out;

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

#define CHECK_CALL(run)                                                                                      \
    ct_check(&(ct_operation){#run, prepare, run, CT_STORAGE(in, out), CT_TIMING | CT_RESIDUE, 0})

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
}
