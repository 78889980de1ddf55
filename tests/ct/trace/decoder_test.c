/* The decoder sees every way to address memory, also those that this CPU cannot run. */
#include "instruction.h"
#include "test.h"

#include <stdio.h>

#define GENERAL(name) (CT_GENERAL + CT_##name)
#define VECTOR(n) (CT_VECTOR + (n))
#define OPMASK(n) (CT_OPMASK + (n))

enum { CT_R8 = 8, CT_R9 };

/* The caches learn exactly the registers in `shown`, and a bit of a mask governs `element` bytes. */
static const struct {
    const char *assembly, *hex;
    uint8_t shown[3], element;
} cases[] = {
    {"mov 8(%rdi,%r9,4), %rax", "4a8b448f08", {GENERAL(RDI), GENERAL(R9)}, 0},
    {"mov (%edi), %eax", "678b07", {GENERAL(RDI)}, 0},
    {"push %rax", "50", {GENERAL(RSP)}, 0},
    {"rep movsb", "f3a4", {GENERAL(RSI), GENERAL(RDI), GENERAL(RCX)}, 0},
    {"xlat", "d7", {GENERAL(RBX), GENERAL(RAX)}, 0},
    {"bt %rcx, (%rdi)", "480fa30f", {GENERAL(RDI), GENERAL(RCX)}, 0},
    {"prefetcht0 (%rdx)", "0f180a", {GENERAL(RDX)}, 0},
    {"lea (%rdi,%rsi), %rax", "488d0437", {CT_NOWHERE}, 0},
    {"nopl (%rax,%rax)", "0f1f0400", {CT_NOWHERE}, 0},
    {"vpclmulqdq $0, (%r8,%rbx), %ymm1, %ymm2", "c4c37544141800", {GENERAL(R8), GENERAL(RBX)}, 0},
    {"vpmaskmovq (%rdi), %ymm3, %ymm0", "c4e2e58c07", {GENERAL(RDI), VECTOR(3)}, 8},
    {"vpmaskmovd %ymm0, %ymm3, (%rdi)", "c4e2658e07", {GENERAL(RDI), VECTOR(3)}, 4},
    {"maskmovdqu %xmm2, %xmm1", "660ff7ca", {GENERAL(RDI), VECTOR(2)}, 1},
    {"vpgatherdd %ymm2, (%rdi,%ymm5,4), %ymm0", "c4e26d9004af", {GENERAL(RDI), VECTOR(5), VECTOR(2)}, 4},
    {"vpgatherqq %ymm2, (%rdi,%ymm5,8), %ymm0", "c4e2ed9104ef", {GENERAL(RDI), VECTOR(5), VECTOR(2)}, 8},
    {"vpxorq 64(%rbp){1to8}, %zmm1, %zmm2", "62f1f558ef5508", {GENERAL(RBP)}, 0},
    {"vmovdqu64 (%rdi), %zmm20{%k3}", "62e1fe4b6f27", {GENERAL(RDI), OPMASK(3)}, 8},
    {"vpcompressq %zmm1, (%rdi){%k7}", "62f2fd4f8b0f", {GENERAL(RDI), OPMASK(7)}, 8},
    {"vpscatterqq %zmm0, (%rdi,%zmm29,8){%k1}", "62b2fd41a104ef", {GENERAL(RDI), VECTOR(29), OPMASK(1)}, 8},
    {"vpblendmq %zmm1, %zmm2, %zmm3{%k1}", "62f2ed4964d9", {CT_NOWHERE}, 8},
};

static uint64_t bit(unsigned place)
{
    return place == CT_NOWHERE ? 0 : UINT64_C(1) << place;
}

static uint64_t shown_by(const ct_instruction *instruction)
{
    uint64_t shown = 0;

    for (size_t i = 0; i < instruction->access_count; i++)
        shown |= bit(instruction->accesses[i].base.place) | bit(instruction->accesses[i].index.place) |
                 bit(instruction->mask.place) | bit(instruction->repeats.place);
    return shown;
}

int main(void)
{
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint8_t code[ZYDIS_MAX_INSTRUCTION_LENGTH];
        ct_instruction instruction;
        ct_decoded decoded;

        puts(cases[i].assembly);
        test_hex(code, sizeof code, cases[i].hex);
        if (CHECK(ct_decode(&instruction, &decoded, code))) {
            CHECK(shown_by(&instruction) ==
                  (bit(cases[i].shown[0]) | bit(cases[i].shown[1]) | bit(cases[i].shown[2])));
            CHECK(instruction.mask_element == cases[i].element);
        }
    }
    return test_result();
}
