/* Checks the operations of a constant-time subject (tests/ct/subjects) on another system. None may leave
 * anything that depends on its secret in the stack or, on x86-64, in a register. With the arguments `path
 * [OPERATION]`, the check is instead that none, or not that one, takes a path that depends on it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "path.h"
#include "trace/residue.h"

#ifdef __x86_64__
#include <immintrin.h>

/* XSAVE's mask for the registers of SSE, AVX and AVX-512, and places in the area that it writes. */
enum { ALL_VECTORS = 0xE6, XMM_OFFSET = 160, XMM_BYTES = 16, HEADER_OFFSET = 512, SSE_IN_USE = 2 };

/* The general registers that a callee need not restore. */
#ifdef _WIN64
#define SCRATCH_WORDS "rax, rcx, rdx, r8, r9, r10, r11"
#else
#define SCRATCH_WORDS "rax, rcx, rdx, r8, r9, r10, r11, rsi, rdi"
#endif

typedef struct {
    _Alignas(64) uint8_t vectors[4096];
    uint64_t words[9];
} registers;

static registers before, after;
static void (*volatile subject)(void);

/* Starts the subject from the vector registers of `before`, and records in `after` what it left. */
__attribute__((target("xsave"), noinline)) static void run_between_snapshots(void)
{
    _xrstor64(before.vectors, ALL_VECTORS);
    subject();
    __asm__ volatile(".set at, 0\n"
                     ".irp r, " SCRATCH_WORDS "\n"
                     "mov %%\\r, at + %0\n"
                     ".set at, at + 8\n"
                     ".endr"
                     : "=m"(after.words)
                     :
                     : "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
    _xsave64(after.vectors, ALL_VECTORS);
}

__attribute__((target("xsave"))) static int leaves_registers(const ct_operation *operation)
{
    static registers first;
    static volatile size_t turn;

    _xsave64(before.vectors, ALL_VECTORS);
    for (int i = 0; i < 16 * XMM_BYTES; i++)
        before.vectors[XMM_OFFSET + i] = (uint8_t)i;
    before.vectors[HEADER_OFFSET] |= SSE_IN_USE;
    subject = operation->run;
    for (turn = 0; turn < RESIDUE_RUNS; turn++) {
        operation->prepare(residue_inputs[turn]);
        run_between_snapshots();
#ifdef _WIN64
        /* xmm6 to xmm15 are the caller's. */
        const size_t kept = XMM_OFFSET + 6 * (size_t)XMM_BYTES;
        CHECK_BYTES(after.vectors + kept, before.vectors + kept, 10 * (size_t)XMM_BYTES);
#endif
        if (after.words[0] == 1 || after.words[0] == UINT32_MAX)
            after.words[0] = 0; /* rax may hold a status, which the caller gets */
        if (turn <= 1)
            first = after;
        if (memcmp(first.vectors, after.vectors, sizeof after.vectors) != 0 ||
            memcmp(first.words, after.words, sizeof after.words) != 0) {
            printf("%s leaves secrets in registers\n", operation->name);
            return 1;
        }
    }
    return 0;
}
#else
#define leaves_registers(operation) 0
#endif

void ct_require_backend(const char *variable, const char *in_use)
{
    const char *wanted = getenv(variable);

    if (wanted != NULL && strcmp(wanted, in_use) != 0)
        exit(test_skip(wanted, "the CPU features that it is made for"));
    printf("back end %s\n", in_use);
}

static int leaves_trace(const ct_operation *operation)
{
    return leaves_residue(operation, 0) || leaves_registers(operation);
}

static const char *only;
static unsigned chosen = CT_RESIDUE;
static int (*finds_fault)(const ct_operation *operation) = leaves_trace;

void ct_check(const ct_operation *operation)
{
    if (!(operation->checks & chosen) || (only != NULL && strcmp(only, operation->name) != 0))
        return;
    /* A first call chooses the back end, and measures its stack. */
    operation->prepare(CT_RANDOM);
    operation->run();
    if (!CHECK(finds_fault(operation) == !!(operation->planted & chosen)))
        printf("  in %s\n", operation->name);
}

int main(int argc, char **argv)
{
#if defined(_WIN64) || defined(__wasm__)
    if (argc > 1 && strcmp(argv[1], "path") == 0) {
        only = argv[2];
        chosen = CT_STEP;
        finds_fault = path_varies;
    }
#else
    (void)argc, (void)argv;
#endif
    ct_subject();
    return test_result();
}
