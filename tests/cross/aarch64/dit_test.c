/* PSTATE.DIT is set when the library first reads a secret, and is as the caller left it afterwards.
 * The secret lies in an unreadable page, so that the read faults and shows the processor's state. */
#define _GNU_SOURCE
#include <ctfield/modinv.h>
#include <gls254/group.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "test.h"

enum { DIT = 1 << 24, PAGE = 1 << 16 };

static _Alignas(PAGE) union {
    uint8_t bytes[PAGE];
    gls254_private_key key;
    gls254_scalar scalar;
} secret;

static volatile sig_atomic_t dit_at_read;

static void on_fault(int signal, siginfo_t *info, void *context)
{
    (void)signal, (void)info;
    dit_at_read = (((ucontext_t *)context)->uc_mcontext.pstate & DIT) != 0;
    mprotect(&secret, PAGE, PROT_READ);
}

static void before(uint64_t dit)
{
    dit_at_read = -1;
    CHECK(mprotect(&secret, PAGE, PROT_NONE) == 0);
    __asm__ volatile("msr s3_3_c4_c2_5, %0" : : "r"(dit) : "memory");
}

static int after(uint64_t dit)
{
    uint64_t now;

    __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(now) : : "memory");
    return now == dit ? dit_at_read : -1;
}

/* The bit during the call's read, or -1 if it read nothing or changed the caller's setting. */
#define DIT_DURING(call) (before(callers), (void)(call), after(callers))

static void check_calls(uint64_t callers)
{
    static uint8_t out[64], in[64] = {7};
    static gls254_private_key key;
    static gls254_public_key pub;
    static gls254_scalar scalar;
    static gls254_point point;

    gls254_point_generator(&point);
    CHECK(DIT_DURING(gls254_private_key_decode(&key, secret.bytes)) == 1);
    CHECK(DIT_DURING(gls254_private_key_generate(&key, secret.bytes)) == 1);
    CHECK(DIT_DURING(gls254_sign(out, &secret.key, "", in, sizeof in, NULL, 0)) == 1);
    CHECK(DIT_DURING(gls254_ecdh(out, &secret.key, in)) == 1);
    CHECK(DIT_DURING(gls254_ecdh_raw(out, secret.bytes, in)) == 1);
    CHECK(DIT_DURING(gls254_kem_encapsulate(out, out + 32, &pub, secret.bytes)) == 1);
    CHECK(DIT_DURING(gls254_kem_decapsulate(out, &secret.key, in)) == 1);
    CHECK(DIT_DURING(gls254_scalar_mul(&scalar, &secret.scalar, &scalar)) == 1);
    CHECK(DIT_DURING(gls254_scalar_inv(&scalar, &secret.scalar)) == 1);
    CHECK(DIT_DURING(gls254_point_mul(&point, &secret.scalar, &point)) == 1);
    CHECK(DIT_DURING(gls254_point_mul_generator(&point, &secret.scalar)) == 1);
    CHECK(DIT_DURING(ctf_modinv(out, secret.bytes, in, 32)) == 1);
    CHECK(DIT_DURING(ctf_jacobi(secret.bytes, in, 32)) == 1);
    /* The planted fault: a read that nothing protects. */
    CHECK(DIT_DURING(*(volatile uint8_t *)secret.bytes) == (callers != 0));
}

int main(void)
{
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};

    CHECK(sigaction(SIGSEGV, &action, NULL) == 0);
    check_calls(0);
    check_calls(DIT);
    return test_result();
}
