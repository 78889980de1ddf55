/* Traces an operation with several secrets. All must give the same instructions, addresses and masks. Unlike
 * flow, this rests on no knowledge of what instructions compute. */
#include "check.h"
#include "trace/tracer.h"

#include <stdio.h>

enum { FIRST_TRACE_LIMIT = 1 << 29 }; /* words */

/* The first trace, which the others are compared with. */
static uint64_t *words;
static size_t recorded;

static struct {
    int recording;
    size_t position, steps;
    const char *fault;
    const uint8_t *where;
} now;

static void observe(uint64_t word, const char *what, const ct_instruction *instruction)
{
    if (now.recording) {
        ct_require(recorded < FIRST_TRACE_LIMIT, "finding room for a trace");
        words[recorded++] = word;
    } else if (now.fault == NULL && words[now.position++] != word) {
        now.fault = what;
        now.where = instruction->code;
    }
}

static void observe_memory(const ct_instruction *instruction, const ct_seen *seen)
{
    for (size_t i = 0; i < instruction->access_count; i++) {
        ct_part index = instruction->accesses[i].index;

        observe(ct_address(instruction, seen, i), "address", instruction);
        for (size_t word = 0; ct_is_vector(index) && word < index.bytes / 8U; word++)
            observe(seen->index[i][word], "address", instruction);
    }
    if (instruction->mask.place != CT_NOWHERE)
        observe(ct_mask_bits(instruction, seen), "mask", instruction);
    if (instruction->repeats.place != CT_NOWHERE)
        observe(seen->repeats, "count", instruction);
}

/* All traces end with a jump to zero, so one that is shorter or longer differs before either ends. */
static void visit(const ct_instruction *instructions, const ct_seen *seen, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (instructions[i].access_count > 0)
            observe_memory(&instructions[i], &seen[i]);
    observe((uintptr_t)ct_cpu.next, "branch", &instructions[count - 1]);
    now.steps += count;
}

static void ignore(const ct_instruction *instructions, const ct_seen *seen, size_t count)
{
    (void)instructions, (void)seen, (void)count;
}

int ct_step(const ct_operation *operation)
{
    static const ct_input inputs[] = {CT_RANDOM, CT_RANDOM, CT_EDGE, CT_INVALID};

    if (words == NULL)
        words = ct_reserve(FIRST_TRACE_LIMIT * sizeof *words);
    recorded = 0;
    operation->prepare(CT_RANDOM);
    operation->run(); /* so that the back end is chosen already */
    /* The wipe learns its depth, which can depend on the stack's alignment, so it must see the tracer's. */
    ct_trace(operation->run, ignore);
    for (size_t i = 0; i < COUNT(inputs); i++) {
        now = (__typeof__(now)){.recording = i == 0};
        operation->prepare(inputs[i]);
        ct_trace(operation->run, visit);
        if (now.fault != NULL) {
            printf("secret %s in ", now.fault);
            ct_print_instruction(now.where);
            return 0;
        }
    }
    printf("the same %zu steps for %zu secrets\n", now.steps, COUNT(inputs));
    return 1;
}
