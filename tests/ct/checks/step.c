/* Single-steps an operation on the real CPU. Forked children share one address layout, so their traces
 * must be equal whatever their secrets. */
#define _GNU_SOURCE
#include "check.h"
#include "footprint.h"
#include "xsave.h"

#include <dlfcn.h>
#include <elf.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const void *code;
    ct_footprint footprint;
} step;

typedef struct {
    step *steps;
    size_t count, capacity;
} trace;

/* The child's code is also ours, at the same address. */
static void decode(ZydisDisassembledInstruction *instruction, const void *code)
{
    ZyanStatus status = ZydisDisassembleATT(ZYDIS_MACHINE_MODE_LONG_64, (uintptr_t)code, code,
                                            ZYDIS_MAX_INSTRUCTION_LENGTH, instruction);

    ct_require(ZYAN_SUCCESS(status), "decoding an instruction");
}

/* Waits for the child's next trap. Job control, or a resized terminal, may stop it before it has moved:
 * such a signal is dropped, and the request is made again. */
static void wait_for_trap(pid_t child, enum __ptrace_request request)
{
    for (;;) {
        int status;

        ct_require(waitpid(child, &status, 0) == child && WIFSTOPPED(status), "tracing the operation");
        int signal = WSTOPSIG(status);
        if (signal == SIGTRAP)
            return;
        ct_require(signal == SIGSTOP || signal == SIGTSTP || signal == SIGCONT || signal == SIGWINCH,
                   "running the operation");
        ct_require(ptrace(request, child, NULL, NULL) == 0, "resuming the operation");
    }
}

/* Gives a child that has stopped just before the operation, and meets a ud2 just after it. */
static pid_t start(const ct_operation *operation)
{
    pid_t child = fork();

    ct_require(child >= 0, "fork");
    if (child == 0) {
        if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0)
            _exit(EXIT_FAILURE);
        __asm__ volatile("int3" : : : "memory");
        operation->run();
        __builtin_trap();
    }
    wait_for_trap(child, PTRACE_CONT);
    ct_require(ptrace(PTRACE_SETOPTIONS, child, NULL, PTRACE_O_EXITKILL) == 0, "PTRACE_SETOPTIONS");
    return child;
}

/* Reads the general registers, and gives the instruction pointer. */
static const void *read_general(ct_registers *registers, pid_t child)
{
    struct user_regs_struct r;
    const void *code;

    ct_require(ptrace(PTRACE_GETREGS, child, NULL, &r) == 0, "PTRACE_GETREGS");
    const uint64_t general[] = {r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi,
                                r.r8,  r.r9,  r.r10, r.r11, r.r12, r.r13, r.r14, r.r15};
    memcpy(registers->general, general, sizeof general);
    memcpy((void *)&code, &r.rip, sizeof code);
    return code;
}

static void read_vectors(ct_registers *registers, pid_t child)
{
    ct_xsave_area area;
    struct iovec buffer = {&area, sizeof area};

    ct_require(ptrace(PTRACE_GETREGSET, child, NT_X86_XSTATE, &buffer) == 0, "PTRACE_GETREGSET");
    ct_xsave_unpack(registers->vector, registers->opmask, &area);
}

static void append(trace *out, step next)
{
    if (out->count == out->capacity) {
        out->capacity = 2 * out->capacity + 4096;
        out->steps = ct_resize(out->steps, out->capacity * sizeof next);
    }
    out->steps[out->count++] = next;
}

/* Not inlined: every child must start from the same code. */
__attribute__((noinline)) static void record(trace *out, const ct_operation *operation, ct_input kind)
{
    ZydisDisassembledInstruction instruction;
    ct_registers registers;

    operation->prepare(kind);
    pid_t child = start(operation);
    for (out->count = 0;; wait_for_trap(child, PTRACE_SINGLESTEP)) {
        const void *code = read_general(&registers, child);

        decode(&instruction, code);
        if (ct_footprint_needs_vectors(&instruction))
            read_vectors(&registers, child);
        append(out, (step){code, ct_footprint_of(&instruction, &registers)});
        if (instruction.info.mnemonic == ZYDIS_MNEMONIC_UD2)
            break;
        ct_require(ptrace(PTRACE_SINGLESTEP, child, NULL, NULL) == 0, "PTRACE_SINGLESTEP");
    }
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
}

/* Prints the place in the form that addr2line takes, and gives 0. */
static int report(const char *what, const void *code)
{
    ZydisDisassembledInstruction instruction;
    Dl_info object;

    decode(&instruction, code);
    ct_require(dladdr(code, &object) != 0, "dladdr");
    printf("secret %s in `%s` at %s %#tx\n", what, instruction.text, object.dli_fname,
           (const char *)code - (const char *)object.dli_fbase);
    return 0;
}

/* Both begin at one instruction and end at the ud2, so if one is shorter they differ before its end. */
static int same(const trace *a, const trace *b)
{
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        const step *x = &a->steps[i], *y = &b->steps[i];

        if (x->code != y->code)
            return report("branch", x[-1].code);
        if (x->footprint.addresses != y->footprint.addresses)
            return report("address", x->code);
        if (x->footprint.mask != y->footprint.mask)
            return report("mask", x->code);
    }
    return 1;
}

/* Steps are much quicker when tracer and child share a processor. */
static void stay_on_this_processor(void)
{
    cpu_set_t one;

    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
}

int ct_step(const ct_operation *operation)
{
    static const ct_input inputs[] = {CT_RANDOM, CT_RANDOM, CT_EDGE, CT_INVALID};
    static trace traces[2];
    int equal = 1;

    stay_on_this_processor();
    operation->prepare(CT_RANDOM);
    operation->run(); /* so that the back end is chosen already */
    for (size_t i = 0; i < COUNT(inputs) && equal; i++) {
        record(&traces[i > 0], operation, inputs[i]);
        equal = i == 0 || same(&traces[0], &traces[1]);
    }
    if (equal)
        printf("the same %zu steps for %zu secrets\n", traces[0].count, COUNT(inputs));
    return equal;
}
