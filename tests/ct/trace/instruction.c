#define _GNU_SOURCE
#include "instruction.h"

#include "effect.h"
#include <dlfcn.h>
#include <stdio.h>

ct_part ct_part_of(ZydisRegister name)
{
    const ZydisMachineMode mode = ZYDIS_MACHINE_MODE_LONG_64;
    uint8_t bytes = (uint8_t)(ZydisRegisterGetWidth(mode, name) / 8);
    uint8_t id = (uint8_t)ZydisRegisterGetId(ZydisRegisterGetLargestEnclosing(mode, name));

    switch (ZydisRegisterGetClass(name)) {
    case ZYDIS_REGCLASS_GPR8:
    case ZYDIS_REGCLASS_GPR16:
        return (ct_part){CT_GENERAL + id, name >= ZYDIS_REGISTER_AH && name <= ZYDIS_REGISTER_BH, bytes,
                         bytes};
    case ZYDIS_REGCLASS_GPR32:
    case ZYDIS_REGCLASS_GPR64:
        return (ct_part){CT_GENERAL + id, 0, bytes, 8};
    case ZYDIS_REGCLASS_XMM:
    case ZYDIS_REGCLASS_YMM:
    case ZYDIS_REGCLASS_ZMM:
        return (ct_part){CT_VECTOR + ZydisRegisterGetId(name), 0, bytes, CT_WIDEST};
    case ZYDIS_REGCLASS_MASK:
        return (ct_part){CT_OPMASK + ZydisRegisterGetId(name), 0, 8, 8};
    default:
        return (ct_part){CT_NOWHERE, 0, 0, 0};
    }
}

int ct_is_access(const ZydisDecodedOperand *operand)
{
    return operand->type == ZYDIS_OPERAND_TYPE_MEMORY &&
           (operand->mem.type == ZYDIS_MEMOP_TYPE_MEM || operand->mem.type == ZYDIS_MEMOP_TYPE_VSIB);
}

/* bt, bts, btr and btc add a bit number in a register to their address, and xlat adds al. Either is given
 * as the index, which shows what the address depends on, though not the address itself. */
static ZydisRegister hidden_index(const ct_decoded *decoded)
{
    const ZydisDecodedOperand *bit = &decoded->operands[1];

    if (decoded->info.meta.category == ZYDIS_CATEGORY_BITBYTE && bit->type == ZYDIS_OPERAND_TYPE_REGISTER)
        return ct_part_of(bit->reg.value).place == CT_NOWHERE ? ZYDIS_REGISTER_NONE : bit->reg.value;
    return decoded->info.mnemonic == ZYDIS_MNEMONIC_XLAT ? ZYDIS_REGISTER_AL : ZYDIS_REGISTER_NONE;
}

static ct_access access_of(const ZydisDecodedOperand *operand, const ct_decoded *decoded, const uint8_t *code)
{
    const ZydisDecodedOperandMem *memory = &operand->mem;
    ct_access access = {memory->disp.value, ct_part_of(memory->base), ct_part_of(memory->index),
                        memory->scale, (uint8_t)(operand->size / 8)};

    if (memory->base == ZYDIS_REGISTER_RIP)
        access.displacement += (intptr_t)code + decoded->info.length;
    if (memory->segment == ZYDIS_REGISTER_FS)
        access.displacement += (intptr_t)__builtin_thread_pointer();
    /* push and call lower rsp before they store. */
    if (operand->visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN && memory->base == ZYDIS_REGISTER_RSP &&
        (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE))
        access.displacement -= access.bytes;
    return access;
}

static void find_accesses(ct_instruction *instruction, const ct_decoded *decoded)
{
    ZydisRegister hidden = hidden_index(decoded);

    for (size_t i = 0; i < decoded->info.operand_count && decoded->info.mnemonic != ZYDIS_MNEMONIC_NOP; i++)
        if (ct_is_access(&decoded->operands[i]) && instruction->access_count < 2)
            instruction->accesses[instruction->access_count++] =
                access_of(&decoded->operands[i], decoded, instruction->code);
    if (instruction->access_count == 1 && hidden != ZYDIS_REGISTER_NONE)
        instruction->accesses[instruction->access_count++] =
            (ct_access){.index = ct_part_of(hidden), .scale = 1};
}

static void set_mask(ct_instruction *instruction, ZydisRegister name, unsigned element)
{
    instruction->mask = ct_part_of(name);
    instruction->mask_element = (uint8_t)element;
}

