#include "effect.h"

#include "moves.h"
#include "test.h"
#include <fnmatch.h>
#include <string.h>

/* What a rule alone does not say. */
enum {
    KEEPS = 1 << 0,    /* its destination register may keep some of its old value */
    CANCELS = 1 << 1,  /* given one register twice, its result does not depend on that register */
    SHIFTS = 1 << 2,   /* with a count of zero, it leaves the flags as they were */
    POINTERS = 1 << 3, /* it moves rsp, or rsi, rdi and rcx, by amounts that depend on no data */
    IDLE = 1 << 4,     /* it computes nothing */
};

/* The instructions that are known, as patterns for ct_is_named.
 * The first match holds. All but those that divide or steer take a time that is the same for all
 * values. Floating-point arithmetic does not, and is not here. */
static const struct family {
    uint8_t rule, traits;
    const char *patterns;
} families[] = {
    {CT_BYTEWISE, CANCELS, "xor pxor pxor[dq] xorp[sd] andn pandn pandn[dq] andnp[sd] kxor? kxnor? kandn?"},
    {CT_BYTEWISE, 0,
     "mov movzx movss cmov* and or not test mov[dq] mov[au]p[sd] movdq[au]* movntdq lddqu pand pand[dq] por "
     "por[dq] "
     "andp[sd] orp[sd] pternlog? pblendm? blendmp[sd] pblend[dw] blendp[sd] pblendvb pmaskmov? maskmovp? "
     "kmov? kand? kor? knot?"},
    {CT_BYTEWISE, POINTERS, "push pop leave movs[bwdq] stos[bwdq]"},
    {CT_EXCHANGES, 0, "xchg"},
    {CT_MIXES, CANCELS, "sub sbb psub[bwdq] pcmpeq[bwdq] pcmpgt[bwdq]"},
    {CT_MIXES, SHIFTS, "shl shr sar rol ror rcl rcr shld shrd"},
    {CT_MIXES, KEEPS, "bsf bsr cmpxchg mov[lh]p[sd] movhlps movlhps pinsr[bwdq] insertps"},
    {CT_MIXES, 0,
     /* general registers */
     "add adc adcx adox cmp inc dec neg lea mul imul mulx movsx movsxd movbe bswap cbw cwde cdqe cwd cdq cqo "
     "shlx shrx sarx rorx bt bt[crs] bextr blsi blsr blsmsk bzhi lzcnt tzcnt popcnt set[blnopsz]* stc clc "
     "cmc "
     "xadd "
     /* masks */
     "kadd? kshift* kunpck* kortest? ktest? ptest ptestm? ptestnm? testp[sd] pcmp[bwdq] pcmpu[bwdq] pmovmskb "
     "movmskp[sd] pmovm2? pmov?2m blendvp[sd] "
     /* arithmetic on vectors */
     "padd* psub* pabs? psign? pmin* pmax* pavg? pmul* pmadd* psadbw phadd? ps[lr][la]* psh[lr]d* pro[lr]* "
     "pmultishiftqb pclmulqdq gf2p8* aes* sha1* sha256* "
     /* rearrangements of vectors */
     "pshuf* shuf* perm* punpck* unpck* pack* palignr align[dq] broadcast* pbroadcast* extract[if]* "
     "extractps "
     "insert[if]* pextr? pmov[sz]x* pmov[wdq][bwd] movddup movs[lh]dup pcompress? pexpand? pgather*"},
    {CT_MIXES, IDLE, "nop endbr64 prefetch* [lms]fence"},
    {CT_STEERS, 0, "ldmxcsr stmxcsr"}, /* they set and read the timing mode, which must stay public */
    {CT_DIVIDES, 0, "div idiv"},
    {CT_STEERS, POINTERS, "j* call ret"},
    {CT_ZEROES_VECTORS, 0, "vzeroupper vzeroall"},
};
static const struct family unknown = {CT_UNKNOWN, 0, ""}, merges = {CT_MIXES, KEEPS, ""};

int ct_is_named(ZydisMnemonic mnemonic, const char *patterns)
{
    const char *name = ZydisMnemonicGetString(mnemonic);

    while (*patterns != '\0') {
        char pattern[32] = "";
        size_t len = strcspn(patterns, " ");

        memcpy(pattern, patterns, len);
        if (fnmatch(pattern, name, 0) == 0 || (name[0] == 'v' && fnmatch(pattern, name + 1, 0) == 0))
            return 1;
        patterns += len + (patterns[len] == ' ');
    }
    return 0;
}

