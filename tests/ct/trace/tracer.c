#define _GNU_SOURCE
#include "tracer.h"

#include "check.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    BLOCK_LIMIT = 128,       /* instructions; a longer run is cut */
    DECODED_LIMIT = 1 << 21, /* instructions, in all blocks */
    COPY_LIMIT = 32 << 20,   /* bytes, in all copies */
    COPY_GROWTH = 128,       /* bytes: more than the copy of any one instruction takes */
    TABLE_BITS = 18,
    STACK_BYTES = 1 << 20,
    PAGE = 4096,
};

typedef struct {
    const uint8_t *copy;
    const ct_instruction *instructions;
    const uint8_t *after, *target; /* where its last instruction ends, and where that jumps if it is fixed */
    size_t count;
    int uses_vectors;
} block;

__attribute__((used)) struct ct_cpu ct_cpu;

/* The copies reach these by offsets of 32 bits, so they lie in this program's image too. */
static _Alignas(PAGE) uint8_t copies[COPY_LIMIT];
static ct_seen seen[BLOCK_LIMIT];
static uint64_t borrowed; /* the value of a register that a copy uses for a moment */
static uint8_t taken;     /* whether the block's branch is */

static uint8_t *cursor = copies;

/* ct_enter loads the registers of ct_cpu, and jumps to the copy. That ends by jumping to ct_leave, which
 * stores them and returns from ct_enter. Neither touches the traced code's stack. Moving the vector registers
 * is slow, so components is zero for a block that has no use for them. */
void ct_enter(const uint8_t *copy, unsigned components, ct_xsave_area *vectors);
extern const uint8_t ct_leave[];
_Static_assert(offsetof(struct ct_cpu, flags) == 128, "the offset that ct_enter and ct_leave use");
__asm__(".macro each_general transfer\n"
        ".set at, 0\n"
        ".irp r, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15\n"
        "\\transfer %\\r\n"
        ".set at, at + 8\n"
        ".endr\n"
        ".endm\n"
        ".macro load_general r\n mov ct_cpu + at(%rip), \\r\n .endm\n"
        ".macro store_general r\n mov \\r, ct_cpu + at(%rip)\n .endm\n"
        ".macro move_vectors transfer\n"
        "mov (%rsp), %eax\n mov 8(%rsp), %rcx\n xor %edx, %edx\n"
        "test %eax, %eax\n jz 1f\n \\transfer (%rcx)\n 1:\n"
        ".endm\n"
        ".lcomm own_stack, 8\n .lcomm entered_copy, 8\n"
        ".pushsection .text\n"
        ".globl ct_enter, ct_leave\n .hidden ct_enter, ct_leave\n"
        "ct_enter:\n"
        ".irp r, rbx, rbp, r12, r13, r14, r15, rdx, rsi\n push %\\r\n .endr\n"
        "move_vectors xrstor64\n"
        "mov %rsp, own_stack(%rip)\n"
        "mov %rdi, entered_copy(%rip)\n"
        "pushq ct_cpu + 128(%rip)\n popfq\n"
        "each_general load_general\n"
        "jmp *entered_copy(%rip)\n"
        "ct_leave:\n"
        "each_general store_general\n"
        "mov own_stack(%rip), %rsp\n"
        "pushfq\n popq ct_cpu + 128(%rip)\n"
        "move_vectors xsave64\n"
        ".irp r, rsi, rdx, r15, r14, r13, r12, rbp, rbx\n pop %\\r\n .endr\n"
        "ret\n"
        ".popsection");

