#include "curves/dispatch.h"

#include "common/field_backend.h"

#define LIST(identifier, name, needs) ctc_operations_##identifier,
#define TAKE(operation) found.operation = faster->operation != NULL ? faster->operation : found.operation

ctc_operations ctc_operations_in_use(int curve)
{
    static const ctc_operations *const *const lists[] = {CTFIELD_BACKENDS(LIST)};
    ctc_operations found = {0};

    for (int backend = 0, last = ctf_backend_index(); backend <= last && backend < CTF_BACKEND_COUNT;
         backend++) {
        const ctc_operations *faster = lists[backend][curve];

        if (faster == NULL)
            continue;
        TAKE(base_mul);
        TAKE(mul);
        TAKE(mul2_var);
        TAKE(ladder);
        TAKE(equation_holds_var);
        TAKE(scalar_reduce);
        TAKE(scalar_mul_add);
        found.stack_bytes = faster->stack_bytes > found.stack_bytes ? faster->stack_bytes : found.stack_bytes;
    }
    found.stack_bytes += CTC_CALLER_STACK;
    return found;
}