static const struct family *family_named(ZydisMnemonic mnemonic)
{
    static const struct family *found[ZYDIS_MNEMONIC_MAX_VALUE + 1];

    for (size_t i = 0; found[mnemonic] == NULL; i++)
        if (i == COUNT(families))
            found[mnemonic] = &unknown;
        else if (ct_is_named(mnemonic, families[i].patterns))
            found[mnemonic] = &families[i];
    return found[mnemonic];
}

/* Whether a register holds data that no place stands for: MMX, segment and control registers do. */
static int is_foreign(const ZydisDecodedOperand *operand)
{
    return operand->type == ZYDIS_OPERAND_TYPE_REGISTER &&
           ct_part_of(operand->reg.value).place == CT_NOWHERE &&
           ZydisRegisterGetClass(operand->reg.value) != ZYDIS_REGCLASS_FLAGS &&
           ZydisRegisterGetClass(operand->reg.value) != ZYDIS_REGCLASS_IP &&
           operand->reg.value != ZYDIS_REGISTER_MXCSR;
}

/* Forms of known instructions that ct_address would get wrong, or that use a foreign register. */
static int is_exotic(const ct_instruction *instruction, const ct_decoded *decoded)
{
    const ZydisDecodedInstruction *info = &decoded->info;
    int exotic = (info->attributes & (ZYDIS_ATTRIB_HAS_SEGMENT_GS | ZYDIS_ATTRIB_HAS_REPNE)) != 0;

    /* A linker pads a direct call with the prefix for 32-bit addresses, which does nothing there. */
    exotic |= instruction->access_count > (instruction->control == CT_CALLS) && info->address_width != 64;
    exotic |= instruction->access_count == 2 &&
              (info->mnemonic == ZYDIS_MNEMONIC_POP || info->meta.category == ZYDIS_CATEGORY_BITBYTE);
    for (size_t i = 0; i < info->operand_count; i++)
        exotic |= is_foreign(&decoded->operands[i]);
    return exotic;
}

static const struct family *family_of(const ct_instruction *instruction, const ct_decoded *decoded)
{
    ZydisMnemonic mnemonic = decoded->info.mnemonic;

    if (is_exotic(instruction, decoded))
        return &unknown;
    /* Between registers, these two replace the low word alone. */
    if (instruction->access_count == 0 &&
        (mnemonic == ZYDIS_MNEMONIC_MOVSS || mnemonic == ZYDIS_MNEMONIC_VMOVSS ||
         mnemonic == ZYDIS_MNEMONIC_MOVSD || mnemonic == ZYDIS_MNEMONIC_VMOVSD))
        return &merges;
    return family_named(mnemonic);
}

/* A bit for each operand that the result does not depend on, though it is read. */
static unsigned irrelevant_operands(const ct_decoded *decoded, unsigned traits)
{
    const ZydisDecodedOperand *operands = decoded->operands;
    size_t last = decoded->info.operand_count_visible - 1U;

    if (decoded->info.operand_count_visible < 2)
        return 0;
    if ((traits & CANCELS) && operands[last].type == ZYDIS_OPERAND_TYPE_REGISTER &&
        operands[last - 1].type == ZYDIS_OPERAND_TYPE_REGISTER &&
        operands[last].reg.value == operands[last - 1].reg.value)
        return 3U << (last - 1);
    if (operands[last].type != ZYDIS_OPERAND_TYPE_IMMEDIATE)
        return 0;

    int64_t constant = operands[last].imm.value.s;
    switch (decoded->info.mnemonic) {
    case ZYDIS_MNEMONIC_AND:
        return constant == 0;
    case ZYDIS_MNEMONIC_OR:
        return constant == -1;
    case ZYDIS_MNEMONIC_VPTERNLOGD:
    case ZYDIS_MNEMONIC_VPTERNLOGQ:
        /* The constant is a truth table, indexed by a bit of operands 0, 2 and 3. Operand 1 is the mask. */
        return ((constant ^ constant >> 4) & 0x0F ? 0 : 1) | ((constant ^ constant >> 2) & 0x33 ? 0 : 4) |
               ((constant ^ constant >> 1) & 0x55 ? 0 : 8);
    default:
        return 0;
    }
}

static void add_input(ct_effect *effect, ct_part part)
{
    if (part.place != CT_NOWHERE)
        effect->inputs[effect->input_count++] = part;
}