void *ct_reserve(size_t len)
{
    void *pages = mmap(NULL, len, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    ct_require(pages != MAP_FAILED, "mmap");
    return pages;
}

static void *pointer_to(uint64_t address)
{
    return (void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr): it comes from a register */
}

static void emit(const void *bytes, size_t len)
{
    memcpy(cursor, bytes, len);
    cursor += len;
}

#define EMIT(...) emit((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

/* Ends an instruction with the distance to target. */
static void emit_distance(const void *target)
{
    int32_t distance = (int32_t)((intptr_t)target - (intptr_t)(cursor + sizeof distance));

    emit(&distance, sizeof distance);
}

/* Ends an instruction with its operands: a register, and memory that is addressed from rip. */
static void emit_operands(unsigned number, const void *memory)
{
    EMIT((uint8_t)((number & 7) << 3 | 5));
    emit_distance(memory);
}

/* Stores a whole register, and changes no flag. The encodings are those of the Intel SDM, volume 2; a prefix
 * holds bits 3 and 4 of the register's number, inverted in VEX and EVEX. */
static void emit_store(void *slot, ct_part part)
{
    unsigned n = part.place - (part.place >= CT_OPMASK ? CT_OPMASK
                               : ct_is_vector(part)    ? CT_VECTOR
                                                       : CT_GENERAL);

    if (part.place == CT_NOWHERE)
        return;
    if (part.place < CT_VECTOR)
        EMIT((uint8_t)(0x48 | (n & 8) >> 1), 0x89); /* mov */
    else if (part.place >= CT_OPMASK)
        EMIT(0xC4, 0xE1, 0xF8, 0x91); /* kmovq */
    else if (n < 16 && part.bytes < CT_WIDEST)
        EMIT(0xC5, (uint8_t)(0xFE ^ (n & 8) << 4), 0x7F); /* vmovdqu */
    else
        EMIT(0x62, (uint8_t)(0xF1 ^ (n & 8) << 4 ^ (n & 16)), 0xFE, 0x48, 0x7F); /* vmovdqu64 */
    emit_operands(n, slot);
}

static void emit_watch(ct_seen *slots, const ct_instruction *instruction)
{
    for (size_t i = 0; i < instruction->access_count; i++) {
        emit_store(&slots->base[i], instruction->accesses[i].base);
        emit_store(slots->index[i], instruction->accesses[i].index);
    }
    if (instruction->access_count > 0)
        emit_store(slots->mask, instruction->mask);
    emit_store(&slots->repeats, instruction->repeats);
}

/* A bit for each place that the instruction names as a register. */
static uint64_t named_places(const ct_decoded *decoded)
{
    uint64_t places = 0;

    for (size_t i = 0; i < decoded->info.operand_count; i++)
        if (decoded->operands[i].type == ZYDIS_OPERAND_TYPE_REGISTER)
            places |= UINT64_C(1) << ct_part_of(decoded->operands[i].reg.value).place;
    return places;
}

/* The original may be too far from the copy for an operand that is addressed from rip. So the copy addresses
 * it from a borrowed register, which holds the original's rip. */
static void emit_borrowing(const uint8_t *code, const ct_decoded *decoded)
{
    static const uint8_t spare[] = {CT_RBX, CT_RBP, CT_RSI, CT_RDI}; /* no instruction names all four */
    const uint8_t *n = spare, *rip = code + decoded->info.length;

    while (named_places(decoded) >> (CT_GENERAL + *n) & 1)
        n++;
    emit_store(&borrowed, (ct_part){.place = CT_GENERAL + *n});
    EMIT(0x48, 0xB8 + *n); /* movabs */
    emit((const void *)&rip, sizeof rip);
    uint8_t *modrm = cursor + decoded->info.raw.modrm.offset;
    emit(code, decoded->info.length);
    *modrm = (uint8_t)(0x80 | (*modrm & 0x38) | *n);
    EMIT(0x48, 0x8B); /* mov */
    emit_operands(*n, &borrowed);
}

static void refuse(const uint8_t *code)
{
    printf("cannot trace ");
    ct_print_instruction(code);
    exit(EXIT_FAILURE);
}

/* A jump is not copied: ct_trace_block makes it. The copy only finds out whether and where it goes. */
static void emit_jump(block *made, const uint8_t *code, const ct_decoded *decoded)
{
    const ZydisDecodedOperand *operand = &decoded->operands[0];
    ZydisMnemonic mnemonic = decoded->info.mnemonic;

    if (operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
        made->target = made->after + operand->imm.value.s;
    if (decoded->info.meta.category == ZYDIS_CATEGORY_COND_BR && ZydisMnemonicGetString(mnemonic)[0] == 'j' &&
        decoded->info.cpu_flags->tested != 0) {
        EMIT(0x0F, 0x90 | (decoded->info.opcode & 15)); /* setCC, for the condition of jCC */
        emit_operands(0, &taken);
    } else if (mnemonic != ZYDIS_MNEMONIC_JMP && mnemonic != ZYDIS_MNEMONIC_CALL &&
               (mnemonic != ZYDIS_MNEMONIC_RET || made->target != NULL)) {
        refuse(code);
    }
}

static int uses_vectors(const ct_instruction *instruction, const ct_decoded *decoded)
{
    return named_places(decoded) >> CT_VECTOR != 0 || instruction->effect.rule == CT_ZEROES_VECTORS ||
           instruction->effect.rule == CT_UNKNOWN ||
           (instruction->effect.rule == CT_STEERS && instruction->control == CT_GOES_ON);
}

static void translate(block *made, const uint8_t *code)
{
    static ct_instruction *decoded_so_far;
    static size_t decoded_count;
    ct_decoded decoded;

    if (decoded_so_far == NULL) {
        decoded_so_far = ct_reserve(DECODED_LIMIT * sizeof(ct_instruction));
        ct_require(mprotect(copies, sizeof copies, PROT_READ | PROT_WRITE | PROT_EXEC) == 0, "mprotect");
    }
    ct_require(decoded_count + BLOCK_LIMIT < DECODED_LIMIT &&
                   copies + COPY_LIMIT - cursor > (ptrdiff_t)BLOCK_LIMIT * COPY_GROWTH,
               "finding room for the traced code");
    *made = (block){.copy = cursor, .instructions = &decoded_so_far[decoded_count], .after = code};
    for (int goes_on = 1; goes_on && made->count < BLOCK_LIMIT; code = made->after) {
        ct_instruction *instruction = &decoded_so_far[decoded_count++];

        if (!ct_decode(instruction, &decoded, code))
            refuse(code);
        made->after += decoded.info.length;
        made->uses_vectors |= uses_vectors(instruction, &decoded);
        emit_watch(&seen[made->count++], instruction);
        goes_on = instruction->control == CT_GOES_ON;
        if (!goes_on)
            emit_jump(made, code, &decoded);
        else if (decoded.info.attributes & ZYDIS_ATTRIB_IS_RELATIVE)
            emit_borrowing(code, &decoded);
        else
            emit(code, decoded.info.length);
    }
    EMIT(0xE9); /* jmp */
    emit_distance(ct_leave);
}

static const block *block_at(const uint8_t *code)
{
    static block table[1 << TABLE_BITS];
    static size_t filled;
    size_t at = (uintptr_t)code * UINT64_C(0x9E3779B97F4A7C15) >> (64 - TABLE_BITS); /* 2^64/golden ratio */

    while (table[at].copy != NULL && table[at].instructions->code != code)
        at = (at + 1) % COUNT(table);
    if (table[at].copy == NULL) {
        ct_require(++filled < COUNT(table) / 2, "finding room for a block");
        translate(&table[at], code);
    }
    return &table[at];
}

/* Where a jump, a call or a return goes. Its operand is its first input. */
static const uint8_t *destination(const block *ran, const ct_instruction *last)
{
    unsigned place = last->effect.inputs[0].place;

    if (ran->target != NULL)
        return ran->target;
    if (place < CT_MEMORY)
        return pointer_to(ct_cpu.general[place - CT_GENERAL]);
    return *(const uint8_t **)pointer_to(ct_address(last, &seen[ran->count - 1], 0));
}

static void push(const uint8_t *address)
{
    ct_cpu.general[CT_RSP] -= sizeof address;
    *(const uint8_t **)pointer_to(ct_cpu.general[CT_RSP]) = address;
}

void ct_trace_block(ct_visitor *visit)
{
    const block *next = block_at(ct_cpu.next);
    const ct_instruction *last = &next->instructions[next->count - 1];

    ct_enter(next->copy, next->uses_vectors ? XSAVE_VECTORS : 0, &ct_cpu.vectors);
    if (last->control == CT_GOES_ON || (last->control == CT_BRANCHES && !taken))
        ct_cpu.next = next->after;
    else
        ct_cpu.next = destination(next, last);
    if (last->control == CT_CALLS)
        push(next->after);
    if (last->control == CT_RETURNS)
        ct_cpu.general[CT_RSP] += sizeof ct_cpu.next;
    visit(next->instructions, seen, next->count);
}

const uint8_t *ct_trace_stack(void)
{
    static const uint8_t *stack;

    if (stack == NULL)
        stack = ct_reserve(STACK_BYTES);
    return stack;
}

/* The call ends when it returns to address zero. */
void ct_trace(void (*run)(void), ct_visitor *visit)
{
    ct_cpu = (struct ct_cpu){.general[CT_RSP] = (uintptr_t)ct_trace_stack() + STACK_BYTES,
                             .next = pointer_to((uintptr_t)run)};
    ct_xsave_pack(&ct_cpu.vectors, &(ct_vectors){0});
    push(NULL);
    while (ct_cpu.next != NULL)
        ct_trace_block(visit);
}
