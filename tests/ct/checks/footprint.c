#include "footprint.h"

#include <string.h>

static int is_access(const ZydisDecodedOperand *operand)
{
    return operand->type == ZYDIS_OPERAND_TYPE_MEMORY &&
           (operand->mem.type == ZYDIS_MEMOP_TYPE_MEM || operand->mem.type == ZYDIS_MEMOP_TYPE_VSIB);
}

static int reaches_memory(const ZydisDisassembledInstruction *instruction)
{
    int found = 0;

    for (size_t i = 0; i < instruction->info.operand_count; i++)
        found |= is_access(&instruction->operands[i]);
    return found && instruction->info.mnemonic != ZYDIS_MNEMONIC_NOP;
}

static size_t register_bytes(ZydisRegister name)
{
    return ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, name) / 8;
}

/* The value of a general register, or 0 for none and for rip. */
static uint64_t general(const ct_registers *registers, ZydisRegister name)
{
    ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);

    if (ZydisRegisterGetClass(whole) != ZYDIS_REGCLASS_GPR64)
        return 0;
    return registers->general[ZydisRegisterGetId(whole)] & (UINT64_MAX >> (64 - 8 * register_bytes(name)));
}

/* A bijection in each argument, so one changed address always changes the digest. */
static uint64_t absorb(uint64_t digest, uint64_t address)
{
    digest = (digest ^ address) * 0x9E3779B97F4A7C15;
    return digest ^ (digest >> 32);
}

static uint64_t absorb_operand(uint64_t digest, const ZydisDecodedOperandMem *memory,
                               const ct_registers *registers)
{
    uint64_t base = general(registers, memory->base);

    if (memory->type == ZYDIS_MEMOP_TYPE_MEM)
        return absorb(digest, base + memory->scale * general(registers, memory->index));
    for (size_t at = 0; at < register_bytes(memory->index); at += sizeof(uint64_t)) {
        uint64_t indices;

        memcpy(&indices, &registers->vector[ZydisRegisterGetId(memory->index)][at], sizeof indices);
        digest = absorb(digest, indices);
    }
    return absorb(digest, base);
}

/* Before AVX-512, a mask is the sign bits of a vector operand. Gives it and its element size, or NULL. */
static const ZydisDecodedOperand *sign_mask(const ZydisDisassembledInstruction *instruction, size_t *element)
{
    switch (instruction->info.mnemonic) {
    case ZYDIS_MNEMONIC_MASKMOVDQU:
    case ZYDIS_MNEMONIC_VMASKMOVDQU:
        *element = 1;
        return &instruction->operands[1];
    case ZYDIS_MNEMONIC_VMASKMOVPS:
    case ZYDIS_MNEMONIC_VPMASKMOVD:
        *element = 4;
        return &instruction->operands[1];
    case ZYDIS_MNEMONIC_VMASKMOVPD:
    case ZYDIS_MNEMONIC_VPMASKMOVQ:
        *element = 8;
        return &instruction->operands[1];
    default:
        *element = instruction->operands[0].element_size / 8;
        return instruction->info.meta.category == ZYDIS_CATEGORY_AVX2GATHER ? &instruction->operands[2]
                                                                            : NULL;
    }
}

static int has_opmask(const ZydisDisassembledInstruction *instruction)
{
    ZydisRegister mask = instruction->info.avx.mask.reg;

    return mask >= ZYDIS_REGISTER_K1 && mask <= ZYDIS_REGISTER_K7;
}

static uint64_t mask_of(const ZydisDisassembledInstruction *instruction, const ct_registers *registers)
{
    size_t element;
    const ZydisDecodedOperand *signs = sign_mask(instruction, &element);
    uint64_t mask = 0;

    if (has_opmask(instruction))
        return registers->opmask[ZydisRegisterGetId(instruction->info.avx.mask.reg)];
    for (size_t end = element; signs != NULL && end <= register_bytes(signs->reg.value); end += element)
        mask = mask << 1 | registers->vector[ZydisRegisterGetId(signs->reg.value)][end - 1] >> 7;
    return mask;
}

/* Every gather and scatter has a mask, so this covers vector indices too. */
int ct_footprint_needs_vectors(const ZydisDisassembledInstruction *instruction)
{
    size_t element;

    return reaches_memory(instruction) &&
           (has_opmask(instruction) || sign_mask(instruction, &element) != NULL);
}

/* bt, bts, btr and btc add a bit number in a register to their address; xlat adds al. */
static uint64_t hidden_offset(const ZydisDisassembledInstruction *instruction, const ct_registers *registers)
{
    const ZydisDecodedOperand *bit = &instruction->operands[1];

    switch (instruction->info.mnemonic) {
    case ZYDIS_MNEMONIC_BT:
    case ZYDIS_MNEMONIC_BTC:
    case ZYDIS_MNEMONIC_BTR:
    case ZYDIS_MNEMONIC_BTS:
        return bit->type == ZYDIS_OPERAND_TYPE_REGISTER ? general(registers, bit->reg.value) / 8 : 0;
    case ZYDIS_MNEMONIC_XLAT:
        return general(registers, ZYDIS_REGISTER_AL);
    default:
        return 0;
    }
}

ct_footprint ct_footprint_of(const ZydisDisassembledInstruction *instruction, const ct_registers *registers)
{
    ct_footprint footprint = {0, 0};

    if (!reaches_memory(instruction))
        return footprint;
    footprint.addresses = hidden_offset(instruction, registers);
    footprint.mask = mask_of(instruction, registers);
    for (size_t i = 0; i < instruction->info.operand_count; i++)
        if (is_access(&instruction->operands[i]))
            footprint.addresses =
                absorb_operand(footprint.addresses, &instruction->operands[i].mem, registers);
    return footprint;
}