static void add_register(ct_effect *effect, const ZydisDecodedOperand *operand, const ct_decoded *decoded,
                         unsigned traits, int relevant)
{
    ct_part part = ct_part_of(operand->reg.value), read = part;
    int legacy = decoded->info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY;
    int written = (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0;
    int kept = (operand->actions & ZYDIS_OPERAND_ACTION_CONDWRITE) || (written && legacy && (traits & KEEPS));

    if (part.place == CT_NOWHERE || operand->encoding == ZYDIS_OPERAND_ENCODING_MASK)
        return;
    if ((traits & POINTERS) && operand->visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN && written) {
        /* leave loads rbp from where it points. The other pointers stay as public as they must be. */
        if (part.place == CT_GENERAL + CT_RBP)
            effect->outputs[effect->output_count++] = part;
        return;
    }
    /* Whether a 32-bit destination's upper half is zeroed depends on whether it is written after all. */
    if (kept && (traits & KEEPS) && !ct_is_vector(part))
        read.bytes = part.bytes = part.replaced;
    /* movd and movq read the low bytes alone. Other instructions that read few bytes may read high ones. */
    if (effect->rule == CT_BYTEWISE && !kept)
        read.bytes = (uint8_t)(operand->size / 8);
    if (kept || (relevant && (operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ)))
        add_input(effect, read);
    if (legacy && ct_is_vector(part)) /* without VEX, the rest of a vector stays */
        part.replaced = part.bytes;
    if (written)
        effect->outputs[effect->output_count++] = part;
}

static void add_memory(ct_effect *effect, const ZydisDecodedOperand *operand, ct_part part, int masked,
                       int relevant)
{
    int written = (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0;
    int read = relevant && (operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ);

    /* The follower applies the mask of a bytewise store itself. Any other may leave any byte as it was. */
    if (masked && written ? effect->rule != CT_BYTEWISE : read)
        add_input(effect, part);
    if (written)
        effect->outputs[effect->output_count++] = part;
}

static void add_operands(ct_effect *effect, const ct_instruction *instruction, const ct_decoded *decoded,
                         unsigned traits)
{
    unsigned irrelevant = irrelevant_operands(decoded, traits);

    for (size_t i = 0, accesses = 0; i < decoded->info.operand_count; i++) {
        const ZydisDecodedOperand *operand = &decoded->operands[i];
        int relevant = !(irrelevant >> i & 1);

        if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
            add_register(effect, operand, decoded, traits, relevant);
        } else if (ct_is_access(operand)) {
            uint8_t bytes = instruction->accesses[accesses].bytes;
            ct_part part = {(uint8_t)(CT_MEMORY + accesses++), 0, bytes, bytes};

            add_memory(effect, operand, part, instruction->mask.place != CT_NOWHERE, relevant);
        } else if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY) {
            add_input(effect, ct_part_of(operand->mem.base));
            add_input(effect, ct_part_of(operand->mem.index));
        }
    }
}

/* A shift's count is its last visible operand, of which it takes five bits, or six for a 64-bit word. */
static int may_shift_by_zero(const ct_decoded *decoded)
{
    const ZydisDecodedOperand *count = &decoded->operands[decoded->info.operand_count_visible - 1];

    return count->type != ZYDIS_OPERAND_TYPE_IMMEDIATE ||
           (count->imm.value.u & (decoded->info.operand_width == 64 ? 63 : 31)) == 0;
}

/* A flag that the manuals leave undefined may be computed, or may stay. One that Zydis calls constant
 * counts as computed, since it is wrong about blsi. */
static void add_flags(ct_effect *effect, const ct_decoded *decoded, unsigned traits)
{
    const ZydisAccessedFlags *flags = decoded->info.cpu_flags;

    effect->flags_read = (uint16_t)flags->tested;
    effect->flags_computed = (uint16_t)(flags->modified | flags->undefined | flags->set_0 | flags->set_1);
    if (!(traits & SHIFTS) || !may_shift_by_zero(decoded))
        effect->flags_replaced = (uint16_t)(flags->modified | flags->set_0 | flags->set_1);
}

ct_effect ct_effect_of(const ct_instruction *instruction, const ct_decoded *decoded)
{
    const struct family *family = family_of(instruction, decoded);
    ct_effect effect = {.rule = family->rule};

    /* libcrypto's random generator asks for the process's number. What the kernel does is not followed. */
    if (decoded->info.mnemonic == ZYDIS_MNEMONIC_SYSCALL)
        return (ct_effect){.rule = CT_STEERS, .input_count = 1, .inputs = {ct_part_of(ZYDIS_REGISTER_RAX)}};
    if (effect.rule == CT_ZEROES_VECTORS)
        effect.kept_bytes = decoded->info.mnemonic == ZYDIS_MNEMONIC_VZEROUPPER ? 16 : 0;
    if (effect.rule == CT_UNKNOWN || (family->traits & IDLE))
        return effect;
    if (effect.rule == CT_BYTEWISE && decoded->info.avx.broadcast.mode != ZYDIS_BROADCAST_MODE_INVALID)
        effect.rule = CT_MIXES;
    add_operands(&effect, instruction, decoded, family->traits);
    add_flags(&effect, decoded, family->traits);
    ct_find_moves(&effect, instruction, decoded);
    return effect;
}
