#include "moves.h"

#include "effect.h"
#include "test.h"

enum { A = 0, B = CT_WORDS, ZERO = 2 * CT_WORDS, LANE = 4 }; /* a lane of 128 bits has four words */

typedef struct {
    unsigned words;     /* of an element */
    unsigned immediate; /* 0 if there is none */
    unsigned a_words, b_words;
} shape;

/* Each of these gives the source of word i of the result. a and b are the first and last source operands. */
typedef unsigned movement(unsigned i, shape s);

static unsigned unpack_low(unsigned i, shape s)
{
    unsigned element = i % LANE / s.words;

    return (element & 1 ? B : A) + i - i % LANE + element / 2 * s.words + i % s.words;
}

static unsigned unpack_high(unsigned i, shape s)
{
    return unpack_low(i, s) + LANE / 2;
}

static unsigned high_to_low(unsigned i, shape s)
{
    return i < s.words ? B + s.words + i : A + i;
}

static unsigned insert(unsigned i, shape s)
{
    return i / s.words == s.immediate % (s.a_words / s.words) ? B + i % s.words : A + i;
}

static unsigned extract(unsigned i, shape s)
{
    return i < s.words ? B + s.immediate % (s.b_words / s.words) * s.words + i : ZERO;
}

static unsigned extract_high(unsigned i, shape s)
{
    return B + s.words + i;
}

static unsigned broadcast(unsigned i, shape s)
{
    return B + i % s.words;
}

/* In each group of four elements, two bits of the immediate choose each. */
static unsigned permute(unsigned i, shape s)
{
    unsigned element = i / s.words;

    return B + (element - element % 4 + (s.immediate >> element % 4 * 2 & 3)) * s.words + i % s.words;
}

static unsigned shuffle_singles(unsigned i, shape s)
{
    return permute(i, s) - (i % LANE < 2 ? B : 0);
}

static unsigned shuffle_doubles(unsigned i, shape s)
{
    return (i & 2 ? B : A) + i - i % LANE + (s.immediate >> i / 2 & 1) * 2 + i % 2;
}

static unsigned blend(unsigned i, shape s)
{
    return (s.immediate >> i / s.words & 1 ? B : A) + i;
}

/* These three count bytes. */
static unsigned shift_left(unsigned i, shape s)
{
    return i % LANE >= s.immediate / 4 ? B + i - s.immediate / 4 : ZERO;
}

static unsigned shift_right(unsigned i, shape s)
{
    return i % LANE + s.immediate / 4 < LANE ? B + i + s.immediate / 4 : ZERO;
}

static unsigned align(unsigned i, shape s)
{
    unsigned at = i % LANE + s.immediate / 4;

    return at >= 2 * LANE ? ZERO : (at < LANE ? B : A) + i - i % LANE + at % LANE;
}

/* Patterns are as in effect.c. `words` is 0 for those that count bytes. `store` serves if memory is written.
 */
static const struct kind {
    const char *patterns;
    unsigned words;
    movement *move, *store;
} kinds[] = {
    {"punpckldq unpcklps", 1, unpack_low, NULL},
    {"punpckhdq unpckhps", 1, unpack_high, NULL},
    {"punpcklqdq unpcklpd movlhps movhp[sd]", 2, unpack_low, extract_high},
    {"punpckhqdq unpckhpd", 2, unpack_high, NULL},
    {"movhlps", 2, high_to_low, NULL},
    {"pinsrd movss", 1, insert, extract},
    {"pinsrq movlp[sd] movsd", 2, insert, extract},
    {"insert?128 insert?32x4 insert?64x2", 4, insert, NULL},
    {"insert?32x8 insert?64x4", 8, insert, NULL},
    {"pextrd extractps", 1, extract, extract},
    {"pextrq", 2, extract, extract},
    {"extract?128 extract?32x4 extract?64x2", 4, extract, extract},
    {"extract?32x8 extract?64x4", 8, extract, extract},
    {"pbroadcastd broadcastss", 1, broadcast, NULL},
    {"pbroadcastq broadcastsd", 2, broadcast, NULL},
    {"pshufd permilps", 1, permute, NULL},
    {"permq permpd", 2, permute, NULL},
    {"shufps", 1, shuffle_singles, NULL},
    {"shufpd", 2, shuffle_doubles, NULL},
    {"pblendd blendps", 1, blend, NULL},
    {"blendpd", 2, blend, NULL},
    {"pslldq", 0, shift_left, NULL},
    {"psrldq", 0, shift_right, NULL},
    {"palignr", 0, align, NULL},
};

static const struct kind *kind_named(ZydisMnemonic mnemonic)
{
    static const struct kind *found[ZYDIS_MNEMONIC_MAX_VALUE + 1], none;

    for (size_t i = 0; found[mnemonic] == NULL; i++)
        if (i == COUNT(kinds))
            found[mnemonic] = &none;
        else if (ct_is_named(mnemonic, kinds[i].patterns))
            found[mnemonic] = &kinds[i];
    return found[mnemonic];
}

void ct_find_moves(ct_effect *effect, const ct_instruction *instruction, const ct_decoded *decoded)
{
    const struct kind *kind = kind_named(decoded->info.mnemonic);
    const ZydisDecodedInstruction *info = &decoded->info;
    ct_part parts[ZYDIS_MAX_OPERAND_COUNT_VISIBLE]; /* the destination, and then the sources */
    size_t count = 0;

    if (kind->move == NULL || effect->rule != CT_MIXES || instruction->mask.place != CT_NOWHERE ||
        (info->avx.broadcast.mode != ZYDIS_BROADCAST_MODE_INVALID && !info->avx.broadcast.is_static))
        return;
    for (size_t i = 0; i < info->operand_count_visible; i++) {
        const ZydisDecodedOperand *operand = &decoded->operands[i];
        uint8_t bytes = instruction->accesses[0].bytes;

        if (ct_is_access(operand))
            parts[count++] = (ct_part){CT_MEMORY, 0, bytes, bytes};
        else if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER &&
                 operand->encoding != ZYDIS_OPERAND_ENCODING_MASK)
            parts[count++] = ct_part_of(operand->reg.value);
    }

    ct_part a = parts[count == 3], b = parts[count - 1], result = effect->outputs[0];
    shape s = {kind->words, (uint8_t)info->raw.imm[0].value.u, a.bytes / 4U, b.bytes / 4U};
    movement *move = result.place == CT_MEMORY ? kind->store : kind->move;
    /* Some of these names also stand for a permutation by a register. */
    if ((kind->words == 0 && s.immediate % 4 != 0) || (move == permute && info->raw.imm[0].size == 0))
        return;
    *effect = (ct_effect){
        .rule = CT_MOVES, .input_count = 2, .inputs = {a, b}, .output_count = 1, .outputs = {result}};
    for (unsigned i = 0; i < result.bytes / 4U; i++)
        effect->sources[i] = (uint8_t)move(i, s);
}
