/* The stepper sees every way to address memory, also those that this CPU cannot run. */
#include "checks/footprint.h"
#include "test.h"

#include <stdio.h>

#define GENERAL(n) offsetof(ct_registers, general[n])
#define OPMASK(n) offsetof(ct_registers, opmask[n])
#define VECTOR(n, byte) offsetof(ct_registers, vector[n][byte])
#define NONE SIZE_MAX

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9 };

/* Flipping the top bit of the register byte `seen` changes the footprint, and of `unseen` does not. */
static const struct {
    const char *assembly, *hex;
    size_t seen, unseen;
} cases[] = {
    {"mov 8(%rdi,%r9,4), %rax", "4a8b448f08", GENERAL(R9), GENERAL(RAX)},
    {"mov (%edi), %eax", "678b07", GENERAL(RDI), GENERAL(RDI) + 4},
    {"push %rax", "50", GENERAL(RSP), GENERAL(RAX)},
    {"rep movsb", "f3a4", GENERAL(RSI), GENERAL(RAX)},
    {"xlat", "d7", GENERAL(RAX), GENERAL(RAX) + 1},
    {"bt %rcx, (%rdi)", "480fa30f", GENERAL(RCX), GENERAL(RAX)},
    {"prefetcht0 (%rdx)", "0f180a", GENERAL(RDX), GENERAL(RAX)},
    {"lea (%rdi,%rsi), %rax", "488d0437", NONE, GENERAL(RSI)},
    {"nopl (%rax,%rax)", "0f1f0400", NONE, GENERAL(RAX)},
    {"vpclmulqdq $0, (%r8,%rbx), %ymm1, %ymm2", "c4c37544141800", GENERAL(RBX), VECTOR(1, 7)},
    {"vpmaskmovq (%rdi), %ymm3, %ymm0", "c4e2e58c07", VECTOR(3, 31), VECTOR(3, 27)},
    {"vpmaskmovd %ymm0, %ymm3, (%rdi)", "c4e2658e07", VECTOR(3, 27), VECTOR(0, 27)},
    {"maskmovdqu %xmm2, %xmm1", "660ff7ca", VECTOR(2, 0), VECTOR(1, 0)},
    {"vpgatherdd %ymm2, (%rdi,%ymm5,4), %ymm0", "c4e26d9004af", VECTOR(5, 28), VECTOR(0, 3)},
    {"vpgatherqq %ymm2, (%rdi,%ymm5,8), %ymm0", "c4e2ed9104ef", VECTOR(2, 15), VECTOR(2, 11)},
    {"vpxorq 64(%rbp){1to8}, %zmm1, %zmm2", "62f1f558ef5508", GENERAL(RBP), OPMASK(0)},
    {"vmovdqu64 (%rdi), %zmm20{%k3}", "62e1fe4b6f27", OPMASK(3), OPMASK(2)},
    {"vpcompressq %zmm1, (%rdi){%k7}", "62f2fd4f8b0f", OPMASK(7), VECTOR(1, 7)},
    {"vpscatterqq %zmm0, (%rdi,%zmm29,8){%k1}", "62b2fd41a104ef", VECTOR(29, 56), VECTOR(13, 56)},
    {"vpblendmq %zmm1, %zmm2, %zmm3{%k1}", "62f2ed4964d9", NONE, OPMASK(1)},
};

static int changes_footprint(const ZydisDisassembledInstruction *instruction, size_t byte)
{
    ct_registers registers = {0};
    ct_footprint before = ct_footprint_of(instruction, &registers);

    if (byte < OPMASK(0) || ct_footprint_needs_vectors(instruction))
        ((uint8_t *)&registers)[byte] ^= 0x80;
    ct_footprint after = ct_footprint_of(instruction, &registers);
    return before.addresses != after.addresses || before.mask != after.mask;
}

int main(void)
{
    for (size_t i = 0; i < COUNT(cases); i++) {
        ZydisDisassembledInstruction instruction;
        uint8_t code[ZYDIS_MAX_INSTRUCTION_LENGTH];
        size_t len = test_hex(code, sizeof code, cases[i].hex);

        puts(cases[i].assembly);
        CHECK(ZYAN_SUCCESS(ZydisDisassembleATT(ZYDIS_MACHINE_MODE_LONG_64, 0, code, len, &instruction)));
        CHECK(cases[i].seen == NONE || changes_footprint(&instruction, cases[i].seen));
        CHECK(!changes_footprint(&instruction, cases[i].unseen));
    }
    return test_result();
}
