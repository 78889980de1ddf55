/* Runs machine code on the real CPU, and shows each instruction that ran to a visitor.
 *
 * Stopping a process at each instruction is too slow for calls that take millions. So the code is cut into
 * blocks, each ending at a jump, and each block runs at full speed from a copy. The copy also saves the
 * registers that form addresses and masks. A block is decoded and copied once, so code must not be unloaded
 * or changed. The tracer does not allocate from the heap, which the traced code may be in the middle of
 * using.
 */
#ifndef TESTS_CT_TRACE_TRACER_H
#define TESTS_CT_TRACE_TRACER_H

#include "instruction.h"
#include "xsave.h"

/* The registers of the traced code, between two blocks. */
extern struct ct_cpu {
    uint64_t general[16], flags;
    const uint8_t *next;
    ct_xsave_area vectors;
} ct_cpu;

/* Called after each block, with its instructions. */
typedef void ct_visitor(const ct_instruction *instructions, const ct_seen *seen, size_t count);

/* Calls run on a stack of its own, with the other registers zero. */
void ct_trace(void (*run)(void), ct_visitor *visit);
/* Runs the block at ct_cpu.next, from the registers in ct_cpu. */
void ct_trace_block(ct_visitor *visit);

/* The lowest address of ct_trace's stack. */
const uint8_t *ct_trace_stack(void);
/* Zeroed memory from outside the heap. Only the pages that are used cost anything. */
void *ct_reserve(size_t len);

#endif
