/* What one x86-64 instruction shows to the caches: the addresses that it touches, and under which mask. */
#ifndef TESTS_CT_FOOTPRINT_H
#define TESTS_CT_FOOTPRINT_H

#include <stddef.h>
#include <stdint.h>
#include <Zydis/Zydis.h>

typedef struct {
    uint64_t general[16]; /* in the order of their encoding: rax, rcx, rdx, rbx, rsp, ... */
    uint64_t opmask[8];
    uint8_t vector[32][64];
} ct_registers;

typedef struct {
    uint64_t addresses; /* a digest; the parts that the instruction itself fixes are left out */
    uint64_t mask;      /* a bit for each element, or 0 if memory is reached without a mask */
} ct_footprint;

/* Whether the footprint depends on more than the general registers. */
int ct_footprint_needs_vectors(const ZydisDisassembledInstruction *instruction);
ct_footprint ct_footprint_of(const ZydisDisassembledInstruction *instruction, const ct_registers *registers);

#endif
