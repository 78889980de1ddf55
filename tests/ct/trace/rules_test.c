/* Holds the follower's rules to the real CPU. Instructions are drawn at random from all that it knows. Each
 * runs twice, from states that differ in secret bytes alone; whatever the follower then calls public must
 * agree. */
#define _GNU_SOURCE
#include "check.h"
#include "follower.h"
#include "tracer.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum {
    DRAWS = 500000,
    FORMS_LIMIT = 12, /* of one name and encoding, with memory or without */
    TRIALS = 8,       /* of each form */
    MEMORY_BYTES = 512,
    ARITHMETIC_FLAGS = 0x8D5, /* OF, SF, ZF, AF, PF and CF */
};

/* The values of a machine, or else 0xFF for each of its bytes that is secret, and a bit for each such flag.
 */
typedef struct {
    uint64_t general[16], flags;
    ct_vectors registers;
    uint8_t memory[MEMORY_BYTES];
} state;

static _Alignas(CT_WIDEST) uint8_t memory[MEMORY_BYTES];
static sigjmp_buf refused;
static const char *fault;
static int planted; /* makes the follower overlook each instruction's first input */

/* Fills code with an instruction's worth of random bytes that start as one of the encodings does. */
static void draw(uint8_t *code)
{
    static const uint8_t prefixes[] = {0x66, 0x66, 0xF2, 0xF3};
    uint64_t choice = test_random();

    test_random_bytes(code, ZYDIS_MAX_INSTRUCTION_LENGTH);
    if (choice % 4 == 0) { /* VEX, with one of three opcode maps */
        code[0] = 0xC4;
        code[1] = (uint8_t)((code[1] & 0xE0) | (1 + (choice >> 8) % 3));
        code[2] |= choice >> 2 & 1 ? 0x78 : 0; /* no second source, or else register 0 */
    } else if (choice % 4 == 1) {              /* EVEX, likewise */
        code[0] = 0x62;
        code[1] = (uint8_t)((code[1] & 0xF0) | (1 + (choice >> 8) % 3));
        code[2] |= choice >> 2 & 1 ? 0x7C : 0x04;
        code[3] |= choice >> 2 & 1 ? 0x08 : 0;
    } else {
        if (choice >> 2 & 1)
            *code++ = prefixes[choice >> 3 & 3];
        if (choice >> 5 & 1)
            *code++ = 0x40 | (choice >> 6 & 15); /* REX */
        if (choice >> 10 & 3)
            *code++ = 0x0F;
        if ((choice >> 10 & 3) == 3)
            *code = choice >> 12 & 1 ? 0x38 : 0x3A;
    }
}

/* Random operands seldom meet the special cases, so some get one register twice, or a constant of 0 or -1. */
static void make_special(uint8_t *code, const ZydisDecodedInstruction *info)
{
    uint8_t *modrm = &code[info->raw.modrm.offset];

    if (info->raw.modrm.mod == 3 && test_random() % 3 == 0) {
        *modrm = (uint8_t)((*modrm & 0xF8) | info->raw.modrm.reg);
        if (code[0] == 0xC4 || code[0] == 0x62) { /* register 0 for both sources */
            *modrm &= 0xF8;
            code[1] |= 0x60;
            code[2] |= 0x78;
            code[3] |= code[0] == 0x62 ? 0x08 : 0;
        }
    }
    if (test_random() % 3 == 0)
        memset(&code[info->raw.imm[0].offset], test_random() & 1 ? 0xFF : 0, info->raw.imm[0].size / 8U);
}

/* Points the instruction at our memory, with registers that are public. Gives 0 if it cannot be done. */
static int aim(state *values, state *secret, const ct_instruction *instruction)
{
    for (size_t i = 0; i < instruction->access_count; i++) {
        const ct_access *access = &instruction->accesses[i];
        size_t base = access->base.place - CT_GENERAL, index = access->index.place - CT_GENERAL;

        if (access->base.place == CT_NOWHERE || base == index || ct_is_vector(access->index) ||
            (i == 1 && base == instruction->accesses[0].base.place - (size_t)CT_GENERAL))
            return 0;
        values->general[base] =
            (uintptr_t)&memory[MEMORY_BYTES / 4 * (i + 1)] - (uint64_t)access->displacement;
        secret->general[base] = 0;
        if (access->index.place != CT_NOWHERE)
            values->general[index] = secret->general[index] = 0;
    }
    if (instruction->repeats.place != CT_NOWHERE) {
        values->general[CT_RCX] = test_random() % 8;
        secret->general[CT_RCX] = 0;
    }
    return 1;
}

