/* The one decoder of x86-64 instructions: where each goes next, what it shows to the caches, and what it
 * computes from what. Zydis reads the bytes; this keeps the little that the checks need. */
#ifndef TESTS_CT_TRACE_INSTRUCTION_H
#define TESTS_CT_TRACE_INSTRUCTION_H

#include <stddef.h>
#include <stdint.h>
#include <Zydis/Zydis.h>

/* The places that hold values. An instruction's two memory operands count as places too. */
enum {
    CT_NOWHERE,
    CT_GENERAL, /* in the order of their encoding: rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, ... */
    CT_VECTOR = CT_GENERAL + 16,
    CT_OPMASK = CT_VECTOR + 32,
    CT_MEMORY = CT_OPMASK + 8,
    CT_PLACES = CT_MEMORY + 2,
};
enum { CT_RAX, CT_RCX, CT_RDX, CT_RBX, CT_RSP, CT_RBP, CT_RSI, CT_RDI };
enum { CT_WIDEST = 64, CT_WORDS = CT_WIDEST / 4 }; /* the largest place, in bytes and in 32-bit words */

/* Some bytes of a place. */
typedef struct {
    uint8_t place;
    uint8_t first; /* 1 for ah, bh, ch and dh, or else 0 */
    uint8_t bytes;
    uint8_t replaced; /* a write sets `bytes` bytes, and zeroes more until it has replaced this many */
} ct_part;

/* A memory operand, at base + index*scale + displacement. A gather's or scatter's index is a vector. */
typedef struct {
    int64_t displacement;
    ct_part base, index;
    uint8_t scale, bytes;
} ct_access;

/* How an instruction's outputs depend on its inputs. */
typedef enum {
    CT_UNKNOWN,
    CT_MIXES,         /* each on all */
    CT_BYTEWISE,      /* byte i of each on byte i of the inputs, and on the flags and the mask */
    CT_MOVES,         /* word i on word sources[i] of the two inputs, laid CT_WORDS apart; or on none */
    CT_EXCHANGES,     /* the first on the second input, and the second on the first */
    CT_DIVIDES,       /* each on all, and so does its time */
    CT_STEERS,        /* they choose the next instruction */
    CT_ZEROES_VECTORS /* vzeroupper and vzeroall: they leave the first kept_bytes of 16 registers */
} ct_rule;

typedef struct {
    uint8_t rule, input_count, output_count, kept_bytes;
    ct_part inputs[6], outputs[4];
    uint8_t sources[CT_WORDS];
    uint16_t flags_read, flags_computed, flags_replaced; /* as bits of RFLAGS */
} ct_effect;

typedef enum { CT_GOES_ON, CT_BRANCHES, CT_JUMPS, CT_CALLS, CT_RETURNS } ct_control;

typedef struct {
    const uint8_t *code;
    uint8_t control, access_count;
    uint8_t mask_element; /* the bytes that one bit of the mask governs */
    ct_part mask;         /* an AVX-512 mask, or a vector of sign bits that selects what memory is reached */
    ct_part repeats;      /* rcx, with a rep prefix */
    ct_access accesses[2];
    ct_effect effect;
} ct_instruction;

/* The values that an instruction's registers had just before it ran: only those that it has. */
typedef struct {
    uint64_t base[2], repeats;
    uint64_t index[2][CT_WIDEST / 8], mask[CT_WIDEST / 8];
} ct_seen;

/* All that Zydis says of an instruction. */
typedef struct {
    ZydisDecodedInstruction info;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
} ct_decoded;

/* Gives 0 if the bytes at code are no instruction. It does not allocate. */
int ct_decode(ct_instruction *instruction, ct_decoded *decoded, const uint8_t *code);
/* All of a register, or CT_NOWHERE for one that holds no data: rip, the flags, a segment. */
ct_part ct_part_of(ZydisRegister name);
/* Whether the operand reaches memory, as that of lea does not. */
int ct_is_access(const ZydisDecodedOperand *operand);
/* Prints "`TEXT` at OBJECT OFFSET", in the form that addr2line takes, and a newline. */
void ct_print_instruction(const uint8_t *code);

static inline int ct_is_vector(ct_part part)
{
    return part.place >= CT_VECTOR && part.place < CT_OPMASK;
}

/* A word of count ones, for count up to 64. */
static inline uint64_t ct_ones(unsigned count)
{
    return count == 0 ? 0 : UINT64_MAX >> (64 - count);
}

/* The address of a memory operand. A vector index is left out. */
static inline uint64_t ct_address(const ct_instruction *instruction, const ct_seen *seen, size_t which)
{
    const ct_access *access = &instruction->accesses[which];
    uint64_t address = (uint64_t)access->displacement + (seen->base[which] & ct_ones(8 * access->base.bytes));

    if (access->index.place == CT_NOWHERE || ct_is_vector(access->index))
        return address;
    return address + access->scale * (seen->index[which][0] & ct_ones(8 * access->index.bytes));
}

/* The mask of an instruction that reaches memory under one, with a bit for each element. */
uint64_t ct_mask_bits(const ct_instruction *instruction, const ct_seen *seen);

#endif
