/* Faults in a module, which the checks must catch. */
#include "check.h"
#include "planted/fake_module.h"

static uint32_t secret, result;
static planted_call *call;

static void prepare(ct_input kind)
{
    secret = kind == CT_RANDOM ? (uint32_t)test_random() : 0;
}

static void run(void)
{
    result = call(&secret);
}

static void check(const char *name, planted_call *next, unsigned planted)
{
    call = next;
    ct_check(&(ct_operation){name, prepare, run, CT_STORAGE(secret, result), CT_FLOW | CT_RESIDUE, planted});
}

void ct_subject(void)
{
    check("declassified branch", planted_declassifies, 0);
    check("secret branch", planted_declassifies_too_little, CT_FLOW | CT_RESIDUE);
    check("stack residue", planted_leaves_stack, CT_RESIDUE);
    check("register residue", planted_leaves_register, CT_RESIDUE);
}
