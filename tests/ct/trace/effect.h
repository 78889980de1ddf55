/* The part of the decoder that knows what instructions compute. */
#ifndef TESTS_CT_TRACE_EFFECT_H
#define TESTS_CT_TRACE_EFFECT_H

#include "instruction.h"

/* The effect of an instruction whose other members are filled. It may name more inputs than there are, but
 * never fewer; rules_test.c holds it to that. Its rule is CT_UNKNOWN unless effect.c lists the instruction.
 */
ct_effect ct_effect_of(const ct_instruction *instruction, const ct_decoded *decoded);
/* Whether one of the shell patterns, which spaces separate, matches the name or what follows its leading v.
 */
int ct_is_named(ZydisMnemonic mnemonic, const char *patterns);

#endif