/* Few bytes are secret, so that a forgotten input is not hidden behind another. Zero is a common value. */
static void choose_states(state values[2], state *secret)
{
    uint64_t *words = (uint64_t *)secret, *first = (uint64_t *)&values[0], *second = (uint64_t *)&values[1];

    for (size_t i = 0; i < sizeof(state) / sizeof *words; i++) {
        uint64_t choice = test_random(), byte = UINT64_C(0xFF) << (choice & 56);

        words[i] = (choice >> 8) % 5 != 0 ? 0 : choice & 1 ? byte : UINT64_MAX;
        first[i] = (choice >> 32) % 8 == 0 ? 0 : choice * 0x9E3779B97F4A7C15;
        second[i] = ~first[i] ^ (choice >> 1 & 1 ? 0 : test_random());
    }
    secret->flags &= test_random() & ARITHMETIC_FLAGS;
}

/* The bytes of a state that a place stands for. */
static uint8_t *bytes_of(state *of, size_t place, size_t *len)
{
    *len = place >= CT_VECTOR && place < CT_OPMASK ? CT_WIDEST : 8;
    return place < CT_VECTOR   ? (uint8_t *)&of->general[place - CT_GENERAL]
           : place < CT_OPMASK ? of->registers.vector[place - CT_VECTOR]
                               : (uint8_t *)&of->registers.opmask[place - CT_OPMASK];
}

static void tell_follower(state *secret)
{
    for (size_t place = CT_GENERAL, len; place < CT_MEMORY; place++) {
        const uint8_t *bytes = bytes_of(secret, place, &len);

        for (ct_secrecy.places[place] = 0; len-- > 0;)
            ct_secrecy.places[place] |= (uint64_t)(bytes[len] & 1) << len;
    }
    for (size_t i = 0; i < MEMORY_BYTES; i++)
        ct_mark((uintptr_t)&memory[i], 1, secret->memory[i]);
    ct_secrecy.flags = (unsigned)secret->flags;
}

/* Whether two states differ in anything that the follower calls public. */
static int differ_in_public(state *a, state *b)
{
    int differ = ((a->flags ^ b->flags) & ARITHMETIC_FLAGS & ~ct_secrecy.flags) != 0;

    for (size_t place = CT_GENERAL, len; place < CT_MEMORY; place++) {
        const uint8_t *x = bytes_of(a, place, &len), *y = bytes_of(b, place, &len);

        while (len-- > 0)
            differ |= (x[len] != y[len]) & ~(int)(ct_secrecy.places[place] >> len);
    }
    for (size_t i = 0; i < MEMORY_BYTES; i++)
        differ |= a->memory[i] != b->memory[i] && ct_first_secret((uintptr_t)&memory[i], 1) == 1;
    return differ;
}

static void follow_first(const ct_instruction *instructions, const ct_seen *seen, size_t count)
{
    ct_instruction first = instructions[0];

    (void)count;
    if (planted)
        first.effect.inputs[0] = (ct_part){0};
    ct_follow(&first, seen, 1, &fault);
}

static void ignore(const ct_instruction *instructions, const ct_seen *seen, size_t count)
{
    (void)instructions, (void)seen, (void)count;
}

static void run(state *values, const uint8_t *code, ct_visitor *visit)
{
    memcpy(ct_cpu.general, values->general, sizeof ct_cpu.general);
    ct_cpu.flags = values->flags & ARITHMETIC_FLAGS;
    ct_cpu.next = code;
    ct_xsave_pack(&ct_cpu.vectors, &values->registers);
    memcpy(memory, values->memory, sizeof memory);
    ct_trace_block(visit);
    memcpy(values->general, ct_cpu.general, sizeof ct_cpu.general);
    values->flags = ct_cpu.flags;
    ct_xsave_unpack(&values->registers, &ct_cpu.vectors);
    memcpy(values->memory, memory, sizeof memory);
}

typedef enum { NOT_RUN, AGREED, LOST } outcome;

