/* Rearrangements of vectors, followed word by word. Compilers pack pointers and counters into vectors beside
 * secrets, and take them out again: treating these as mixing all their bytes would raise false alarms. */
#ifndef TESTS_CT_TRACE_MOVES_H
#define TESTS_CT_TRACE_MOVES_H

#include "instruction.h"

/* If the instruction moves whole 32-bit words in a fixed way, sharpens its effect to the rule CT_MOVES. */
void ct_find_moves(ct_effect *effect, const ct_instruction *instruction, const ct_decoded *decoded);

#endif
