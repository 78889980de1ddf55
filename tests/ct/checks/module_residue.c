/* Residue, for a module. Its calls leave public keys and signatures about, which differ between secrets, so
 * two runs cannot be compared. Instead the secret is followed, and each time the module returns to its
 * caller, the stack below and the vector registers must hold none of it. That covers what the module had
 * libcrypto do.
 */
#include "flow.h"
#include "trace/follower.h"
#include "trace/module.h"
#include "trace/tracer.h"

#include <stdio.h>

/* A call of the module. */
typedef struct {
    const uint8_t *function;
    uint64_t stack_pointer;
    size_t depth;       /* of the lowest secret byte that it left */
    uint64_t registers; /* those that it left secret: a bit for each vector, and then for each mask */
} call;

static ct_module module;
static call current, faulty[8];
static size_t calls, faults;

/* What the caller left lying about is not the module's fault. */
static void enter(void)
{
    uintptr_t bottom = (uintptr_t)ct_trace_stack();

    current = (call){ct_cpu.next, ct_cpu.general[CT_RSP], 0, 0};
    ct_mark(bottom, current.stack_pointer - bottom, 0);
    for (size_t place = CT_VECTOR; place < CT_MEMORY; place++)
        ct_secrecy.places[place] = 0;
    calls++;
}

static void leave(void)
{
    uintptr_t bottom = (uintptr_t)ct_trace_stack();
    size_t len = current.stack_pointer - bottom;

    current.depth = len - ct_first_secret(bottom, len);
    for (size_t place = CT_VECTOR; place < CT_MEMORY; place++)
        current.registers |= (uint64_t)(ct_secrecy.places[place] != 0) << (place - CT_VECTOR);
    if ((current.depth != 0 || current.registers != 0) && faults < COUNT(faulty))
        faulty[faults++] = current;
    current.function = NULL;
}

static void watch(void)
{
    if (current.function == NULL && (uintptr_t)ct_cpu.next >= module.start &&
        (uintptr_t)ct_cpu.next < module.end)
        enter();
    else if (current.function != NULL && ct_cpu.general[CT_RSP] > current.stack_pointer)
        leave();
}

int ct_module_residue(const ct_operation *operation)
{
    module = ct_find_module();
    current.function = NULL;
    calls = faults = 0;
    if (!ct_flow_watching(operation, watch))
        return 0;
    ct_require(calls > 0, "seeing a call of the module");
    for (size_t i = 0; i < faults; i++) {
        printf("  a secret stays %zu bytes down the stack, and in the registers %#llx, after the call of ",
               faulty[i].depth, (unsigned long long)faulty[i].registers);
        ct_print_instruction(faulty[i].function);
    }
    return faults == 0;
}