static outcome trial(const ct_instruction *instruction)
{
    state values[2], secret;
    size_t len;

    choose_states(values, &secret);
    if (!aim(&values[0], &secret, instruction))
        return NOT_RUN;
    if (instruction->access_count > 0 && instruction->mask.place != CT_NOWHERE) {
        uint8_t *mask = bytes_of(&secret, instruction->mask.place, &len);

        memset(mask, 0, instruction->mask.bytes);
    }
    for (size_t i = 0; i < sizeof(state); i++)
        ((uint8_t *)&values[1])[i] ^=
            (((uint8_t *)&values[1])[i] ^ ((uint8_t *)&values[0])[i]) & ~((uint8_t *)&secret)[i];
    tell_follower(&secret);
    run(&values[0], instruction->code, follow_first);
    run(&values[1], instruction->code, ignore);
    return fault != NULL ? NOT_RUN : differ_in_public(&values[0], &values[1]) ? LOST : AGREED;
}

static void on_refusal(int signal)
{
    siglongjmp(refused, signal);
}

/* The CPU refuses what it lacks, and a division that overflows. rsp is random then. */
static void catch_refusals(void)
{
    static const int signals[] = {SIGILL, SIGFPE, SIGSEGV, SIGBUS};
    static uint8_t stack[1 << 16];
    const struct sigaction action = {.sa_handler = on_refusal, .sa_flags = SA_ONSTACK | SA_NODEFER};

    ct_require(sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL) == 0, "sigaltstack");
    for (size_t i = 0; i < COUNT(signals); i++)
        ct_require(sigaction(signals[i], &action, NULL) == 0, "sigaction");
}

static outcome trials(const ct_instruction *instruction)
{
    volatile outcome worst = NOT_RUN;

    if (sigsetjmp(refused, 0) == 0)
        for (int i = 0; i < TRIALS; i++) {
            outcome next = trial(instruction);

            worst = next > worst ? next : worst;
        }
    return worst;
}

/* Draws an instruction that is known, of a kind that has not had its share, and puts a jump after it. */
static int draw_wanted(ct_instruction *instruction, ct_decoded *decoded, uint8_t *code)
{
    static uint8_t drawn[ZYDIS_MNEMONIC_MAX_VALUE + 1][ZYDIS_INSTRUCTION_ENCODING_MAX_VALUE + 1][2];
    const ZydisDecodedInstruction *info = &decoded->info;

    draw(code);
    if (!ct_decode(instruction, decoded, code) || instruction->effect.rule == CT_UNKNOWN)
        return 0;
    make_special(code, info);
    if (!ct_decode(instruction, decoded, code) || instruction->effect.rule == CT_UNKNOWN ||
        instruction->effect.rule == CT_STEERS ||
        (info->attributes & (ZYDIS_ATTRIB_IS_RELATIVE | ZYDIS_ATTRIB_HAS_SEGMENT_FS)))
        return 0;

    uint8_t *count = &drawn[info->mnemonic][info->encoding][instruction->access_count > 0];
    if (*count == FORMS_LIMIT)
        return 0;
    ++*count;
    memcpy(code + info->length, (const uint8_t[]){0xEB, 0}, 2);
    return 1;
}

int main(void)
{
    enum { SLOT = 2 * ZYDIS_MAX_INSTRUCTION_LENGTH };
    static uint8_t named[ZYDIS_MNEMONIC_MAX_VALUE + 1];
    uint8_t *code = ct_reserve((size_t)DRAWS * SLOT);
    size_t forms = 0, names = 0, caught = 0;
    ct_instruction instruction;
    ct_decoded decoded;

    catch_refusals();
    ct_forget_secrets();
    for (size_t i = 0; i < DRAWS; i++) {
        if (!draw_wanted(&instruction, &decoded, code))
            continue;
        outcome result = trials(&instruction);
        if (!CHECK(result != LOST)) {
            printf("the secret is lost in ");
            ct_print_instruction(code);
        }
        if (result == AGREED && !named[decoded.info.mnemonic]) {
            named[decoded.info.mnemonic] = planted = 1;
            caught += trials(&instruction) == LOST;
            planted = 0;
            names++;
        }
        forms += result == AGREED;
        code += SLOT;
    }
    printf("%zu forms of %zu instructions agree; a planted fault is caught in %zu\n", forms, names, caught);
    CHECK(caught > names / 8);
    return test_result();
}