/* Only a bit for each element counts: clang sets those, and leaves old data in the rest. The elements are
 * those of the result, or of the first source if the result is a mask too. */
static void set_opmask(ct_instruction *instruction, ZydisRegister name, const ZydisDecodedOperand *operands)
{
    int gives_mask = operands[0].type == ZYDIS_OPERAND_TYPE_REGISTER &&
                     ct_part_of(operands[0].reg.value).place >= CT_OPMASK;
    const ZydisDecodedOperand *elements = &operands[gives_mask ? 2 : 0];

    set_mask(instruction, name, elements->element_size / 8);
    instruction->mask.bytes = (uint8_t)((elements->element_count + 7) / 8);
}

static void find_mask(ct_instruction *instruction, const ct_decoded *decoded)
{
    const ZydisDecodedOperand *operands = decoded->operands;
    ZydisRegister opmask = decoded->info.avx.mask.reg;

    switch (decoded->info.mnemonic) {
    case ZYDIS_MNEMONIC_MASKMOVDQU:
    case ZYDIS_MNEMONIC_VMASKMOVDQU:
        set_mask(instruction, operands[1].reg.value, 1);
        break;
    case ZYDIS_MNEMONIC_VMASKMOVPS:
    case ZYDIS_MNEMONIC_VPMASKMOVD:
        set_mask(instruction, operands[1].reg.value, 4);
        break;
    case ZYDIS_MNEMONIC_VMASKMOVPD:
    case ZYDIS_MNEMONIC_VPMASKMOVQ:
        set_mask(instruction, operands[1].reg.value, 8);
        break;
    default:
        if (decoded->info.meta.category == ZYDIS_CATEGORY_AVX2GATHER)
            set_mask(instruction, operands[2].reg.value, operands[0].element_size / 8);
        else if (opmask >= ZYDIS_REGISTER_K1 && opmask <= ZYDIS_REGISTER_K7)
            set_opmask(instruction, opmask, operands);
    }
}

static ct_control control_of(const ZydisDecodedInstruction *info)
{
    switch (info->meta.category) {
    case ZYDIS_CATEGORY_COND_BR:
        return CT_BRANCHES;
    case ZYDIS_CATEGORY_UNCOND_BR:
        return CT_JUMPS;
    case ZYDIS_CATEGORY_CALL:
        return CT_CALLS;
    case ZYDIS_CATEGORY_RET:
        return CT_RETURNS;
    default:
        return CT_GOES_ON;
    }
}

int ct_decode(ct_instruction *instruction, ct_decoded *decoded, const uint8_t *code)
{
    const ZydisInstructionAttributes rep =
        ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE;
    ZydisDecoder decoder;

    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, code, ZYDIS_MAX_INSTRUCTION_LENGTH, &decoded->info,
                                             decoded->operands)))
        return 0;
    *instruction = (ct_instruction){.code = code, .control = (uint8_t)control_of(&decoded->info)};
    if (decoded->info.attributes & rep)
        instruction->repeats = ct_part_of(ZYDIS_REGISTER_RCX);
    find_accesses(instruction, decoded);
    find_mask(instruction, decoded);
    instruction->effect = ct_effect_of(instruction, decoded);
    return 1;
}

uint64_t ct_mask_bits(const ct_instruction *instruction, const ct_seen *seen)
{
    const uint8_t *bytes = (const uint8_t *)seen->mask;
    size_t element = instruction->mask_element;
    uint64_t bits = 0;

    if (!ct_is_vector(instruction->mask))
        return seen->mask[0] & ct_ones(8 * instruction->mask.bytes);
    for (size_t end = instruction->mask.bytes; end > 0; end -= element)
        bits = bits << 1 | bytes[end - 1] >> 7;
    return bits;
}

void ct_print_instruction(const uint8_t *code)
{
    ZydisDisassembledInstruction instruction = {.text = "?"};
    Dl_info object = {.dli_fname = "address"};

    dladdr(code, &object);
    uintptr_t offset = (uintptr_t)code - (uintptr_t)object.dli_fbase;
    ZydisDisassembleATT(ZYDIS_MACHINE_MODE_LONG_64, offset, code, ZYDIS_MAX_INSTRUCTION_LENGTH, &instruction);
    printf("`%s` at %s %#zx\n", instruction.text, object.dli_fname, (size_t)offset);
}
